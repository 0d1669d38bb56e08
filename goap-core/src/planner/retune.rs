//! Giving a planner tables for the game's tunings.

use super::{AnyPlanner, Storage};
use crate::__private::TableStore;
use crate::tuning::restock;
use crate::{Domain, Tuning};
use alloc::collections::TryReserveError;

impl<D: Domain, S: Storage<D> + ?Sized> AnyPlanner<D, S> {
    /// Builds the distance tables again for each of `tunings`, so that a query under one of them is about as fast as if
    /// its values were compiled in. It needs the `alloc` feature.
    ///
    /// Plans are cheapest with or without this call, though a tie may fall another way. Name every tuning in use:
    /// the planner keeps the tables that it has for those, and drops the others. A paused search starts afresh.
    ///
    /// # Errors
    ///
    /// If there is no memory for the tables. The planner then does without any.
    pub fn rebuild_tables(&mut self, tunings: impl IntoIterator<Item = Tuning<D>>) -> Result<(), TryReserveError> {
        let Some(store) = self.rebuilt.all_mut() else { return Ok(()) };
        self.budget.drop_paused();
        restock(store, tunings.into_iter())
    }
}
