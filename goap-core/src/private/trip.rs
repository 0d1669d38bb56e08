//! How an agent stores the journey of its running step.

use super::{Array, Bits};

#[derive(Clone, Copy)]
pub struct Trip<B> {
    /// Zero once its effects have been applied.
    pub(crate) distance: u32,
    /// Holds what the sensed facts that journeys change are expected to be on arrival.
    pub(crate) due: B,
    pub(crate) leg: Leg,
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
    const ZERO: Self = [Trip { distance: 0, due: B::ZERO, leg: Leg::Walking }; LENGTH];
}
