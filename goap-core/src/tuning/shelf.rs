//! One tuning's tables, as they lie in a planner's memory.
//!
//! Each blueprint has a section of the bytes: one that says whether it has been built, the distances, and the codes.

#![allow(missing_docs)]

use super::rebuild::{Destination, build};
use super::retuned;
use crate::__private::{DEAD_END, Policy, Turn};
use crate::Domain;

/// An entry of [`DEAD_END`] is read as this, which no sum of other entries reaches.
const BEYOND_ANY_SUM: u64 = 1 << 48;

/// How to build the tables of some goals, and where on a shelf they go.
pub struct Blueprint {
    /// In the format of [`goap_shared::blueprint`].
    pub words: &'static [u8],
    pub section: Section,
}

/// A blueprint's part of a shelf.
#[derive(Clone, Copy)]
pub struct Section {
    pub first_byte: usize,
    pub distances: usize,
    /// Zero without a policy, as `turns` is.
    pub codes: usize,
    pub first_turn: usize,
    pub turns: usize,
}

/// The tables that a planner has built for a query's tuning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TunedTables<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) turns: &'a [Turn],
}

impl<'a> TunedTables<'a> {
    /// Those of `goal`, if they have been built.
    #[inline]
    pub(super) fn of(self, domain: impl Domain, goal: usize) -> Option<GoalTables<'a>> {
        let section = domain.section(goal)?;
        let (&is_built, bytes) = self.bytes.get(section.first_byte..)?.split_first()?;
        (is_built != 0).then_some(GoalTables { section, bytes, turns: self.turns })
    }
}

pub(super) struct GoalTables<'a> {
    section: Section,
    /// From the section's second byte on.
    bytes: &'a [u8],
    turns: &'a [Turn],
}

impl<'a> GoalTables<'a> {
    #[inline(always)]
    pub fn distances(&self) -> &'a [[u8; 4]] {
        self.bytes.as_chunks().0
    }

    #[inline(always)]
    pub fn policy<D: Domain>(&self, domain: D, goal: usize, state: D::Bits) -> Option<Policy<'a>> {
        let section = self.section;
        let codes = self.bytes.get(section.distances.wrapping_mul(4)..).filter(|_| section.codes > 0)?;
        // The compiler's table numbers its entries in the same way.
        let entry = domain.with_policy(goal, retuned(domain, state, domain.defaults()), |compiled| compiled.entry)?;
        Some(Policy { codes, wide: true, turns: self.turns.get(section.first_turn..)?, entry })
    }
}

/// The same memory, to write to.
pub struct Shelf<'a> {
    pub bytes: &'a mut [u8],
    pub turns: &'a mut [Turn],
}

impl Shelf<'_> {
    pub fn clear<D: Domain>(&mut self, domain: D) {
        for section in (0..domain.goals().len()).filter_map(|goal| domain.section(goal)) {
            self.bytes.get_mut(section.first_byte).into_iter().for_each(|is_built| *is_built = 0);
        }
    }

    /// Builds the goal's tables for the tuning of `state`, unless they are there.
    pub fn fill<D: Domain>(&mut self, domain: D, goal: usize, state: D::Bits, scratch: &mut [u8]) -> Option<()> {
        let section = domain.section(goal)?;
        let (is_built, bytes) = self.bytes.get_mut(section.first_byte..)?.split_first_mut()?;
        if *is_built == 0 {
            let (distances, codes) = bytes.split_at_mut_checked(section.distances.checked_mul(4)?)?;
            let destination = Destination {
                distances: distances.as_chunks_mut().0,
                codes: codes.as_chunks_mut().0.get_mut(..section.codes)?,
                turns: self.turns.get_mut(section.first_turn..)?.get_mut(..section.turns)?,
            };
            domain.with_blueprint(goal, |words| build(domain, words, state, destination, scratch))??;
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
