//! What a planner has done.

use crate::PlanError;

/// A planner's searches by outcome, and what they took, since it was made or [reset](crate::AnyPlanner::reset_stats).
/// The counts wrap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct SearchStats {
    /// The searches that found a plan.
    pub plans: u32,
    /// Those that ended in [`PlanError::NoPlan`].
    pub no_plan: u32,
    /// Those that ended in [`PlanError::OutOfNodes`].
    pub out_of_nodes: u32,
    /// Those that ended in [`PlanError::CostOverflow`].
    pub cost_overflow: u32,
    /// Those that ended in [`PlanError::PlanTooLong`].
    pub plan_too_long: u32,
    /// Those that ended in [`PlanError::LimitReached`].
    pub limit_reached: u32,
    /// The expansions of all searches, those that were dropped before their end included.
    pub expansions: u32,
    /// How often a caller or an agent was told to come back in a later frame.
    pub waits: u32,
}

/// The same, in a form that takes a small core few instructions to keep.
pub struct Tally {
    /// Plans, and then each error.
    outcomes: [u32; 6],
    pub expansions: u32,
    pub waits: u32,
}

impl Tally {
    pub const ZERO: Self = Self { outcomes: [0; 6], expansions: 0, waits: 0 };

    #[inline(always)]
    pub fn count(&mut self, answer: Result<(), PlanError>) {
        let outcome = answer.map_or_else(|error| error as usize + 1, |()| 0);
        self.outcomes.get_mut(outcome).into_iter().for_each(|count| *count = count.wrapping_add(1));
    }

    #[inline(always)]
    pub fn spend(&mut self, expansions: u32) {
        self.expansions = self.expansions.wrapping_add(expansions);
    }

    pub fn read(&self) -> SearchStats {
        let [plans, no_plan, out_of_nodes, cost_overflow, plan_too_long, limit_reached] = self.outcomes;
        let Self { expansions, waits, .. } = *self;
        SearchStats { plans, no_plan, out_of_nodes, cost_overflow, plan_too_long, limit_reached, expansions, waits }
    }
}
