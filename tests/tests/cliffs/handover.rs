//! A search for a cheapest plan that stalls on the tables asks whether its task knows more.

use crate::harness::planner;
use crate::{chores, dials, from_defaults};
use goap_core::{Domain, SearchRoute, Ticket};
use std::task::Poll;

/// The cost, the route and the expansions, which must be the same when the search is spread over frames.
fn outcome<D: Domain>(goal: D::Goal) -> (u32, SearchRoute, u32) {
    let (mut planner, query) = (planner::<D>(), from_defaults(goal));
    let plan = planner.solve(&query).unwrap();
    let (route, expansions) = (planner.route(), planner.expansions());
    for budget in [64, 1_000] {
        let mut ticket = Ticket::new();
        let mut frames = (0..1_000).map(|_| {
            planner.refill(budget);
            planner.advance(&query, &mut (), &mut ticket)
        });
        assert_eq!(frames.find(Poll::is_ready), Some(Poll::Ready(Ok(plan.clone()))));
        assert_eq!((planner.route(), planner.expansions()), (route, expansions));
    }
    (plan.cost(), route, expansions)
}

#[test]
fn a_task_with_a_better_bound_takes_over() {
    let (cost, route, expansions) = outcome::<chores::Domain>(chores::Goal::Done);
    assert_eq!((cost, route), (24, SearchRoute::Outlook));
    assert!(expansions < 2_500, "{expansions} expansions");
}

#[test]
fn the_tables_go_on_where_they_were_if_it_has_none() {
    let (cost, route, expansions) = outcome::<dials::Domain>(dials::Goal::Done);
    assert_eq!((cost, route), (28, SearchRoute::Tables));
    assert!((5_000..10_000).contains(&expansions), "{expansions} expansions of 10,000 states");
}
