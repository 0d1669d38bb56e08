//! A query always ends, and its error names a cure that is still to be tried.

use crate::from_defaults;
use crate::harness::{EFFORT, Roads, planner, replay};
use crate::wide_field::{Domain, Goal};
use goap_core::{HeapPlanner, PlanError};

/// A search may finish the dear step that it has begun.
const OVERRUN: u32 = 100;

#[test]
fn a_limit_ends_a_search_for_a_cheapest_plan() {
    let mut planner = planner::<Domain>();
    for limit in [0, 1, 30] {
        assert_eq!(planner.solve(&from_defaults(Goal::Done).limit(limit)), Err(PlanError::LimitReached));
        assert!(planner.expansions() <= limit + OVERRUN, "{} expansions for {limit}", planner.expansions());
    }
}

#[test]
fn a_limit_under_the_effort_gives_the_best_plan_so_far() {
    let mut planner = planner::<Domain>();
    let query = from_defaults(Goal::Done);
    let first = planner.solve(&query.effort(0).limit(5_000)).unwrap();
    let limit = planner.expansions() + EFFORT;
    let plan = planner.solve(&query.effort(u32::MAX).limit(limit)).unwrap();
    assert!(planner.expansions() <= limit + OVERRUN, "{} expansions for {limit}", planner.expansions());
    assert_eq!(replay(&plan, Goal::Done, Roads(0)), Some(plan.cost()));
    assert!(plan.cost() <= first.cost());
}

#[test]
fn a_limit_that_is_not_reached_changes_nothing() {
    use crate::sensed_target::{Domain, Goal};
    let (mut planner, query) = (planner::<Domain>(), from_defaults(Goal::Constant));
    for query in [query, query.effort(EFFORT)] {
        let plan = planner.solve(&query).unwrap();
        let limit = planner.expansions() + OVERRUN;
        assert_eq!(planner.solve(&query.limit(limit)), Ok(plan));
    }
}

#[test]
fn a_search_with_an_effort_is_not_advised_to_set_one() {
    let mut planner = HeapPlanner::<Domain>::with_nodes(0).unwrap();
    let query = from_defaults(Goal::Done).effort(EFFORT);
    let error = planner.solve(&query).unwrap_err();
    assert_eq!(error, PlanError::OutOfNodes);
    for advice in [error.to_string(), PlanError::LimitReached.to_string()] {
        assert!(!advice.contains("effort"), "{advice}");
    }
}
