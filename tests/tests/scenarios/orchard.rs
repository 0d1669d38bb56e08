use crate::watch::{SEEDS, assert_repeats_for_a_seed, counter, run, run_until, tick};
use goap_core::{Event, GoalEnd, Phase, StepEnd};
use goap_examples::Point;
use goap_examples::orchard::picker::{Action, BASKET, Domain, Goal};
use goap_examples::orchard::{Harvest, Mood, Options, Orchard, Site};
use goap_examples::runner::Game;

fn orchard(seed: u64, agents: u32, own_executor: bool) -> Orchard {
    Orchard::new(seed, Options { agents, budget: 5000, own_executor })
}

/// A lone picker with a full basket, who would as soon eat as sell.
fn undecided(seed: u64) -> Orchard {
    let mut game = orchard(seed, 1, false);
    (game.pickers[0].body.basket, game.pickers[0].body.hunger) = (BASKET, 300);
    game
}

fn walking_to(game: &Orchard) -> Option<Site> {
    game.pickers[0].agent.step().filter(|step| step.phase() == Phase::Approaching)?.handle().copied()
}

#[test]
fn the_agent_goes_to_an_actions_target_and_the_distance_is_in_the_cost() {
    for seed in SEEDS {
        let mut game = undecided(seed);
        game.pickers[0].body.hunger = 1000;
        game.pickers[0].mood = Mood::Starving;
        let (start, table) = (game.pickers[0].body.at, game.plots[0].table);
        run(&mut game, 1);
        assert!(game.pickers[0].agent.plan().eq([Action::Eat]), "seed {seed}");
        assert_eq!(game.pickers[0].agent.plan_cost(), 1 + start.cost_to(table), "seed {seed}");
        run_until(&mut game, |game| walking_to(game).is_none());
        assert_eq!(game.pickers[0].body.at, table, "seed {seed}");
    }
}

#[test]
fn the_cheaper_of_two_requested_goals_is_pursued() {
    let mut chosen = Vec::new();
    for seed in 0..100 {
        let mut game = undecided(seed);
        let at = game.pickers[0].body.at;
        run(&mut game, 1);
        let (to_cart, to_table) = (at.cost_to(game.plots[0].cart), at.cost_to(game.plots[0].table));
        if to_cart != to_table {
            let cheaper = if to_cart < to_table { Goal::Earn } else { Goal::Dine };
            assert_eq!(game.pickers[0].agent.goal(), Some(cheaper), "seed {seed}");
            chosen.push(cheaper);
        }
    }
    assert!(chosen.contains(&Goal::Earn) && chosen.contains(&Goal::Dine));
}

#[test]
fn the_cheaper_goal_changes_as_the_picker_moves() {
    for seed in SEEDS {
        let mut game = undecided(seed);
        game.plots[0].table = Point::new(200.0, 0.0);
        game.pickers[0].body.at = Point::new(60.0, 0.0);
        run(&mut game, 1);
        assert_eq!(game.pickers[0].agent.goal(), Some(Goal::Earn), "seed {seed}");
        game.pickers[0].body.at = Point::new(170.0, 0.0);
        assert!(run(&mut game, 31).of::<Domain>().contains(&(1, Event::GoalEnded(Goal::Earn, GoalEnd::Undercut))));
        assert_eq!(walking_to(&game), Some(Site::Table), "seed {seed}");

        let events = run(&mut orchard(seed, 4, false), 900).of::<Domain>();
        let undercut = |(_, event): &(_, _)| matches!(event, Event::GoalEnded(_, GoalEnd::Undercut));
        assert!(events.iter().any(undercut), "seed {seed}: it should also happen in ordinary play");
    }
}

#[test]
fn a_target_that_moves_is_followed() {
    for seed in SEEDS {
        let mut game = undecided(seed);
        game.pickers[0].body.hunger = 0;
        game.pickers[0].body.at = Point::new(0.0, 25.0);
        run(&mut game, 1);
        let first_seen = game.plots[0].cart;
        assert_eq!(walking_to(&game), Some(Site::Cart), "seed {seed}");
        let events = run_until(&mut game, |game| walking_to(game).is_none()).of::<Domain>();
        assert_eq!(events, [(1, Event::ActionEntered(Action::Sell))], "seed {seed}: no new plan is needed");
        assert_eq!(game.pickers[0].body.at, game.plots[0].cart, "seed {seed}");
        assert_ne!(game.plots[0].cart, first_seen, "seed {seed}");
    }
}

