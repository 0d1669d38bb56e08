//! What the compiler's tables, or those that were rebuilt for a tuning, tell a search.

use super::narrow::narrow;
use crate::__private::{Bits, DEAD_END};
use crate::query::Aim;
use crate::tuning::{Distances, Eviction};
use crate::{Domain, Query};

/// Narrowing costs about as much as this many expansions, so shorter searches go without.
const NARROW_AFTER: u32 = 12;

/// The pattern databases. Their bounds are consistent, and know nothing of hooks.
pub struct Tables<'a, D: Domain> {
    pub aim: &'a Aim<'a, D>,
    pub distances: Distances<'a, D>,
    pub start: D::Bits,
    pub actions: &'a mut D::ActionBits,
    pub trust: Trust,
    pub may_narrow: bool,
}

/// How much of what the compiler worked out for the goal still holds for a search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trust {
    All,
    /// The plan must take an action that the goal may have no use for.
    Distances,
    /// Some costs are below the compiled ones.
    DeadEnds,
}

impl Trust {
    /// As much of a table's distance as holds.
    #[inline(always)]
    pub fn of(self, distance: u32) -> u32 {
        if self == Self::DeadEnds && distance != DEAD_END { 0 } else { distance }
    }
}

impl<'a, D: Domain> Distances<'a, D> {
    #[inline(always)]
    pub(super) fn of(query: &Query<'_, D>, store: &'a mut D::Rebuilt, eviction: Eviction) -> Self {
        Self::lend(query.domain(), store, query.aim.goals().ones(), query.start, eviction)
    }

    /// A lower bound on the cost from `state` to the nearest of the goals, or [`DEAD_END`].
    #[inline(always)]
    pub fn to(self, aim: &Aim<'_, D>, state: D::Bits) -> u32 {
        match *aim {
            Aim::One(goal) => self.to_goal(goal, state),
            Aim::Cheapest(goals) => self.to_nearest(goals, state),
            Aim::Conditions(_) => 0,
        }
    }

    #[cfg_attr(not(optimize_for_size), inline(never))]
    fn to_nearest(self, goals: D::GoalBits, state: D::Bits) -> u32 {
        goals.ones().fold(DEAD_END, |least, goal| least.min(self.to_goal(goal, state)))
    }
}

impl<D: Domain> Tables<'_, D> {
    #[inline(always)]
    pub fn bound(&self, state: D::Bits) -> u32 {
        self.trust.of(self.distances.to(self.aim, state))
    }

    /// The actions to try in the search's expansion number `expansions`. `None` if it is proved that there is no plan.
    #[inline(always)]
    pub fn actions(&mut self, expansions: u32) -> Option<D::ActionBits> {
        let domain = self.distances.domain;
        if expansions == NARROW_AFTER && self.may_narrow && domain.has_links() {
            *self.actions = narrow(domain, self.start, *self.aim, *self.actions)?;
        }
        Some(*self.actions)
    }
}
