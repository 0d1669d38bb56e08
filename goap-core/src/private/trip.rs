//! How an agent stores the journey of its running step.

use super::{Array, Bits};

#[derive(Clone, Copy)]
pub struct Trip<B> {
    /// What it has covered and what is `left`, as last measured. Zero once its effects have been applied.
    pub(crate) distance: u32,
    pub(crate) left: u32,
    /// Holds what the sensed facts that journeys change are expected to be on arrival.
    pub(crate) due: B,
    pub(crate) leg: Leg,
}

impl<B> Trip<B> {
    pub(crate) fn covered(&self) -> u32 {
        self.distance.saturating_sub(self.left)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Leg {
    Walking,
    Arrived,
    /// The game makes the journey as a part of the action.
    Foreseen,
}

impl<B: Bits, const LENGTH: usize> Array<Trip<B>> for [Trip<B>; LENGTH] {
    const ZERO: Self = [Trip { distance: 0, left: 0, due: B::ZERO, leg: Leg::Walking }; LENGTH];
}
