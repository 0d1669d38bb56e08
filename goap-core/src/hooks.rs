//! The world's say in a search.

use crate::Domain;

/// Costs that only the game knows. `()` adds none.
///
/// Hooks can add cost or veto, never reduce, which keeps the compiler's tables valid. A search asks
/// each question at most once and keeps the answer, even across frames.
pub trait Hooks<D: Domain> {
    /// What to add to the cost of `action`, or `None` to veto it.
    fn added_cost(&mut self, action: D::Action) -> Option<u32> {
        let _ = action;
        Some(0)
    }

    /// The cost of going to `to` from the plan's last target, or from where the agent stands if
    /// `from` is `None`. Returning `None` vetoes the journey.
    ///
    /// Plans are cheapest as long as no detour costs less than going direct.
    fn travel(&mut self, from: Option<D::Target>, to: D::Target) -> Option<u32> {
        let _ = (from, to);
        Some(0)
    }
}

impl<D: Domain> Hooks<D> for () {}
