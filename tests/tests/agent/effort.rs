//! Agents that settle for a good plan, or for the beginning of one.

use crate::rig::{Rig, TICK, assert_has};
use goap_core::Event::*;
use goap_core::{Agent, Condition, GoalEnd, HeapPlanner, Order, PlanError, PlanReason, Standing, goap};

goap! {
    /// A round of twelve houses, whose shortest order takes a long search.
    domain round {
        facts { at: 0..=11, served: [bool; House] }
        enum House { A, B, C, D, E, F, G, H, I, J, K, L }
        const NUMBER: [i32; House] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11];
        const X = [20, 3, 38, 11, 29, 0, 40, 17, 33, 7, 25, 14];
        const Y = [20, 35, 5, 9, 39, 14, 27, 0, 17, 24, 8, 31];
        action serve(house: House) {
            cost: 1 + abs(X[at] - X[NUMBER[house]]) + abs(Y[at] - Y[NUMBER[house]]),
            requires: !served[house],
            effects: { served[house] = true; at = NUMBER[house] },
        }
        goal done {
            wants: served[A] && served[B] && served[C] && served[D] && served[E] && served[F]
                && served[G] && served[H] && served[I] && served[J] && served[K] && served[L],
        }
        options { table_bytes: 4096 }
    }
}

type Postman = Agent<round::Domain>;

fn planner(nodes: usize) -> HeapPlanner<round::Domain> {
    HeapPlanner::with_nodes(nodes).unwrap()
}

fn least_cost() -> u32 {
    planner(1 << 16).plan(round::State::new(), round::Goal::Done).unwrap().cost()
}

/// Checks that its first tick gives a plan with an honest bound, that all accounts of it agree, and that it works.
#[track_caller]
fn assert_settles(mut agent: Postman, planner: &mut HeapPlanner<round::Domain>) {
    let events: Vec<_> = agent.tick(planner, &mut (), TICK).iter().collect();
    let (cost, lower_bound) = (agent.plan_cost(), agent.plan_lower_bound());
    assert!(lower_bound < cost && (lower_bound..=cost).contains(&least_cost()), "{lower_bound}..={cost}");
    assert_eq!(events[1..3], [Planned(round::Goal::Done, PlanReason::NewGoal), Unproved { cost, lower_bound }]);
    assert!(events[2].to_string().contains(&format!("up to {} too high", cost - lower_bound)));
    assert_eq!(agent.latest_plan().lower_bound(), lower_bound);
    let effort = agent.effort();
    agent = crate::saves::reloaded(&agent, effort.is_some());
    assert_eq!((agent.standing(round::Goal::Done), agent.effort()), (Standing::Unproved { cost, lower_bound }, effort));
    assert!((0..12).any(|_| agent.tick(planner, &mut (), TICK).met().is_some()));
}

#[test]
fn an_agent_whose_search_would_run_out_of_nodes_takes_a_good_plan() {
    let mut planner = planner(400);
    assert_eq!(planner.plan(round::State::new(), round::Goal::Done), Err(PlanError::OutOfNodes));
    assert_settles(Postman::default(), &mut planner);
}

#[test]
fn an_effort_makes_it_settle_sooner_than_it_has_to() {
    let (mut thorough, mut planner) = (Postman::default().with_effort(50), planner(1 << 16));
    assert_settles(thorough.clone(), &mut planner);
    let hasty = planner.expansions();
    thorough.clear_effort();
    assert!(!thorough.tick(&mut planner, &mut (), TICK).iter().any(|event| matches!(event, Unproved { .. })));
    assert_eq!((thorough.standing(round::Goal::Done), thorough.plan_cost()), (Standing::Pursued, least_cost()));
    assert!(hasty * 2 < planner.expansions(), "{hasty} against {}", planner.expansions());
}

#[test]
fn a_budget_changes_when_the_plan_comes_but_not_which() {
    for (nodes, agent) in [(400, Postman::default()), (1 << 16, Postman::default().with_effort(200))] {
        let ([mut free, mut budgeted], mut planner) = ([agent.clone(), agent], planner(nodes));
        free.decide(&mut planner, &mut (), TICK);
        let waits = (0..5_000).take_while(|_| {
            planner.refill(20);
            budgeted.decide(&mut planner, &mut (), TICK).is_empty()
        });
        assert!(waits.count() > 1 && free.latest_plan() == budgeted.latest_plan());
    }
}

goap! {
    domain siege {
        facts { #[sensed] health: 0..=500 = 500, loaded: bool = true }
        action shoot { requires: loaded, effects: { health -= 10 } }
        action unload { effects: { loaded = false } }
        goal won { wants: health == 0 && !loaded }
    }
}

#[test]
fn a_plan_that_is_too_long_is_begun_and_continued_without_a_pause() {
    let mut rig = Rig::<siege::Domain>::new(siege::State::new());
    assert_eq!(rig.planner.plan(siege::State::new(), siege::Goal::Won), Err(PlanError::PlanTooLong));
    rig.run(5);
    rig.agent = crate::saves::reloaded(&rig.agent, false);
    assert_eq!((rig.agent.is_plan_partial(), rig.agent.plan_cost(), rig.plan().len()), (true, 51, 27));
    assert_eq!(rig.run(28).iter().filter(|event| matches!(event, Planned(..))).count(), 1);
    assert_has(&rig.events, Planned(siege::Goal::Won, PlanReason::Continued));
    assert!(!rig.agent.is_plan_partial());
    assert_eq!(rig.run(19).last(), Some(&GoalEnded(siege::Goal::Won, GoalEnd::Met)));
    assert_eq!(rig.entered().len(), 51);
}

#[test]
fn a_plan_that_is_too_long_is_still_watched_and_serves_an_order_too() {
    let mut rig = Rig::<siege::Domain>::new(siege::State::new());
    rig.agent.request([]);
    rig.agent.set_order(Order::new([Condition::at_most(siege::Fact::Health, 50).unwrap()]).unwrap());
    rig.run(3);
    rig.agent.reconsider();
    rig.agent.state_mut().set_loaded(false);
    assert_eq!(rig.run(1), [OrderSearchFailed(PlanError::NoPlan), OrderEnded(GoalEnd::Failed)]);
    rig.agent.state_mut().set_loaded(true);
    assert_has(&rig.run(43), OrderEnded(GoalEnd::Met));
}
