//! One visit to the planner.

use super::allowance::Allowance;
use crate::journeys::Journeys;
use crate::query::Aim;
use crate::{ActionSet, AnyPlanner, Domain, Hooks, Plan, PlanError, Query, Storage, Ticket};
use core::task::Poll;

/// All that a search needs, but for its aim.
pub(super) struct Errand<'a, D: Domain> {
    pub start: D::Bits,
    pub usable: ActionSet<D>,
    pub allowance: Allowance,
    /// By how much the default limit has grown, or `None` if no search is long enough to need one.
    pub growth: Option<u32>,
    /// The priority of what it is for, by which it may pass other searches.
    pub urgency: i32,
    pub hooks: &'a mut dyn Hooks<D>,
    pub ticket: &'a mut Ticket,
    pub plan: &'a mut Plan<D>,
}

impl<D: Domain> Errand<'_, D> {
    /// Runs the search as far as the budget goes.
    #[inline(always)]
    pub fn run(self, planner: &mut AnyPlanner<D, impl Storage<D> + ?Sized>, aim: Aim<'_, D>) -> Answer {
        let query = Query::aimed(self.usable.domain, self.start, aim).only(self.usable).lenient(self.urgency);
        let progress = if D::LEAN_AGENTS {
            // Without distances, it would plan journeys that it cannot make.
            let hooks = Journeys::of(query.domain()).map(|_| self.hooks);
            Poll::Ready(planner.solve_into(&query, hooks, self.plan))
        } else {
            let query = self.allowance.effort().map_or(query, |expansions| query.effort(expansions));
            let query =
                query.limit(self.allowance.limit(self.growth.unwrap_or(u32::MAX))).thrifty(self.allowance.effort == 0);
            planner.advance_into(&query, self.hooks, self.ticket, self.plan)
        };
        match progress {
            Poll::Pending => Answer::Pending,
            Poll::Ready(Ok(())) => Answer::Found { is_partial: false },
            Poll::Ready(Err(error)) => Answer::Failed(error),
        }
    }
}

/// What came of asking the planner.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Answer {
    /// The search waits for more budget.
    Pending,
    Found {
        is_partial: bool,
    },
    Failed(PlanError),
    /// The order's number may go further or less far than was asked.
    AskAgain,
    /// The order's conditions hold, and no plan takes its number further.
    NoFurther,
}
