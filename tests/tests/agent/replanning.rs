//! Effects, and when a plan is replaced.

use crate::rig::{Rig, TICK, assert_has};
use goap_core::Event::*;
use goap_core::{ActionSet, GoalEnd, PlanReason, StepEnd, goap};
use woods::{Action, Goal, State};

goap! {
    domain woods {
        facts {
            there: bool,
            #[sensed] axe: bool = true,
            #[sensed] wood: 0..=4,
            #[sensed] #[allow(unused)] weather: 0..=9,
        }
        action walk { effects: { there = true } }
        action chop { requires: there && axe, effects: { wood += 2 } }
        action saw { cost: 1, requires: there && axe, effects: { wood += 2 } }
        action gather { cost: 5, requires: there, effects: { wood += 2 } }
        goal stocked { wants: wood >= 4 }
    }
}

type Woods = Rig<woods::Domain>;

/// Without the saw, which costs the same as the axe.
fn woodcutter(state: State, pace: u32) -> Woods {
    let mut rig = Woods::paced(state, pace);
    rig.agent.set_actions(ActionSet::all().without(Action::Saw));
    rig
}

const THERE: State = State::new().with_there(true);

#[test]
fn an_effect_that_a_sensor_has_seen_is_not_counted_twice() {
    let mut rig = woodcutter(THERE, 3);
    rig.run(1);
    *rig.agent.state_mut() = THERE.with_wood(2).with_weather(5);
    assert_eq!(rig.run(2), [StepEnded(Action::Chop, StepEnd::Done)]);
    assert_eq!(rig.agent.state(), THERE.with_wood(2).with_weather(5));
    assert_eq!((rig.plan(), rig.planner.searches()), (vec![Action::Chop], 1));
}

#[test]
fn sensors_have_the_last_word() {
    let mut rig = woodcutter(THERE, 1);
    rig.actor.sense = |state| state.set_wood(2);
    rig.run(1);
    assert_eq!(rig.run(1)[0], Planned(Goal::Stocked, PlanReason::FellShort));
}

#[test]
fn changes_that_leave_the_plan_sound_cause_no_search() {
    let mut rig = woodcutter(State::new().with_axe(false), 4);
    rig.actor.sense =
        |state| *state = state.with_weather((state.weather() + 1) % 10).with_axe(state.weather() % 2 == 1);
    assert_has(&rig.run(13), GoalEnded(Goal::Stocked, GoalEnd::Met));
    assert_eq!(rig.planner.searches(), 1);
}

#[test]
fn a_new_plan_that_begins_with_the_running_step_keeps_it() {
    let mut rig = woodcutter(State::new(), 3);
    rig.run(1);
    rig.agent.state_mut().set_axe(false);
    assert_eq!(rig.run(1), [Planned(Goal::Stocked, PlanReason::FactsChanged)]);
    assert_eq!(rig.plan(), [Action::Walk, Action::Gather, Action::Gather]);
    assert_eq!(rig.run(1), [StepEnded(Action::Walk, StepEnd::Done)]);
    assert_eq!(rig.agent.searched_from(), State::new().with_axe(false));
}

#[test]
fn a_failed_action_rests_while_another_way_is_tried() {
    let mut rig = woodcutter(THERE, 1);
    rig.actor.failing = ActionSet::empty().with(Action::Chop);
    rig.run(1);
    assert_eq!(rig.agent.rest_left(Action::Chop), TICK * 10);
    assert_eq!(rig.run(3)[0], Planned(Goal::Stocked, PlanReason::StepFailed));
    assert_eq!(rig.entered(), [Action::Chop, Action::Gather, Action::Gather]);
}

#[test]
fn the_only_way_is_tried_again_when_its_rest_ends() {
    let mut rig = woodcutter(THERE, 1);
    rig.actor.failing = ActionSet::empty().with(Action::Chop);
    rig.agent.set_actions(rig.actor.failing);
    assert_has(&rig.run(10), GoalEnded(Goal::Stocked, GoalEnd::Failed));
    assert_eq!((rig.entered().len(), rig.planner.searches()), (1, 2));
    assert_has(&rig.run(1), ActionEntered(Action::Chop));
}

#[test]
fn a_cooldown_holds_within_a_plan() {
    let mut rig = woodcutter(THERE, 1);
    rig.actor.cooldowns.insert(Action::Chop, TICK * 5);
    assert_has(&rig.run(3), Planned(Goal::Stocked, PlanReason::ActionUnavailable));
    assert_eq!(rig.entered(), [Action::Chop, Action::Gather]);
}

