//! Why the planner and the agent do what they do, as data and as text.
//!
//! An [`Explainer`] answers questions about one [`Query`]. Every answer prints as readable text.
//! Nothing here allocates, and a program that does not use this module carries none of it.
//!
//! ```
//! use goap_core::{Planner, Query, explain::Explainer, goap};
//!
//! goap! {
//!     domain bakery {
//!         facts { #[sensed] flour: bool, hot: bool, bread: bool }
//!         action heat { effects: { hot = true } }
//!         action bake { requires: flour && hot, effects: { bread = true } }
//!         goal fed { wants: bread }
//!     }
//! }
//!
//! let mut planner = Planner::<bakery::Domain, 64>::new();
//! let query = Query::new(bakery::State::new(), bakery::Goal::Fed);
//! let why = Explainer::new(&mut planner, query).why_no_plan().expect("there is no plan");
//! assert!(why.to_string().contains("`bake` needs `flour`"));
//! ```

mod alternative;
mod bounds;
mod cause;
mod definition;
mod diagnose;
mod element;
mod export;
mod expression;
mod journey;
mod margin;
mod missing;
mod plain;
mod print;
mod rehearsal;
mod search;
mod shortfall;

pub use alternative::Alternative;
pub use cause::{Cause, Diagnosis, Finding};
pub use definition::{ActionDefinition, Effect, GoalDefinition};
pub use export::{dot, dot_of, mermaid, mermaid_of};
pub use expression::Expression;
pub use margin::{CostMargin, Flip};
pub use shortfall::{Lack, Shortfall};

use crate::__private::Bits;
use crate::{AnyPlanner, Domain, Hooks, Named, Plan, PlanError, Query, Storage};
use search::{Quest, Scope};

/// Answers questions about a query, with a planner's memory.
///
/// An answer may take many searches, and more nodes than the plan itself. It says so where they run
/// out. Like [`solve`](AnyPlanner::solve), it ignores the planner's budget and drops a paused search.
pub struct Explainer<'a, D: Domain, S> {
    planner: &'a mut AnyPlanner<D, S>,
    query: Query<'a, D>,
    hooks: Option<&'a mut (dyn Hooks<D> + 'a)>,
    changes: &'a [(D::Action, i32)],
}

impl<'a, D: Domain, S: Storage<D>> Explainer<'a, D, S> {
    /// An explainer of `query`, without hooks.
    pub fn new(planner: &'a mut AnyPlanner<D, S>, query: Query<'a, D>) -> Self {
        Self { planner, query, hooks: None, changes: &[] }
    }

    /// Counts the costs and vetoes of `hooks`, which must give the same answers in every search.
    #[must_use]
    pub fn with_hooks(self, hooks: &'a mut impl Hooks<D>) -> Self {
        Self { hooks: Some(hooks), ..self }
    }

    /// Supposes that each of these actions costs so much more, or less. No step costs less than zero.
    #[must_use]
    pub fn with_cost_changes(self, changes: &'a [(D::Action, i32)]) -> Self {
        Self { changes, ..self }
    }

    /// The plan that the other answers are about: the planner's, with the hooks and the changes.
    ///
    /// # Errors
    ///
    /// The [`PlanError`] that says why there is none.
    pub fn plan(&mut self) -> Result<Plan<D>, PlanError> {
        self.changes.iter().try_for_each(|&(action, _)| self.check(action))?;
        self.solve(self.query, None)
    }

    /// Refuses an action of another loaded domain.
    fn check(&self, action: D::Action) -> Result<(), PlanError> {
        (D::of(action) == self.query.domain()).then_some(()).ok_or(PlanError::OtherDomain)
    }

    fn solve(&mut self, query: Query<'a, D>, nudge: Option<(D::Action, i64)>) -> Result<Plan<D>, PlanError> {
        if !self.changes.is_empty() || nudge.is_some() {
            let (facts, actions) = query.aim.relevant(query.domain());
            let scope = Scope { facts, actions: actions.and(query.actions.members) };
            return self.search_plan(Quest { nudge, ..Quest::new(query.start, scope) });
        }
        match self.hooks.as_deref_mut() {
            Some(hooks) => self.planner.solve_in_world(&query, Some(hooks)),
            None => self.planner.solve(&query),
        }
    }

    fn added_cost(&mut self, action: D::Action) -> Option<u32> {
        self.hooks.as_mut().map_or(Some(0), |hooks| hooks.added_cost(action))
    }
}

impl<D: Domain, S> core::fmt::Debug for Explainer<'_, D, S> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Explainer").field("query", &self.query).field("changes", &self.changes).finish_non_exhaustive()
    }
}

fn change_to<D: Domain>(changes: &[(D::Action, i32)], action: usize) -> i64 {
    changes.iter().filter(|(changed, _)| changed.__index() == action).map(|&(_, by)| i64::from(by)).sum()
}
