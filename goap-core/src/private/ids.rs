//! How an agent stores the game's numbers for candidates.
//!
//! They need no alignment, so that the empty arrays of a domain without candidates leave no trace in a struct.

use super::Array;

/// An `Option<u64>`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Id(Option<[u8; 8]>);

impl Id {
    #[inline]
    pub(crate) fn new(id: Option<u64>) -> Self {
        Self(id.map(u64::to_le_bytes))
    }

    #[inline]
    pub(crate) fn get(self) -> Option<u64> {
        self.0.map(u64::from_le_bytes)
    }
}

impl<const LENGTH: usize> Array<Id> for [Id; LENGTH] {
    const ZERO: Self = [Id(None); LENGTH];
}

/// The candidate of a running step.
#[derive(Clone, Copy)]
pub struct Choice {
    pub(crate) id: Id,
    pub(crate) target: u8,
    /// The actor offers candidates that it then refuses, so one that looks better is no reason to let go of this.
    pub(crate) is_final: bool,
}

impl<const LENGTH: usize> Array<Choice> for [Choice; LENGTH] {
    const ZERO: Self = [Choice { id: Id(None), target: 0, is_final: false }; LENGTH];
}
