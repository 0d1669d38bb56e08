//! A planner says what its searches did.

use crate::from_defaults;
use crate::harness::{EFFORT, planner};
use goap_core::{PlanError, SearchRoute, SearchStats, Ticket};

#[test]
fn the_stats_count_each_search_by_its_outcome() {
    use crate::sensed_prices::{Domain, Goal};
    let (mut planner, query) = (planner::<Domain>(), from_defaults(Goal::Done));
    let queries = [query, query.effort(EFFORT), query.limit(1), query.only(goap_core::ActionSet::empty())];
    let mut expansions = 0;
    let answers = queries.map(|query| {
        let answer = planner.solve(&query).map(drop);
        expansions += planner.expansions();
        answer
    });
    assert_eq!(answers, [Ok(()), Ok(()), Err(PlanError::LimitReached), Err(PlanError::NoPlan)]);
    let stats = planner.stats();
    assert_eq!((stats.plans, stats.limit_reached, stats.no_plan, stats.out_of_nodes), (2, 1, 1, 0));
    assert_eq!((stats.expansions, stats.waits), (expansions, 0));

    planner.reset_stats();
    assert_eq!(planner.stats(), SearchStats::default());
}

#[test]
fn the_stats_count_each_wait_for_a_later_frame() {
    use crate::sensed_prices::{Domain, Goal};
    let (mut planner, query) = (planner::<Domain>(), from_defaults(Goal::Done));
    let (mut ticket, mut waits) = (Ticket::new(), 0);
    planner.refill(5);
    while planner.advance(&query, &mut (), &mut ticket).is_pending() {
        waits += 1;
        planner.refill(5);
    }
    assert!(waits > 0);
    assert_eq!((planner.stats().plans, planner.stats().waits), (1, waits));
}

#[test]
fn the_route_is_that_of_the_latest_search() {
    use goap_examples::camp::{Action, Domain, Goal};
    let (mut planner, query) = (planner::<Domain>(), from_defaults(Goal::StockUp));
    planner.solve(&query.only(goap_core::ActionSet::all().without(Action::BuyAxe))).unwrap();
    assert_eq!(planner.route(), SearchRoute::Tables);
    planner.solve(&query).unwrap();
    assert_eq!(planner.route(), SearchRoute::Walk);
}

#[test]
fn a_first_plan_for_a_hard_query_is_a_guess() {
    use crate::wide_field::{Domain, Goal};
    let mut planner = planner::<Domain>();
    planner.solve(&from_defaults(Goal::Done).effort(0)).unwrap();
    assert_eq!(planner.route(), SearchRoute::Dive);
}
