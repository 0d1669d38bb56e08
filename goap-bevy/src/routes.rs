//! Which doors are open, for a game that measures a way.

use goap_core::{Domain, Waypoint};

/// The `#[opens_routes]` facts at some point of a plan, for [`with_routed_distance`](crate::GoapPlugin::with_routed_distance).
#[derive(Clone, Copy, Debug)]
pub struct Routes<D: Domain>(Option<Waypoint<D>>);

impl<D: Domain> Routes<D> {
    pub(crate) const ALL_OPEN: Self = Self(None);

    pub(crate) fn on_the_way_to(waypoint: Waypoint<D>) -> Self {
        Self(Some(waypoint))
    }

    /// Whether `fact`, which must be marked `#[opens_routes]`, holds.
    pub fn is_open(self, fact: D::Fact) -> bool {
        self.0.is_none_or(|waypoint| waypoint.is_open(fact))
    }
}
