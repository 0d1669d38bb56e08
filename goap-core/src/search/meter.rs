//! What a search has spent.
//!
//! An effort and a limit count *expansions*: one for each state whose successors are tried, and more where that
//! is dear. A frame's budget is *charged* by the time that things take, so it pays for making the task too.

use crate::memory::records;
use crate::task::Context;

/// The work that counts as one expansion. It is about what one takes in a game with travel and some dozens of recipes.
pub const WORK_PER_EXPANSION: u32 = 768;

/// Tracing is about one part in so many of making a task.
const TRACING_SHARE: u32 = 4;

/// The work that a search may spend on tracing its task, if the whole set-up is to be charged about this much.
pub fn tracing_for(charge: u32) -> u32 {
    charge.saturating_mul(WORK_PER_EXPANSION / TRACING_SHARE)
}

records! {
    pub struct Meter {
        pub expansions: u32,
        pub charged: u32,
    }
}

impl Meter {
    /// Reads the work since the last time, as one expansion or as many as have `each` of work.
    pub fn count(&mut self, cx: &mut Context<'_>, each: u32) {
        let expansions = cx.work.checked_div(each).unwrap_or(0).max(1);
        self.expansions = self.expansions.saturating_add(expansions);
        self.charged =
            self.charged.saturating_add((core::mem::take(&mut cx.work) / WORK_PER_EXPANSION).max(expansions));
    }

    /// Reads it as no expansion, since an effort should not go further in a small domain than in a large one.
    pub fn count_set_up(&mut self, cx: &mut Context<'_>) {
        self.charged = self.charged.saturating_add(core::mem::take(&mut cx.work) / WORK_PER_EXPANSION);
    }
}
