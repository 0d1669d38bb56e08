use crate::watch::{SEEDS, assert_repeats_for_a_seed, run, tick};
use goap_core::{Event, Phase, StepEnd};
use goap_examples::village::villager::{Action, Domain, FULL, Goal, Good, Need, Target};
use goap_examples::village::{Options, Trade, Village};
use std::collections::HashSet;

fn village(seed: u64, agents: u32) -> Village {
    Village::new(seed, Options { agents, crowding: 10 })
}

/// How many set out for food, and how many for water, when nobody has needs.
fn gatherers(seed: u64, crowding: u16, stock: [i32; 2]) -> [usize; 2] {
    let mut game = Village::new(seed, Options { agents: 6, crowding });
    game.land.stock = stock;
    game.villagers.iter_mut().for_each(|villager| villager.needs.levels = [0; 3]);
    run(&mut game, 5);
    let on = |good| game.villagers.iter().filter(|each| each.agent.goal() == Some(Goal::StockUp(good))).count();
    [on(Good::Food), on(Good::Water)]
}

/// Each step that was completed, with who did it and for which goal.
fn work_done(seed: u64) -> HashSet<(u64, Goal, Action)> {
    let (mut goals, mut work) = ([None; 9], HashSet::new());
    for (id, event) in run(&mut village(seed, 8), 1200).of::<Domain>() {
        match event {
            Event::GoalStarted(goal) => goals[id as usize] = Some(goal),
            Event::StepEnded(action, StepEnd::Done) => _ = work.insert((id, goals[id as usize].unwrap(), action)),
            _ => {}
        }
    }
    work
}

#[test]
fn the_emptier_the_store_the_more_gather_and_none_for_a_full_one() {
    for seed in SEEDS {
        let by_stock = [0, 10, 15, 19, FULL].map(|food| gatherers(seed, 10, [food, FULL]));
        assert_eq!(by_stock, [[6, 0], [4, 0], [2, 0], [1, 0], [0, 0]], "seed {seed}");
        assert_eq!(gatherers(seed, 0, [12, 11]), [0, 6], "seed {seed}");
    }
}

#[test]
fn a_goal_loses_appeal_with_each_villager_on_it_so_they_spread_out() {
    for seed in SEEDS {
        assert_eq!(gatherers(seed, 0, [3, 4]), [6, 0], "seed {seed}");
        assert_eq!(gatherers(seed, 10, [3, 4]), [3, 3], "seed {seed}");
    }
}

#[test]
fn kinds_and_goals_are_limited_to_their_actions_and_one_action_serves_several_goals() {
    let trades: Vec<_> = village(0, 8).villagers.iter().map(|villager| villager.trade).collect();
    let work: HashSet<_> = SEEDS.flat_map(work_done).collect();
    let done_by = |wanted: &dyn Fn(Action) -> bool| {
        let doers = work.iter().filter(|&&(.., action)| wanted(action)).map(|&(id, ..)| trades[id as usize - 1]);
        let doers: Vec<_> = doers.collect();
        [Trade::Gatherer, Trade::Hunter, Trade::Elder].map(|trade| doers.contains(&trade))
    };
    assert_eq!(done_by(&|action| action == Action::Hunt), [false, true, false]);
    assert_eq!(done_by(&|action| matches!(action, Action::PickBerries | Action::DrawWater)), [true, false, false]);
    assert_eq!(done_by(&|action| matches!(action, Action::Deliver(_))), [true, true, false]);
    assert_eq!(done_by(&|action| action == Action::Eat), [true; 3]);

    let served = |wanted| -> HashSet<_> {
        work.iter().filter(|&&(.., action)| action == wanted).map(|&(_, goal, _)| goal).collect()
    };
    assert_eq!(served(Action::Take(Good::Food)), [Goal::Relieve(Need::Hunger)].into());
    assert_eq!(served(Action::PickBerries), [Goal::Relieve(Need::Hunger), Goal::StockUp(Good::Food)].into());
}

