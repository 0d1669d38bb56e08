//! The simple case, and the ways to drive an agent.

use crate::rig::{Rig, TICK, list};
use goap_core::Event::*;
use goap_core::{Actor, Agent, GoalEnd, HeapPlanner, Outcome, Phase, PlanReason, Planner, Status, StepEnd};
use goap_examples::camp::{Action, Domain, Goal, Place, State};
use std::time::Duration;

#[test]
fn the_woodcutter_stocks_up_with_one_search_and_no_allocation() {
    let mut planner = HeapPlanner::<Domain>::with_nodes(256).unwrap();
    let mut agent = Agent::<Domain>::new(State::new());
    let mut met = 0;
    let allocations = allocation_counter::measure(|| {
        met = (0..20).filter(|_| agent.tick(&mut planner, &mut (), TICK).met() == Some(Goal::StockUp)).count();
    });
    assert_eq!((met, planner.searches(), allocations.count_total), (1, 1, 0));
    assert_eq!((agent.state().wood(), agent.state().gold(), agent.plan_cost()), (6, 3, 16));
    assert_eq!((agent.goal(), agent.action()), (None, None));
}

#[test]
fn an_actor_needs_only_the_method_it_cares_about() {
    struct Villager(Vec<Action>);
    impl Actor<Domain> for Villager {
        fn tick(&mut self, action: Action, _: Duration) -> Status {
            self.0.push(action);
            Status::Done
        }
    }

    let (mut planner, mut villager) = (Planner::<Domain, 256>::new(), Villager(Vec::new()));
    let mut agent = Agent::<Domain>::default();
    for _ in 0..20 {
        agent.tick(&mut planner, &mut villager as &mut dyn Actor<Domain>, TICK);
    }
    assert_eq!(villager.0, planner.plan(State::new(), Goal::StockUp).unwrap().actions());
}

#[test]
fn a_tick_tells_what_happened_in_order() {
    let mut rig = Rig::<Domain>::new(State::new().with_wood(6).with_at(Place::Shop));
    let lines: Vec<_> = rig.run(3).iter().map(ToString::to_string).collect();
    let expected = [
        "goal stock_up taken up",
        "planned for stock_up: the goal is new",
        "walk(Home) started",
        "walk(Home) entered",
        "walk(Home) done",
        "goal stock_up met",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn a_game_can_run_the_actions_itself() {
    let (mut planner, mut agent) = (Planner::<Domain, 256>::new(), Agent::<Domain>::default());
    let decided = agent.decide(&mut planner, &mut (), TICK);
    assert_eq!(list(decided), [GoalStarted(Goal::StockUp), Planned(Goal::StockUp, PlanReason::NewGoal)]);
    assert!(agent.step().is_none() && agent.finish(&mut (), Outcome::Done).is_empty());
    while let Some(action) = agent.action() {
        assert_eq!(list(agent.start(&mut ())), [StepStarted(action), ActionEntered(action)]);
        assert!(agent.start(&mut ()).is_empty() && agent.decide(&mut planner, &mut (), TICK).is_empty());
        assert_eq!(agent.step().unwrap().phase(), Phase::Acting);
        assert_eq!(list(agent.finish(&mut (), Outcome::Done)), [StepEnded(action, StepEnd::Done)]);
    }
    assert_eq!(list(agent.decide(&mut planner, &mut (), TICK)), [GoalEnded(Goal::StockUp, GoalEnd::Met)]);
}

#[test]
fn an_action_that_the_game_interrupts_is_tried_again_at_once() {
    let mut rig = Rig::<Domain>::paced(State::new(), 5);
    rig.run(1);
    rig.agent.finish(&mut rig.actor, Outcome::Interrupted);
    assert_eq!(rig.run(1)[0], Planned(Goal::StockUp, PlanReason::StepFailed));
    assert_eq!(rig.entered(), [Action::Walk(Place::Shop); 2]);
}

#[test]
fn a_paused_agent_is_frozen() {
    let mut rig = Rig::<Domain>::paced(State::new(), 3);
    rig.run(1);
    rig.agent.pause();
    rig.actor.sense = |_| panic!("a paused agent sensed");
    let calls = rig.actor.calls.len();
    assert!(rig.run(50).is_empty() && rig.actor.calls.len() == calls);
    rig.actor.sense = |_| {};
    rig.agent.resume();
    assert_eq!(rig.run(2), [StepEnded(Action::Walk(Place::Shop), StepEnd::Done)]);
}

#[test]
fn a_stopped_agent_starts_afresh_even_if_it_was_paused() {
    let mut rig = Rig::<Domain>::paced(State::new(), 3);
    rig.run(1);
    rig.agent.pause();
    let stopped = [StepEnded(Action::Walk(Place::Shop), StepEnd::Stopped), GoalEnded(Goal::StockUp, GoalEnd::Stopped)];
    assert_eq!(list(rig.agent.stop(&mut rig.actor)), stopped);
    assert!(rig.agent.action().is_none() && rig.agent.stop(&mut rig.actor).is_empty());
    rig.agent.resume();
    assert_eq!(rig.run(1)[0], GoalStarted(Goal::StockUp));
}

#[test]
fn the_longest_times_do_not_overflow() {
    let mut rig = Rig::<Domain>::paced(State::new(), u32::MAX);
    rig.agent.set_interval(Some(Duration::MAX));
    rig.agent.rest(Action::BuyAxe, Duration::MAX);
    rig.run(1);
    assert!(rig.agent.resting().contains(Action::BuyAxe));
    for _ in 0..30 {
        rig.agent.tick(&mut rig.planner, &mut rig.actor, Duration::MAX);
    }
    assert!(rig.agent.state().satisfies(Goal::StockUp) && rig.agent.rest_left(Action::BuyAxe).is_zero());
}
