//! The order in which each pass of a search takes its nodes.

use super::pool::Pool;
use crate::Domain;

/// Room for `max_steps` under the cost in a key.
const STEP_BITS: u32 = 13;

const _: () = assert!(goap_shared::limits::MAX_STEPS < 1 << STEP_BITS);

/// One run of A* from the start. Those after the first mostly tell one error from another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pass {
    Cheapest,
    /// The nodes ran out. Most were dearer than the plan and never expanded, so under a ceiling the rest may fit.
    Capped,
    /// The first plan had too many steps: look for one as cheap, in order of cost and then steps.
    Shortest,
    /// No plan fits a `u32`: ignore costs, to learn whether there is any.
    Any,
}

/// How a pass ranks its nodes.
#[derive(Clone, Copy)]
pub struct Order {
    pub pass: Pass,
    /// The bound at the start, from which the open list counts.
    pub least_cost: u32,
}

impl Order {
    /// A node's depth, in the one pass where that counts.
    #[inline(always)]
    pub fn steps<D: Domain>(self, pool: &Pool<'_, D>, index: u32) -> u32 {
        if self.pass == Pass::Shortest { pool.depth(index) } else { 0 }
    }

    #[inline(always)]
    pub fn is_shorter<D: Domain>(self, steps: u32, pool: &Pool<'_, D>, than: u32) -> bool {
        self.pass == Pass::Shortest && steps < pool.depth(than)
    }

    #[cfg_attr(not(optimize_for_size), inline(always))]
    pub fn key(self, total_cost: u64, steps: u32) -> u64 {
        let excess = total_cost.wrapping_sub(self.least_cost.into());
        match self.pass {
            Pass::Cheapest | Pass::Capped => excess,
            Pass::Shortest => excess << STEP_BITS | u64::from(steps),
            Pass::Any => 0,
        }
    }
}
