//! Costs and lengths at their limits.

use crate::plan;
use goap_core::{ActionSet, Domain as _, PlanError, Planner, Query};

#[test]
fn a_goal_that_holds_gives_the_empty_plan() {
    with_and_without_tables!({
        facts { lit: bool }
        action light { cost: 0, effects: { lit = true } }
        goal see { wants: lit }
    } {
        assert_eq!(plan(Domain, State::new().with_lit(true), Goal::See).unwrap(), "nothing to do (cost 0)");
    });
}

#[test]
fn free_cycles_neither_hang_nor_pad_the_plan_past_its_limit() {
    with_and_without_tables!({
        facts { dial: 0..=9, #[sensed] oiled: bool, open: bool }
        action left { cost: 0, effects: { dial = (dial + 9) % 10 } }
        action right { cost: 0, effects: { dial = (dial + 1) % 10 } }
        action pull { cost: 0, requires: dial == 0 && oiled, effects: { open = true } }
        goal crack { wants: open }
    } max_steps: 3, {
        let from = |dial| plan(Domain, State::new().with_oiled(true).with_dial(dial), Goal::Crack);
        assert_eq!(from(2).unwrap(), "left, left, pull (cost 0)");
        assert_eq!(from(8).unwrap(), "right, right, pull (cost 0)");
        assert_eq!(from(5), Err(PlanError::PlanTooLong));
        assert_eq!(plan(Domain, State::new(), Goal::Crack), Err(PlanError::NoPlan));
    });
}

#[test]
fn costs_may_sum_to_the_largest_u32_and_no_more() {
    with_and_without_tables!({
        facts { stage: 0..=4, #[sensed] permit: bool }
        action one { requires: stage == 0, effects: { stage = 1 } }
        action half { cost: 2_147_483_648, requires: stage == 1, effects: { stage = 2 } }
        action rest { cost: 2_147_483_647, requires: stage == 2, effects: { stage = 3 } }
        action last { cost: 4_294_967_295, requires: stage == 3 && permit, effects: { stage = 4 } }
        goal third { wants: stage == 3 }
        goal fourth { wants: stage == 4 }
    } {
        let (at, permitted) = (|stage| State::new().with_stage(stage), State::new().with_permit(true));
        assert_eq!(plan(Domain, at(1), Goal::Third).unwrap(), "half, rest (cost 4294967295)");
        assert_eq!(plan(Domain, at(0), Goal::Third), Err(PlanError::CostOverflow));
        assert_eq!(plan(Domain, permitted.with_stage(3), Goal::Fourth).unwrap(), "last (cost 4294967295)");
        assert_eq!(plan(Domain, permitted, Goal::Fourth), Err(PlanError::CostOverflow));
        assert_eq!(plan(Domain, at(0), Goal::Fourth), Err(PlanError::NoPlan), "an overflow on the way is no plan");

        // A set of goals is searched for, even where each has an exact table.
        let either = |stage| Planner::<Domain, 8>::new().solve(&Query::cheapest_of(at(stage), [Goal::Third, Goal::Fourth]));
        assert_eq!(either(1).unwrap().cost(), u32::MAX);
        assert_eq!(either(0), Err(PlanError::CostOverflow));
    });
}

#[test]
fn a_plan_is_too_long_only_if_every_cheapest_one_is() {
    with_and_without_tables!({
        facts { height: 0..=4, #[sensed] tired: bool }
        action climb { effects: { height += 1 } }
        action leap { cost: if tired { 4 } else { 3 }, requires: height == 0, effects: { height = 3 } }
        action climb_down { effects: { height -= 1 } }
        goal top { wants: height == 4 }
    } max_steps: 3, {
        assert_eq!(plan(Domain, State::new(), Goal::Top).unwrap(), "leap, climb (cost 4)");
        assert_eq!(plan(Domain, State::new().with_height(1), Goal::Top).unwrap(), "climb, climb, climb (cost 3)");
        let tired = State::new().with_tired(true);
        assert_eq!(plan(Domain, tired, Goal::Top), Err(PlanError::PlanTooLong), "the short plan is dearer");

        let only = |actions| Planner::<Domain, 8>::new().solve(&Query::new(State::new(), Goal::Top).only(actions));
        assert_eq!(only(ActionSet::all().without(Action::Leap)), Err(PlanError::PlanTooLong));
        assert_eq!(only(ActionSet::all().without(Action::Climb)), Err(PlanError::NoPlan));
    });
}

#[test]
fn a_tie_in_the_middle_of_a_plan_goes_to_the_shorter_way() {
    with_and_without_tables!({
        enum Stop { Start, First, Second, Bridge, Meeting, End }
        facts { at: Stop }
        action amble { requires: at == Start, effects: { at = First } }
        action stroll { requires: at == First, effects: { at = Second } }
        action wade { cost: 2, requires: at == Second, effects: { at = Meeting } }
        action ride { cost: 3, requires: at == Start, effects: { at = Bridge } }
        action cross { requires: at == Bridge, effects: { at = Meeting } }
        action finish { requires: at == Meeting, effects: { at = End } }
        goal arrive { wants: at == End }
    } max_steps: 3, {
        assert_eq!(plan(Domain, State::new(), Goal::Arrive).unwrap(), "ride, cross, finish (cost 5)");
    });
}

#[test]
fn the_longest_plans_fit() {
    with_and_without_tables!({
        facts { paces: 0..=5000 }
        action pace { effects: { paces += 1 } }
        goal arrive { wants: paces == 5000 }
    } max_steps: 4096, {
        let mut planner = goap_core::HeapPlanner::<Domain>::with_nodes(Domain::NODE_BOUND.unwrap()).unwrap();
        assert_eq!(planner.plan(State::new().with_paces(904), Goal::Arrive).unwrap().actions().len(), 4096);
        assert_eq!(planner.plan(State::new().with_paces(903), Goal::Arrive), Err(PlanError::PlanTooLong));
    });
}

#[test]
fn a_forbidden_start_must_be_left_in_one_step() {
    with_and_without_tables!({
        facts { depth: 0..=5, pearl: bool }
        never { depth >= 3 }
        action rise { effects: { depth -= 1 } }
        action grab { effects: { pearl = true } }
        goal rich { wants: pearl }
    } {
        let at = |depth| State::new().with_depth(depth);
        assert_eq!(plan(Domain, at(3), Goal::Rich).unwrap(), "rise, grab (cost 2)");
        assert_eq!(plan(Domain, at(4), Goal::Rich), Err(PlanError::NoPlan));
        assert_eq!(plan(Domain, at(4).with_pearl(true), Goal::Rich).unwrap(), "nothing to do (cost 0)");
    });
}
