//! How far an agent has yet to go, for the calls on it that cannot see the world.
//!
//! A step that ends on its way gets the effects of the distance that it has covered, so the agent asks how far is left.

use goap_core::{Actor, Domain, Waypoint};

/// The way to the next step's target when it was last measured. A target that has gone since leaves it as it was.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Odometer {
    pub left: u32,
}

impl<D: Domain> Actor<D> for Odometer {
    fn travel_between(&mut self, from: Option<Waypoint<D>>, _: Waypoint<D>) -> Option<u32> {
        Some(if from.is_none() { self.left } else { 0 })
    }
}
