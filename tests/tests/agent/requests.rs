//! Goals that the game chooses.

use crate::rig::{Rig, TICK, assert_has};
use goap_core::Event::*;
use goap_core::{ActionSet, GoalEnd, PlanError, Standing, goap};
use town::{Action, Goal, State, Target};

goap! {
    domain town {
        facts { full: bool, paid: bool, #[sensed] keen: bool }
        targets { inn, market }
        action dine { at: inn, effects: { full = true } }
        action sell { at: market, effects: { paid = true } }
        action beg { cost: 20, effects: { full = true } }
        goal fed { priority: 9, wants: full }
        goal rich { priority: 1, when: keen, wants: paid }
    }
}

fn walker(to_inn: u32, to_market: u32) -> Rig<town::Domain> {
    let mut rig = Rig::new(State::new());
    rig.actor.travel.extend([(Target::Inn, Some(to_inn)), (Target::Market, Some(to_market))]);
    rig.actor.distance = 5;
    rig.agent.request([Goal::Fed, Goal::Rich]);
    rig
}

#[test]
fn the_cheapest_requested_goal_wins_whatever_its_priority_and_when() {
    let mut rig = walker(5, 3);
    rig.run(1);
    assert_eq!((rig.agent.goal(), rig.agent.plan_cost()), (Some(Goal::Rich), 4));
    assert_eq!(rig.agent.standing(Goal::Fed), Standing::NotCheaper);
}

#[test]
fn the_choice_changes_as_the_agent_moves_but_not_on_a_tie() {
    let mut rig = walker(5, 3);
    rig.run(1);
    rig.actor.travel.insert(Target::Inn, Some(3));
    rig.agent.reconsider();
    assert!(rig.run(1).is_empty());
    rig.actor.travel.insert(Target::Inn, Some(2));
    rig.agent.reconsider();
    assert_has(&rig.run(1), GoalEnded(Goal::Rich, GoalEnd::Undercut));
    assert_eq!(rig.plan(), [Action::Dine]);
}

#[test]
fn repeating_a_request_costs_no_search_and_a_met_one_leaves_the_agent_idle() {
    let mut rig = walker(5, 3);
    for _ in 0..5 {
        rig.agent.request([Goal::Rich, Goal::Fed]);
        rig.run(1);
    }
    assert_eq!(rig.run(9), [GoalEnded(Goal::Rich, GoalEnd::Met)]);
    assert_eq!((rig.planner.searches(), rig.agent.requested().unwrap().count()), (1, 0));
    assert_eq!(rig.agent.standing(Goal::Fed), Standing::NotRequested);
    rig.agent.choose_by_priority();
    assert_eq!(rig.run(1)[0], GoalStarted(Goal::Fed));
}

#[test]
fn a_finished_goal_can_be_asked_for_again() {
    let mut rig = walker(0, 0);
    for _ in 0..3 {
        rig.agent.state_mut().set_paid(false);
        rig.agent.request([Goal::Rich]);
        assert_eq!(rig.run(6).last(), Some(&GoalEnded(Goal::Rich, GoalEnd::Met)));
    }
    assert_eq!(rig.entered(), [Action::Sell; 3]);
}

#[test]
fn goals_that_hold_are_passed_over_unless_all_do() {
    let mut rig = walker(0, 9);
    rig.agent.state_mut().set_full(true);
    assert_eq!(rig.run(1)[0], GoalStarted(Goal::Rich));
    rig.agent.request([Goal::Fed]);
    let events =
        [GoalEnded(Goal::Rich, GoalEnd::Withdrawn), GoalStarted(Goal::Fed), GoalEnded(Goal::Fed, GoalEnd::Met)];
    assert_eq!(rig.run(3)[1..], events);
}

#[test]
fn a_request_without_a_plan_stands_until_there_is_one() {
    let mut rig = walker(0, 0);
    rig.actor.travel.insert(Target::Market, None);
    rig.agent.request([Goal::Rich]);
    assert_eq!(rig.run(8), [SearchFailed(Goal::Rich, PlanError::NoPlan)]);
    rig.actor.travel.clear();
    rig.agent.reconsider();
    assert_eq!(rig.run(1)[0], GoalStarted(Goal::Rich));
}

#[test]
fn each_requested_goal_keeps_to_its_own_actions() {
    let cases = [(9, Action::Sell), (30, Action::Beg)];
    for (interval, (to_market, expected)) in
        [None, Some(TICK)].into_iter().flat_map(|interval| cases.map(|case| (interval, case)))
    {
        let mut rig = walker(0, to_market);
        rig.agent.set_interval(interval);
        rig.actor.limits.insert(Goal::Fed, ActionSet::all().without(Action::Dine));
        rig.run(20);
        assert_eq!((rig.entered(), rig.actor.count("claim")), (vec![expected], 1));
    }
}

#[test]
fn a_request_that_holds_is_met_on_the_tick_after_another_goal() {
    let mut rig = walker(5, 3);
    rig.run(5);
    rig.agent.state_mut().set_full(true);
    rig.agent.request([Goal::Fed]);
    assert_eq!(rig.run(1), [GoalEnded(Goal::Rich, GoalEnd::Met)]);
    assert_eq!(rig.run(1), [GoalStarted(Goal::Fed), GoalEnded(Goal::Fed, GoalEnd::Met)]);
}
