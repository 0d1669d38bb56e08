//! How far an action's cost can move before the planner chooses otherwise.
//!
//! Each plan's cost is linear in the change, so the changes under which one plan stays cheapest form
//! an interval, whose ends bisection finds.

use super::search::{Quest, Scope};
use super::{ActionDefinition, Explainer, change_to};
use crate::__private::Bits;
use crate::{ActionSet, Domain, Named, Plan, PlanError, Storage};
use core::fmt;

/// What a rise and a cut in one action's cost do to the choice of plan.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CostMargin<D: Domain> {
    action: D::Action,
    rise: Flip<D>,
    cut: Flip<D>,
}

impl<D: Domain> CostMargin<D> {
    /// The action.
    pub fn action(&self) -> D::Action {
        self.action
    }

    /// What happens as every use of it gets dearer.
    pub fn rise(&self) -> &Flip<D> {
        &self.rise
    }

    /// What happens as every use of it gets cheaper, for as long as none costs less than zero.
    pub fn cut(&self) -> &Flip<D> {
        &self.cut
    }
}

/// Where the chosen plan stops being a cheapest one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flip<D: Domain> {
    /// It stays a cheapest plan, however far the cost moves.
    Never,
    /// Another plan becomes strictly cheaper. One unit earlier, the two may tie.
    #[non_exhaustive]
    At {
        /// The least change that does it.
        by: u32,
        /// The plan that then wins, at its cost then; `None` if it has more than `max_steps` steps.
        plan: Option<Plan<D>>,
    },
    /// The searches ran out of nodes or reached the query's limit, or the plan itself is not proved to be a cheapest one.
    OutOfNodes,
}

/// The plan under test, and the way in which one of its costs moves.
struct Trial<D: Domain> {
    action: D::Action,
    cost: u32,
    uses: u32,
    direction: i64,
}

impl<D: Domain, S: Storage<D>> Explainer<'_, D, S> {
    /// How far the cost of `action` can rise, and fall, before another plan is cheaper.
    ///
    /// # Errors
    ///
    /// The [`PlanError`] that says why there is no plan to begin with.
    pub fn cost_margin(&mut self, action: D::Action) -> Result<CostMargin<D>, PlanError> {
        self.check(action)?;
        let plan = self.plan()?;
        if plan.lower_bound() < plan.cost() {
            return Ok(CostMargin { action, rise: Flip::OutOfNodes, cut: Flip::OutOfNodes });
        }
        let uses = plan.actions().iter().filter(|&&step| step == action).count() as u32;
        let trial = |direction| Trial { action, cost: plan.cost(), uses, direction };
        Ok(CostMargin { action, rise: self.rise(&trial(1)), cut: self.cut(&trial(-1), &plan) })
    }

    fn rise(&mut self, trial: &Trial<D>) -> Flip<D> {
        let without = self.query.only(ActionSet::all().without(trial.action));
        if trial.uses == 0 || trial.uses == 1 && self.solve(without, None) == Err(PlanError::NoPlan) {
            return Flip::Never;
        }
        // One past what this plan can bear, where a rival that still fits a `u32` wins.
        self.first_flip(trial, ((u32::MAX - trial.cost) / trial.uses).saturating_add(1))
    }

    fn cut(&mut self, trial: &Trial<D>, plan: &Plan<D>) -> Flip<D> {
        let (action, index) = (trial.action, trial.action.__index());
        let may_help = self.journeys().is_some() || self.query.aim.relevant(self.query.domain()).1.contains(index);
        if trial.cost == 0 || !may_help || self.never_starts(action) {
            return Flip::Never;
        }
        let added = i64::from(self.added_cost(action).unwrap_or(0)) + change_to::<D>(self.changes, index);
        let least = self.least_cost(action, plan).map_or(0, |least| i64::from(least) + added);
        self.first_flip(trial, least.clamp(0, u32::MAX.into()) as u32)
    }

    /// The least that `action` costs where it can be taken; `None` if it can be taken nowhere.
    /// If the states are too many, it goes by those that the search saw and those of the plan.
    fn least_cost(&mut self, action: D::Action, plan: &Plan<D>) -> Option<u32> {
        let (domain, start, cost) = (self.query.domain(), self.query.start, ActionDefinition::<D>::of(action).cost());
        if cost.reads().is_zero() {
            return cost.evaluate(&start).try_into().ok();
        }
        // No search sees the states in which steps arrive.
        if self.journeys().is_some_and(|journeys| !journeys.writes().and(cost.reads()).is_zero()) {
            return Some(cost.least().clamp(0, u32::MAX.into()) as u32);
        }
        let mut least = None;
        let mut visit = |state| {
            least = least.into_iter().chain(domain.outcome(action.__index(), state).map(|(_, cost)| cost)).min()
        };
        self.replay(plan, |_, state| {
            visit(state);
            true
        });
        let end = self.search_state(Quest::new(start, Scope::around_action(Bits::ZERO, action)), &mut |state| {
            visit(state);
            false
        });
        least.or(matches!(end, Err(PlanError::OutOfNodes | PlanError::LimitReached)).then_some(u32::MAX))
    }

    /// The least change, up to `limit`, under which another plan is cheaper.
    fn first_flip(&mut self, trial: &Trial<D>, limit: u32) -> Flip<D> {
        let (mut stays, mut found) = (0, self.try_change(trial, limit));
        let mut beyond = limit;
        // Doubling from below keeps the searches small, and may succeed where the one at the limit did not.
        while !matches!(found, Flip::Never) && beyond - stays > 1 {
            let change = stays + (stays + 1).min((beyond - stays) / 2);
            match self.try_change(trial, change) {
                Flip::Never => stays = change,
                flip => (beyond, found) = (change, flip),
            }
        }
        found
    }

    fn try_change(&mut self, trial: &Trial<D>, by: u32) -> Flip<D> {
        let change = trial.direction * i64::from(by);
        match self.solve(self.query, Some((trial.action, change))) {
            Ok(plan) if i64::from(plan.cost()) >= i64::from(trial.cost) + change * i64::from(trial.uses) => Flip::Never,
            Err(PlanError::OutOfNodes | PlanError::LimitReached) => Flip::OutOfNodes,
            // No plan fits any more, so none has taken this one's place.
            Err(PlanError::CostOverflow) => Flip::Never,
            rival => Flip::At { by, plan: rival.ok() },
        }
    }
}

impl<D: Domain> Flip<D> {
    fn describe(&self, f: &mut fmt::Formatter<'_>, noun: &str) -> fmt::Result {
        match self {
            Self::Never => write!(f, "no {noun} changes the plan"),
            Self::At { by, plan: Some(plan) } => write!(f, "a {noun} of {by} gives {plan}"),
            Self::At { by, plan: None } => {
                write!(f, "a {noun} of {by} favours a plan with more than `max_steps` steps")
            }
            Self::OutOfNodes => write!(f, "it is not proved what {noun} changes the plan"),
        }
    }
}

impl<D: Domain> fmt::Display for CostMargin<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`: ", self.action)?;
        self.rise.describe(f, "rise")?;
        f.write_str("; ")?;
        self.cut.describe(f, "cut")
    }
}
