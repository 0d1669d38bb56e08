use crate::watch::{SEEDS, Transcript, assert_repeats_for_a_seed, run, run_until, tick};
use goap_core::{Event, GoalEnd, Phase, PlanReason, StepEnd};
use goap_examples::refuge::survivor::{Action, Domain, Goal, Need, PRESSING, Target};
use goap_examples::refuge::{Clip, Refuge, Survivor};
use std::collections::HashSet;

const BY_PRIORITY: [Goal; 6] = [
    Goal::Safety,
    Goal::Ease(Need::Water),
    Goal::Ease(Need::Food),
    Goal::Ease(Need::Rest),
    Goal::Ease(Need::Calm),
    Goal::Upkeep,
];

fn rank(goal: Goal) -> usize {
    BY_PRIORITY.iter().position(|&each| each == goal).unwrap()
}

fn at_peace(seed: u64, survivors: u32) -> Refuge {
    let mut game = Refuge::new(seed, survivors);
    game.yard.peace = u32::MAX;
    game
}

fn is_on(game: &Refuge, action: Action, phase: Phase) -> bool {
    game.survivors[0].agent.step().is_some_and(|step| (step.action(), step.phase()) == (action, phase))
}

/// One tick of a lone survivor who lacks nothing but perhaps `need`.
fn quiet_tick(game: &mut Refuge, need: Option<Need>) -> Vec<Event<Domain>> {
    game.survivors[0].body.lack = std::array::from_fn(|i| if need == Some(Need::ALL[i]) { 90.0 } else { 0.0 });
    tick(game).into_iter().map(|(_, event)| event).collect()
}

#[track_caller]
fn quietly_until(game: &mut Refuge, need: Option<Need>, condition: impl Fn(&Refuge) -> bool) -> Vec<Event<Domain>> {
    let mut events = Vec::new();
    for _ in 0..3000 {
        if condition(game) {
            return events;
        }
        events.extend(quiet_tick(game, need));
    }
    panic!("it never came to that");
}

#[test]
fn the_relevant_goal_of_highest_priority_wins() {
    let mut pursued = HashSet::new();
    for seed in SEEDS {
        let mut game = Refuge::new(seed, 4);
        for _ in 0..1500 {
            let is_free = |survivor: &Survivor| survivor.agent.step().is_none_or(|step| step.is_interruptible());
            let free: Vec<_> = game.survivors.iter().map(is_free).collect();
            let events = tick::<Domain>(&mut game);
            for ((id, Survivor { agent, .. }), free) in (1..).zip(&game.survivors).zip(free) {
                let state = agent.state();
                let is_relevant = |goal: &Goal| match *goal {
                    Goal::Safety => state.raid(),
                    Goal::Ease(need) => state.lack(need) >= PRESSING,
                    Goal::Upkeep => state.fence_broken(),
                };
                let best = BY_PRIORITY.into_iter().find(is_relevant);
                if let Some(best) = best.filter(|_| free) {
                    assert!(agent.goal().is_some_and(|goal| rank(goal) <= rank(best)), "seed {seed}: {agent:?}");
                }
                if let Some(goal) = agent.goal().filter(|&goal| events.contains(&(id, Event::GoalStarted(goal)))) {
                    assert_eq!(Some(goal), best, "seed {seed}");
                    pursued.insert(goal);
                }
            }
        }
    }
    assert_eq!(pursued.len(), BY_PRIORITY.len());
}

#[test]
fn a_threat_interrupts_a_chore_which_is_taken_up_again() {
    for seed in SEEDS {
        let mut game = at_peace(seed, 1);
        quietly_until(&mut game, None, |game| is_on(game, Action::Mend, Phase::Acting));
        game.yard.raid = 100;
        let events = quiet_tick(&mut game, None);
        assert_eq!(
            events[..3],
            [
                Event::StepEnded(Action::Mend, StepEnd::GoalEnded),
                Event::GoalEnded(Goal::Upkeep, GoalEnd::Outranked),
                Event::GoalStarted(Goal::Safety)
            ]
        );
        while game.yard.raid > 0 {
            assert_eq!(game.survivors[0].agent.action(), Some(Action::Hide), "seed {seed}");
            quiet_tick(&mut game, None);
        }
        let agent = &game.survivors[0].agent;
        assert_eq!(agent.goal(), Some(Goal::Upkeep), "seed {seed}");
        assert!(agent.plan().eq([Action::Mend]), "seed {seed}: the plank is still in hand");
        let events = quietly_until(&mut game, None, |game| !game.survivors[0].agent.state().has_plank());
        assert!(events.contains(&Event::StepEnded(Action::Mend, StepEnd::Done)), "seed {seed}");
    }
}

