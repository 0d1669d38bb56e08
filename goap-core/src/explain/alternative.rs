//! Why this plan, and not one that uses a given action.

use super::Explainer;
use super::search::{Quest, Scope};
use crate::{Domain, Named, Plan, PlanError, Storage};
use core::fmt;

/// The chosen plan, beside the cheapest one that takes a given action.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alternative<D: Domain> {
    action: D::Action,
    chosen: Plan<D>,
    best: Result<Plan<D>, PlanError>,
    is_needless: bool,
}

impl<D: Domain> Alternative<D> {
    /// The plan that the planner chooses.
    pub fn chosen(&self) -> &Plan<D> {
        &self.chosen
    }

    /// The cheapest plan that takes the action at least once. With an [`effort`](crate::Query::effort) it is the best
    /// that was found, and its [`lower_bound`](Plan::lower_bound) tells whether it is proved.
    ///
    /// # Errors
    ///
    /// [`PlanError::NoPlan`] if it is proved that none does, or what else stopped the search.
    pub fn best(&self) -> Result<&Plan<D>, PlanError> {
        self.best.as_ref().map_err(|&error| error)
    }

    /// How much more that plan costs than the chosen one.
    pub fn extra_cost(&self) -> Option<u32> {
        Some(self.best().ok()?.cost().saturating_sub(self.chosen.cost()))
    }

    /// Whether that plan would reach the goal with the action left out.
    pub fn is_needless(&self) -> bool {
        self.is_needless
    }
}

impl<D: Domain, S: Storage<D>> Explainer<'_, D, S> {
    /// Compares the plan with the cheapest one that takes `action`.
    ///
    /// # Errors
    ///
    /// The [`PlanError`] that says why there is no plan to compare with.
    pub fn why_not(&mut self, action: D::Action) -> Result<Alternative<D>, PlanError> {
        self.check(action)?;
        let chosen = self.plan()?;
        let best = if chosen.actions().contains(&action) { Ok(chosen.clone()) } else { self.plan_through(action) };
        let is_needless = best.as_ref().is_ok_and(|plan| {
            let end = self.replay(plan, |step, _| step != action);
            end.is_some_and(|end| self.query.aim.is_met(self.query.domain(), end))
        });
        Ok(Alternative { action, chosen, best, is_needless })
    }

    fn plan_through(&mut self, action: D::Action) -> Result<Plan<D>, PlanError> {
        if self.never_starts(action) {
            return Err(PlanError::NoPlan);
        }
        let scope = Scope::around_action(self.query.aim.relevant(self.query.domain()).0, action);
        self.search_plan(Quest { through: Some(action.__index()), ..Quest::new(self.query.start, scope) })
    }
}

impl<D: Domain> fmt::Display for Alternative<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { action, chosen, .. } = self;
        match (&self.best, self.extra_cost()) {
            (Ok(_), _) if chosen.actions().contains(action) => return write!(f, "the plan uses `{action}`: {chosen}"),
            // Only a plan that is not proved to be the cheapest can be undercut.
            (Ok(best), _) if best.cost() < chosen.cost() => {
                write!(f, "a plan with `{action}` costs {} less: {best}", chosen.cost() - best.cost())?;
            }
            (Ok(best), Some(0)) => write!(f, "a plan with `{action}` costs the same: {best}")?,
            (Ok(found), Some(extra)) if found.lower_bound() < found.cost() => {
                write!(f, "a plan with `{action}` costs {extra} more, though there may be a cheaper one: {found}")?;
            }
            (Ok(best), extra) => write!(f, "the best plan with `{action}` costs {} more: {best}", extra.unwrap_or(0))?,
            (Err(PlanError::NoPlan), _) => write!(f, "no plan can use `{action}`")?,
            (Err(error), _) => write!(f, "no plan with `{action}` was found, because {error}")?,
        }
        if self.is_needless {
            write!(f, "\nthat plan works as well with `{action}` left out")?;
        }
        write!(f, "\nthe chosen plan: {chosen}")
    }
}
