//! Giving a planner tables for the game's tunings ahead of time.

use super::{AnyPlanner, Storage};
use crate::tuning::restock;
use crate::{Domain, Tuning};
use alloc::collections::TryReserveError;

impl<D: Domain, S: Storage<D> + ?Sized> AnyPlanner<D, S> {
    /// Builds the distance tables for each of `tunings` now, and drops those for others. It needs the `alloc` feature.
    ///
    /// A planner does this by itself in its first query for a goal under a tuning, for up to four tunings at a time.
    /// Call this to take that work out of a frame, to make room for more tunings, or to give room on the heap to a
    /// [`Planner`](crate::Planner) whose tables do not fit inside it. A paused search starts afresh.
    ///
    /// # Errors
    ///
    /// If there is no memory for the tables. The planner then keeps those that it had.
    pub fn rebuild_tables(&mut self, tunings: impl IntoIterator<Item = Tuning<D>>) -> Result<(), TryReserveError> {
        let mut tunings = tunings.into_iter().peekable();
        let domain = tunings.peek().map_or(self.domain, |first| first.domain);
        if !D::MAY_REBUILD || self.__serve(domain).is_err() || !domain.rebuilds() {
            return Ok(());
        }
        self.budget.drop_paused();
        restock(domain, &mut self.rebuilt, tunings.filter(|tuning| tuning.domain == domain))
    }
}