#[test]
fn a_crate_emptied_by_someone_else_leads_to_a_new_plan() {
    let mut tried = 0;
    for seed in SEEDS {
        let mut game = at_peace(seed, 1);
        quiet_tick(&mut game, Some(Need::Food));
        if !is_on(&game, Action::SearchCrate, Phase::Approaching) {
            continue;
        }
        let emptied = *game.survivors[0].agent.step().unwrap().handle().unwrap();
        game.yard.places[emptied].supplies = 0;
        let events = quiet_tick(&mut game, Some(Need::Food));
        let was_refilled_at_once = game.yard.places[emptied].supplies > 0;
        if was_refilled_at_once {
            continue;
        }
        assert_eq!(events, [Event::StepEnded(Action::SearchCrate, StepEnd::TargetLost)], "seed {seed}");
        let events = quiet_tick(&mut game, Some(Need::Food));
        assert_eq!(events[0], Event::Planned(Goal::Ease(Need::Food), PlanReason::StepFailed), "seed {seed}");
        assert_ne!(game.survivors[0].agent.step().unwrap().handle(), Some(&emptied), "seed {seed}");
        quietly_until(&mut game, Some(Need::Food), |game| game.survivors[0].body.lack[Need::Food as usize] < 1.0);
        tried += 1;
    }
    assert!(tried > 10);
}

#[test]
fn with_every_crate_empty_a_survivor_forages() {
    for seed in SEEDS {
        let mut game = at_peace(seed, 1);
        game.yard.places.iter_mut().for_each(|place| place.supplies = 0);
        quiet_tick(&mut game, Some(Need::Food));
        assert!(game.survivors[0].agent.plan().eq([Action::Forage, Action::Eat]), "seed {seed}");
    }
}

#[test]
fn a_failed_action_leads_to_a_new_plan() {
    let mut failures = 0;
    for seed in SEEDS {
        let events = run(&mut Refuge::new(seed, 4), 2000).of::<Domain>();
        for (index, &(id, event)) in events.iter().enumerate() {
            let mut later = events[index + 1..].iter().filter(|&&(other, _)| other == id).map(|&(_, event)| event);
            if event == Event::StepEnded(Action::DrawWater, StepEnd::Failed)
                && let Some(next) = later.next()
            {
                let replanned = Event::Planned(Goal::Ease(Need::Water), PlanReason::StepFailed);
                let raided = Event::GoalEnded(Goal::Ease(Need::Water), GoalEnd::Outranked);
                assert!(next == replanned || next == raided, "seed {seed}: {next}");
                failures += 1;
            }
        }
    }
    assert!(failures > 10);
}

#[test]
fn a_bed_is_taken_only_while_free() {
    for seed in SEEDS {
        let mut game = at_peace(seed, 5);
        game.survivors.iter_mut().for_each(|survivor| survivor.body.lack = [0.0, 0.0, 90.0, 0.0]);
        run(&mut game, 1);
        let beds: Vec<_> = game.survivors.iter().map(|survivor| survivor.agent.step().unwrap().handle()).collect();
        let [Some(&one), Some(&other), None, None, None] = beds[..] else { panic!("seed {seed}: {beds:?}") };
        assert!(one != other && [one, other].iter().all(|&bed| game.yard.places[bed].kind == Target::Bed));
        assert_eq!(game.survivors[4].agent.action(), Some(Action::Doze));
    }
}

#[test]
fn actions_share_behaviours_which_have_stages_of_their_own() {
    for seed in SEEDS {
        let mut game = at_peace(seed, 1);
        let mut clips = Vec::new();
        for _ in 0..600 {
            quiet_tick(&mut game, None);
            clips.push(game.survivors[0].body.clip);
        }
        clips.dedup();
        let action = |pose| [Clip::Walk, pose, Clip::Reach, Clip::Withdraw, Clip::Stand];
        assert_eq!(clips[..10], [action(Clip::Rummage), action(Clip::Hammer)].concat(), "seed {seed}");
    }
}

#[test]
fn a_game_saved_in_mid_action_runs_on_exactly_as_it_would_have() {
    let mut saved_during = HashSet::new();
    for seed in SEEDS {
        let mut game = Refuge::new(seed, 4);
        for clip in [Clip::Walk, Clip::Crank, Clip::Reach, Clip::Withdraw, Clip::Lie] {
            run_until(&mut game, |game| game.survivors.iter().any(|survivor| survivor.body.clip == clip));
            saved_during.extend(game.survivors.iter().filter_map(|each| Some(each.agent.step()?.action())));
            let mut loaded: Refuge = serde_json::from_str(&serde_json::to_string(&game).unwrap()).unwrap();
            assert!(Transcript::of(&mut loaded, 200) == Transcript::of(&mut game, 200), "seed {seed}, {clip:?}");
            assert_eq!(serde_json::to_string(&loaded).unwrap(), serde_json::to_string(&game).unwrap());
        }
    }
    assert!(saved_during.len() >= 9, "{saved_during:?}");
}

#[test]
fn repeats_for_a_seed() {
    assert_repeats_for_a_seed(|seed| Refuge::new(seed, 4));
}