#[test]
fn a_target_that_disappears_fails_the_action_cleanly() {
    for seed in SEEDS {
        let mut game = orchard(seed, 1, false);
        game.pickers[0].body.hunger = 0;
        run_until(&mut game, |game| matches!(walking_to(game), Some(Site::Apple(_))));
        let Some(Site::Apple(lost)) = walking_to(&game) else { unreachable!() };
        let basket = game.pickers[0].body.basket;
        game.plots[0].apples[lost].ripe_from = u64::MAX;
        assert!(tick::<Domain>(&mut game).contains(&(1, Event::StepEnded(Action::Pick, StepEnd::TargetLost))));
        assert_eq!((game.pickers[0].agent.state().apples(), game.plots[0].apples[lost].picker), (basket, None));
        run(&mut game, 1);
        let next = game.pickers[0].agent.step().and_then(|step| step.handle().copied());
        assert!(matches!(next, Some(Site::Apple(other)) if other != lost), "seed {seed}: {next:?}");
    }
}

/// Plays two days, checking that the game's counts add up and that the agents follow them.
fn harvest(seed: u64, own_executor: bool) -> Harvest {
    let (mut game, mut slept) = (orchard(seed, 4, own_executor), false);
    for _ in 0..2000 {
        let baskets: Vec<_> = game.pickers.iter().map(|picker| picker.body.basket).collect();
        let events = tick::<Domain>(&mut game);
        for (picker, basket) in game.pickers.iter().zip(baskets) {
            let done =
                |&(id, event): &(_, _)| id == picker.body.id && matches!(event, Event::StepEnded(_, StepEnd::Done));
            let state = picker.agent.state();
            assert!(events.iter().any(done) || state.apples() == basket, "seed {seed}: sensors have the last word");
            assert!(picker.body.basket <= BASKET, "seed {seed}");
            assert_eq!(state.is_day(), *game.is_day.value(), "seed {seed}");
            assert!(picker.agent.goal().is_none_or(|goal| picker.mood.goals().contains(&goal)), "seed {seed}");
            slept |= picker.agent.action() == Some(Action::Sleep);
        }
    }
    let Harvest { picked, wormy, sold, eaten } = game.harvest;
    let carried: usize = game.pickers.iter().map(|picker| picker.body.basket as usize).sum();
    assert_eq!(picked, wormy + sold + eaten + carried, "seed {seed}");
    assert!(
        slept && wormy > 0 && sold > 0 && eaten > 0 && sold % 5 + eaten % 5 == 0,
        "seed {seed}: {:?}",
        game.harvest
    );
    game.harvest
}

#[test]
fn the_game_keeps_the_counts_and_sensors_report_them() {
    SEEDS.for_each(|seed| assert!(harvest(seed, false).picked > 100));
}

#[test]
fn the_game_can_run_the_actions_with_its_own_executor() {
    SEEDS.for_each(|seed| assert!(harvest(seed, true).picked > 100));
    // The agent's own runner would have an approach phase.
    let mut game = orchard(0, 1, true);
    let start = game.pickers[0].body.at;
    run(&mut game, 1);
    assert_eq!(game.pickers[0].agent.step().map(|step| step.phase()), Some(Phase::Acting));
    assert!(game.pickers[0].body.at != start && game.harvest.picked == 0);
}

#[test]
fn ten_thousand_pickers_all_get_to_work_within_the_planning_budget() {
    const BUDGET: u32 = 5000;
    let mut game = orchard(1, 10_000, false);
    let mut has_planned = vec![false; game.pickers.len()];
    for tick in 0..30 {
        let searches = game.planner.searches();
        game.tick(&mut ());
        // A plan from an empty basket has six steps, so it takes at least as many expansions.
        let most = if tick < 5 { BUDGET / 6 + 1 } else { BUDGET };
        assert!((1..=most).contains(&(game.planner.searches() - searches)), "tick {tick}");
        has_planned.iter_mut().zip(&game.pickers).for_each(|(has, picker)| *has |= picker.agent.goal().is_some());
    }
    assert!(has_planned.iter().all(|&has| has));
    assert!(counter(&game, "apples picked") > 5000);
}

#[test]
fn the_smallest_budget_starves_nobody() {
    for seed in SEEDS {
        let mut game = Orchard::new(seed, Options { agents: 4, budget: 1, own_executor: false });
        let events = run(&mut game, 800).of::<Domain>();
        for id in 1..=4 {
            assert!(events.contains(&(id, Event::StepEnded(Action::Pick, StepEnd::Done))), "seed {seed}, picker {id}");
        }
    }
}

#[test]
fn repeats_for_a_seed() {
    assert_repeats_for_a_seed(|seed| orchard(seed, 4, false));
}
