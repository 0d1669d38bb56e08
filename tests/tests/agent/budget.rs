//! Agents under a planning budget.

use crate::rig::{Rig, TICK, assert_has};
use goap_core::Event::*;
use goap_core::{Agent, GoalEnd, PlanError, Planner, Standing, goap};
use hall::{Action, Goal, State};

goap! {
    domain hall {
        facts {
            #[sensed] laps: 0..=15,
            #[sensed] shoes: bool = true,
            #[sensed] swing: 0..=1,
            #[sensed] dreaming: bool,
            #[sensed] height: 0..=15,
            rows: 0..=15,
        }
        action run { requires: shoes, effects: { laps += 1 } }
        action crawl { cost: 3, effects: { laps += 1 } }
        action row { effects: { rows += 1 } }
        action climb { requires: height < 12, effects: { height += 1 } }
        goal fit { priority: 5 + swing, wants: laps >= 10 }
        goal strong { priority: 6 - swing, wants: rows >= 10 }
        goal summit { priority: 9, when: dreaming, wants: height == 15 }
        options { table_bytes: 0 }
    }
}

type Hall = Rig<hall::Domain>;

const ROWED: State = State::new().with_rows(10);

/// Frames of three expansions, until there is a goal.
#[track_caller]
fn run_until_decided(rig: &mut Hall) {
    let mut frames = (0..60).map(|_| {
        rig.planner.refill(3);
        rig.run(1);
        rig.agent.goal()
    });
    assert!(frames.any(|goal| goal.is_some()), "it never decided");
}

#[test]
fn a_search_spans_frames_while_the_facts_change() {
    let mut rig = Hall::new(ROWED);
    rig.actor.sense = |state| state.set_height(1 - state.height());
    rig.planner.refill(3);
    assert!(rig.run(1).is_empty() && rig.agent.is_searching());
    assert_eq!(rig.agent.standing(Goal::Fit), Standing::Searching);
    run_until_decided(&mut rig);
    assert_eq!(rig.planner.searches(), 1);
}

#[test]
fn a_plan_that_comes_too_late_is_never_begun() {
    let mut rig = Hall::new(ROWED);
    rig.planner.refill(3);
    rig.run(1);
    rig.agent.state_mut().set_shoes(false);
    run_until_decided(&mut rig);
    assert_eq!((rig.entered(), rig.planner.searches()), (vec![Action::Crawl], 2));
}

#[test]
fn priorities_that_seesaw_do_not_keep_a_search_from_ending() {
    let mut rig = Hall::new(State::new());
    rig.actor.sense = |state| state.set_swing(1 - state.swing());
    run_until_decided(&mut rig);
    assert_eq!(rig.planner.searches(), 1);
}

#[test]
fn a_hopeless_goal_in_a_restless_world_does_not_starve_the_others() {
    let mut rig = Hall::new(ROWED.with_dreaming(true));
    rig.actor.sense = |state| state.set_height(1 - state.height());
    run_until_decided(&mut rig);
    assert_has(&rig.events, SearchFailed(Goal::Summit, PlanError::NoPlan));
    assert_eq!(rig.agent.goal(), Some(Goal::Fit));
}

#[test]
fn a_failure_that_comes_too_late_is_not_believed() {
    let mut rig = Hall::new(ROWED);
    rig.agent.set_actions([Action::Run, Action::Climb].into_iter().collect());
    rig.agent.request([Goal::Fit, Goal::Summit]);
    rig.agent.state_mut().set_shoes(false);
    rig.planner.refill(3);
    rig.run(1);
    rig.agent.state_mut().set_shoes(true);
    for _ in 0..100 {
        rig.planner.refill(3);
        rig.run(1);
    }
    assert_has(&rig.events, SearchFailed(Goal::Fit, PlanError::NoPlan));
    assert_has(&rig.events, GoalEnded(Goal::Fit, GoalEnd::Met));
}

#[test]
fn no_agent_starves_behind_others_that_always_want_the_planner() {
    let mut planner = Planner::<hall::Domain, 64>::new();
    let mut agents = vec![Agent::<hall::Domain>::new(ROWED); 50];
    let mut plans = [0; 50];
    for _ in 0..400 {
        planner.refill(7);
        for (agent, plans) in agents.iter_mut().zip(&mut plans) {
            if !agent.decide(&mut planner, &mut (), TICK).is_empty() {
                *plans += 1;
                agent.stop(&mut ());
            }
        }
    }
    let (least, most) = (plans.iter().min().unwrap(), plans.iter().max().unwrap());
    assert!(*least >= 2 && most - least <= 1, "{plans:?}");
}

#[test]
fn an_agent_that_vanishes_in_mid_search_does_not_block_the_planner() {
    let mut rig = Hall::new(ROWED);
    rig.planner.refill(3);
    rig.run(1);
    rig.agent = Agent::new(State::new().with_laps(10));
    run_until_decided(&mut rig);
    assert_eq!(rig.agent.goal(), Some(Goal::Strong));
}

#[test]
fn a_planner_that_is_too_small_is_named_as_the_cause() {
    let mut agent = Agent::<hall::Domain>::new(ROWED);
    agent.tick(&mut Planner::<hall::Domain, 2>::new(), &mut (), TICK);
    assert_eq!(agent.standing(Goal::Fit), Standing::SearchFailed(PlanError::OutOfNodes));
}