#[test]
fn needs_are_pushed_to_the_agent_and_seen_to() {
    for seed in SEEDS {
        let mut game = village(seed, 8);
        run(&mut game, 1);
        let need = Need::ALL[seed as usize % 3];
        game.villagers[0].needs.levels = [0; 3];
        game.villagers[0].needs.levels[need as usize] = 100;
        run(&mut game, 1);
        let agent = &game.villagers[0].agent;
        assert_eq!((agent.state().level(need), agent.goal()), (100, Some(Goal::Relieve(need))), "seed {seed}");
        run(&mut game, 300);
        let villager = &game.villagers[0];
        assert!(villager.agent.state().level(need) < 60 && villager.needs.levels[need as usize] < 60, "seed {seed}");
    }
}

#[test]
fn a_move_is_ordered_once_and_to_the_nearest_of_its_kind() {
    for seed in SEEDS {
        let (mut game, mut journeys, mut ticks_walking) = (village(seed, 8), 0, 0);
        for _ in 0..600 {
            for (id, event) in tick::<Domain>(&mut game) {
                let Event::StepStarted(action) = event else { continue };
                let Some(kind) = <Domain as goap_core::Domain>::target(action) else { continue };
                journeys += 1;
                let villager = &game.villagers[id as usize - 1];
                let (at, to) = (villager.legs.at, *villager.agent.step().unwrap().handle().unwrap());
                assert!(game.land.all(kind).any(|place| place == to), "seed {seed}");
                let is_nearest = game.land.all(kind).all(|place| at.distance(place) >= at.distance(to));
                assert!(is_nearest || kind == Target::Bench, "seed {seed}");
            }
            let steps = game.villagers.iter().filter_map(|villager| villager.agent.step());
            ticks_walking += steps.filter(|step| step.phase() == Phase::Approaching).count();
        }
        assert_eq!(game.villagers.iter().map(|villager| villager.legs.orders).sum::<usize>(), journeys);
        assert!(ticks_walking > 5 * journeys && journeys > 20, "seed {seed}");
    }
}

#[test]
fn the_store_stays_within_its_bounds_under_a_crowd() {
    for seed in 0..4 {
        let mut game = Village::new(seed, Options { agents: 60, crowding: 0 });
        let mut seen = HashSet::new();
        for _ in 0..600 {
            run(&mut game, 1);
            seen.extend(game.land.stock);
        }
        assert!(seen.contains(&FULL) && seen.iter().all(|stock| (0..=FULL).contains(stock)), "seed {seed}: {seen:?}");
    }
}

#[test]
fn a_villager_who_plans_places_fetches_from_the_one_that_makes_the_whole_walk_shortest() {
    let mut passed_the_nearest = 0;
    for seed in SEEDS {
        let mut game = village(seed, 8).planning_places();
        let store = game.land.all(Target::Store).next().unwrap();
        for _ in 0..600 {
            for (id, event) in tick::<Domain>(&mut game) {
                let villager = &game.villagers[id as usize - 1];
                let Event::StepStarted(action @ (Action::PickBerries | Action::Hunt | Action::DrawWater)) = event
                else {
                    continue;
                };
                if !matches!(villager.agent.goal(), Some(Goal::StockUp(_))) {
                    continue;
                }
                let kind = <Domain as goap_core::Domain>::target(action).unwrap();
                let (at, to) = (villager.legs.at, *villager.agent.step().unwrap().handle().unwrap());
                let walk = |place| at.cost_to(place) + store.cost_to(place);
                assert!(game.land.all(kind).all(|place| walk(place) >= walk(to)), "seed {seed}");
                passed_the_nearest += usize::from(game.land.nearest(kind, at) != Some(to));
            }
        }
    }
    assert!(passed_the_nearest > 10, "{passed_the_nearest}");
}

#[test]
fn repeats_for_a_seed() {
    assert_repeats_for_a_seed(|seed| village(seed, 8));
}
