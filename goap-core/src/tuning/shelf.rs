//! One tuning's tables, as they lie in a planner's memory.
//!
//! Each blueprint has a section of the bytes: one that says whether it has been built, the distances, and the codes.

#![allow(missing_docs)]

use super::rebuild::{Destination, build};
use super::retuned;
use crate::__private::{Compiled, DEAD_END, Policy, Turn};
use crate::Domain;

/// An entry of [`DEAD_END`] is read as this, which no sum of other entries reaches.
const BEYOND_ANY_SUM: u64 = 1 << 48;

/// How to build the tables of some goals, and where on a shelf they go.
pub struct Blueprint {
    /// In the format of [`goap_shared::blueprint`].
    pub words: &'static [u8],
    pub first_byte: usize,
    pub distances: usize,
    /// Zero without a policy, as `turns` is.
    pub codes: usize,
    pub first_turn: usize,
    pub turns: usize,
}

impl Blueprint {
    #[inline]
    pub(super) fn of<D: Compiled>(goal: usize) -> Option<&'static Self> {
        D::BLUEPRINTS.get(usize::from(*D::GOAL_BLUEPRINTS.get(goal)?))
    }
}

/// The tables that a planner has built for a query's tuning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TunedTables<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) turns: &'a [Turn],
}

impl<'a> TunedTables<'a> {
    /// The blueprint's section after its first byte, if it has been built.
    #[inline]
    fn section(self, blueprint: &Blueprint) -> Option<&'a [u8]> {
        let (&is_built, rest) = self.bytes.get(blueprint.first_byte..)?.split_first()?;
        (is_built != 0).then_some(rest)
    }

    #[inline]
    pub(super) fn has(self, blueprint: &Blueprint) -> bool {
        self.section(blueprint).is_some()
    }

    /// From the compiler's tables where no others were built.
    #[inline]
    pub fn estimate<D: Domain>(self, goal: usize, state: D::Bits) -> u32 {
        match Blueprint::of::<D>(goal).and_then(|blueprint| self.section(blueprint)) {
            Some(distances) => D::rebuilt_estimate(goal, state, distances.as_chunks().0),
            None => D::estimate(goal, state),
        }
    }

    /// Likewise.
    #[inline(always)]
    pub fn policy<D: Domain>(self, goal: usize, state: D::Bits) -> Option<Policy<'a>> {
        let built = Blueprint::of::<D>(goal).and_then(|blueprint| Some((blueprint, self.section(blueprint)?)));
        let Some((blueprint, section)) = built else { return D::policy(goal, state) };
        let codes = section.get(blueprint.distances.wrapping_mul(4)..).filter(|_| blueprint.codes > 0)?;
        // The compiler's table numbers its entries in the same way.
        let entry = D::policy(goal, retuned::<D>(state, D::DEFAULTS))?.entry;
        Some(Policy { codes, wide: true, turns: self.turns.get(blueprint.first_turn..)?, entry })
    }
}

/// The same memory, to write to.
pub struct Shelf<'a> {
    pub bytes: &'a mut [u8],
    pub turns: &'a mut [Turn],
}

impl Shelf<'_> {
    pub fn clear<D: Compiled>(&mut self) {
        for blueprint in D::BLUEPRINTS {
            self.bytes.get_mut(blueprint.first_byte).into_iter().for_each(|is_built| *is_built = 0);
        }
    }

    /// Builds the blueprint's tables for the tuning of `state`, unless they are there.
    pub fn fill<D: Domain>(&mut self, blueprint: &Blueprint, state: D::Bits, scratch: &mut [u8]) -> Option<()> {
        let (is_built, section) = self.bytes.get_mut(blueprint.first_byte..)?.split_first_mut()?;
        if *is_built == 0 {
            let (distances, codes) = section.split_at_mut_checked(blueprint.distances.checked_mul(4)?)?;
            let destination = Destination {
                distances: distances.as_chunks_mut().0,
                codes: codes.as_chunks_mut().0.get_mut(..blueprint.codes)?,
                turns: self.turns.get_mut(blueprint.first_turn..)?.get_mut(..blueprint.turns)?,
            };
            build::<D>(blueprint.words, state, destination, scratch)?;
            *is_built = 1;
        }
        Some(())
    }
}

/// One term of a sum of rebuilt tables.
#[inline(always)]
pub fn rebuilt_entry(distances: &[[u8; 4]], entry: u32) -> u64 {
    match distances.get(entry as usize).map_or(0, |&bytes| u32::from_le_bytes(bytes)) {
        DEAD_END => BEYOND_ANY_SUM,
        distance => distance.into(),
    }
}

/// The estimate that such a sum gives.
#[inline(always)]
pub fn rebuilt_total(sum: u64) -> u32 {
    if sum >= BEYOND_ANY_SUM { DEAD_END } else { sum.min(u64::from(DEAD_END) - 1) as u32 }
}
