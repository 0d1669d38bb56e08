//! The tables as a search sees them.

use super::shelf::TunedTables;
use super::stock::{Eviction, tables};
use super::store::{MAY_HAVE_SHELVES, TableStore};
use crate::__private::Policy;
use crate::Domain;

/// The tables that hold for one query's tuning: the compiler's, or those that were rebuilt for it.
#[derive(Clone, Copy)]
pub struct Distances<'a, D: Domain> {
    /// It takes no room in a firmware that cannot have any.
    rebuilt: [Option<TunedTables<'a>>; MAY_HAVE_SHELVES as usize],
    pub domain: D,
}

impl<'a, D: Domain> Distances<'a, D> {
    #[inline(always)]
    pub const fn compiled(domain: D) -> Self {
        Self::with(domain, None)
    }

    #[inline]
    const fn with(domain: D, rebuilt: Option<TunedTables<'a>>) -> Self {
        Self { rebuilt: [rebuilt; MAY_HAVE_SHELVES as usize], domain }
    }

    #[inline]
    fn rebuilt(self) -> Option<TunedTables<'a>> {
        self.rebuilt.first().copied().flatten().filter(|_| D::Rebuilt::HAS_ROOM)
    }

    /// For `goals` under the tuning of `start`. It builds the tables that are missing, if there is room.
    #[inline(always)]
    pub fn lend(
        domain: D,
        store: &'a mut D::Rebuilt,
        goals: impl Iterator<Item = usize>,
        start: D::Bits,
        eviction: Eviction,
    ) -> Self {
        Self::with(domain, tables(domain, store, goals, start, eviction))
    }

    #[inline(always)]
    pub fn are_rebuilt(self) -> bool {
        self.rebuilt().is_some()
    }

    /// On bare metal, the planner's one copy of the code that reads the tables.
    #[cfg_attr(not(optimize_for_size), inline(always))]
    pub fn to_goal(self, goal: usize, state: D::Bits) -> u32 {
        match self.rebuilt().and_then(|tables| tables.of(self.domain, goal)) {
            Some(tables) => self.domain.rebuilt_estimate(goal, state, tables.distances()),
            None => self.domain.estimate(goal, state),
        }
    }

    /// Reads the goal's exact table, if it has one that covers `start` and its tuning.
    #[inline(always)]
    pub fn with_policy<R>(self, goal: usize, start: D::Bits, read: impl FnOnce(Policy<'_>) -> R) -> Option<R> {
        match self.rebuilt().and_then(|tables| tables.of(self.domain, goal)) {
            Some(tables) => tables.policy(self.domain, goal, start).map(read),
            None => self.domain.with_policy(goal, start, read),
        }
    }
}
