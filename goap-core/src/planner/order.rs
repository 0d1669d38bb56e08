//! The order in which each pass of a search takes its nodes.

use super::pool::Pool;
use crate::__private::Bits;
use crate::Domain;
use crate::query::Aim;

/// Room for `max_steps` under the cost in a key.
const STEP_BITS: u32 = 13;

/// The later passes run only to tell one error from another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pass {
    Cheapest,
    /// The first plan had too many steps: look for one as cheap, in order of cost and then steps.
    Shortest,
    /// No plan fits a `u32`: ignore costs, to learn whether there is any.
    Any,
}

/// How a pass ranks its nodes.
#[derive(Clone, Copy)]
pub struct Order {
    pub pass: Pass,
    pub least_cost: u32,
}

impl Order {
    /// A node's depth, in the one pass where that counts.
    #[inline(always)]
    pub fn steps<B: Bits>(self, pool: &Pool<'_, B>, index: u32) -> u32 {
        if self.pass == Pass::Shortest { pool.depth(index) } else { 0 }
    }

    #[inline(always)]
    pub fn is_shorter<B: Bits>(self, steps: u32, pool: &Pool<'_, B>, than: u32) -> bool {
        self.pass == Pass::Shortest && steps < pool.depth(than)
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn key(self, total_cost: u64, steps: u32) -> u64 {
        let excess = total_cost.wrapping_sub(self.least_cost.into());
        match self.pass {
            Pass::Cheapest => excess,
            Pass::Shortest => excess << STEP_BITS | u64::from(steps),
            Pass::Any => 0,
        }
    }

    #[inline(always)]
    pub fn key_of<D: Domain>(self, pool: &Pool<'_, D::Bits>, aim: &Aim<'_, D>, index: u32) -> u64 {
        let node = pool.get(index);
        self.key(u64::from(node.cost) + u64::from(aim.estimate(node.state)), self.steps(pool, index))
    }
}
