//! The world's say in a search.

use crate::{Domain, Site};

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
    /// In a domain with a `travel` block it is the `distance` there. Plans are cheapest as long as no detour costs less than going direct.
    fn travel(&mut self, from: Option<D::Target>, to: D::Target) -> Option<u32> {
        let _ = (from, to);
        Some(0)
    }

    /// How many instances the game offers of a target that is declared with `#[candidates(N)]`. The search
    /// chooses among the first `N`, and 0 vetoes the target.
    fn candidates(&mut self, target: D::Target) -> usize {
        let _ = target;
        1
    }

    /// Like [`travel`](Self::travel), between instances and with the routes that are [open](Site::is_open). Implement one of the two.
    fn travel_between(&mut self, from: Option<Site<D>>, to: Site<D>) -> Option<u32> {
        self.travel(from.map(Site::target), to.target())
    }
}

impl<D: Domain> Hooks<D> for () {}