#[test]
fn one_agents_cooldown_is_its_own_on_one_thread_or_two() {
    let pair = || {
        let mut rigs = [woodcutter(THERE, 9), woodcutter(THERE, 9)];
        rigs[0].agent.rest(Action::Chop, TICK * 50);
        rigs
    };
    let mut planner = goap_core::Planner::<woods::Domain, 64>::new();
    let shared = pair().map(|mut rig| {
        rig.agent.tick(&mut planner, &mut rig.actor, TICK);
        rig.agent.action()
    });
    let threads = pair().map(|mut rig| std::thread::spawn(move || rig.run(1).last().and(rig.agent.action())));
    assert_eq!(shared, [Some(Action::Gather), Some(Action::Chop)]);
    assert_eq!(shared, threads.map(|thread| thread.join().unwrap()));
}

#[test]
fn four_rests_are_exact_and_more_are_never_cut_short() {
    goap! {
        #[allow(unused, dominated)]
        domain many {
            facts { done: bool }
            action work(way: 1..=8) { effects: { done = true } }
            goal finished { wants: done }
        }
    }
    for seed in 0..100 {
        let (mut random, count) = (fastrand::Rng::with_seed(seed), 1 + seed as usize % 8);
        let mut rig = Rig::<many::Domain>::new(many::State::new().with_done(true));
        let rests: Vec<_> = many::Action::ALL[..count].iter().map(|&action| (action, random.u32(1..20))).collect();
        rests.iter().for_each(|&(action, ticks)| rig.agent.rest(action, TICK * ticks));
        for now in 1..=20 {
            rig.run(1);
            for &(action, ticks) in &rests {
                let resting = rig.agent.resting().contains(action);
                assert!(resting == (now < ticks) || resting && count > 4 && now < 20, "seed {seed}: {action} at {now}");
            }
        }
    }
}

#[test]
fn reconsidering_keeps_an_equal_plan_and_takes_a_cheaper_one() {
    for (kept, other) in [(Action::Chop, Action::Saw), (Action::Saw, Action::Chop)] {
        let mut rig = Woods::paced(THERE.with_wood(2), 99);
        rig.actor.added.insert(other, Some(1));
        rig.agent.set_interval(Some(TICK * 5));
        rig.run(1);
        rig.actor.added.clear();
        assert!(rig.run(19).is_empty());
        assert_eq!((rig.plan(), rig.planner.searches()), (vec![kept], 5));
        rig.actor.added.insert(kept, Some(1));
        assert_eq!(rig.run(5)[..2], [StepEnded(kept, StepEnd::Replanned), Planned(Goal::Stocked, PlanReason::Cheaper)]);
        assert_eq!(rig.plan(), [other]);
    }
}

#[test]
fn a_goal_can_be_limited_to_some_actions_and_an_agent_can_lose_one_midway() {
    let mut rig = Woods::paced(THERE, 9);
    rig.actor.limits.insert(Goal::Stocked, ActionSet::all().without(Action::Chop));
    rig.run(1);
    assert_eq!(rig.plan(), [Action::Saw; 2]);
    rig.agent.set_actions(ActionSet::all().without(Action::Saw));
    assert_has(&rig.run(1), StepEnded(Action::Saw, StepEnd::Replanned));
    assert_eq!(rig.plan(), [Action::Gather; 2]);
}

#[test]
fn whatever_a_later_step_rests_on_is_watched() {
    goap! {
        domain mine {
            facts {
                ready: bool,
                #[sensed] ore: 0..=9,
                #[sensed] vein: 1..=3 = 3,
                #[sensed] gas: bool,
                #[sensed] lamp: bool = true,
                #[sensed] licensed: bool = true,
                #[sensed] wear: 0..=3,
                blasted: bool,
            }
            never { blasted && gas }
            action prepare { effects: { ready = true } }
            action blast { requires: ready && lamp && !blasted, effects: { ore += vein; wear += 1; blasted = true } }
            goal rich { wants: ore >= 3 && licensed }
        }
    }
    let start = mine::State::new();
    let spoiled = [
        start.with_lamp(false),
        start.with_vein(2),
        start.with_wear(3),
        start.with_gas(true),
        start.with_licensed(false),
    ];
    for state in spoiled {
        let mut rig = Rig::<mine::Domain>::paced(start, 9);
        rig.run(1);
        *rig.agent.state_mut() = state;
        assert_has(&rig.run(1), GoalEnded(mine::Goal::Rich, GoalEnd::Failed));
    }
}
