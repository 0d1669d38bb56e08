//! Tours: the least travel that visits a set of targets.
//!
//! No detour is shorter than going direct, so a plan that visits these targets, and any others on the
//! way, travels at least the shortest path through them. For a few targets that path is worked out
//! (Held and Karp, "A Dynamic Programming Approach to Sequencing Problems", 1962). For more, a
//! spanning [tree](super::tree) bounds it. A journey is asked for only when a tour first needs it.

use super::set::{for_each, members};
use super::workspace::Summary;
use super::{Outlook, Travel, Want};
use crate::__private::structure::TOURED_TARGETS;

/// They only save time, so a small program keeps few.
pub const REMEMBERED_TOURS: usize = if cfg!(optimize_for_size) { 16 } else { 256 };

/// The most targets whose shortest path is worked out.
const MOST_EXACT: usize = 6;

/// Among more targets than this, few tours share their subsets, so only very short ones are worked out.
const FEW_PLACES: u32 = 12;
const MOST_EXACT_AMONG_MANY: usize = 3;

const UNASKED: u32 = u32::MAX;

/// For each member of a set of targets, a bound on the paths that start there and visit the rest.
#[derive(Clone, Copy)]
pub struct Paths {
    places: u64,
    /// For a few targets, lowest member first.
    lengths: [u32; MOST_EXACT],
    /// For many, less the toll at the member.
    by_tree: i64,
}

impl Paths {
    pub const BLANK: Self = Self { places: 0, lengths: [0; MOST_EXACT], by_tree: 0 };
}

/// The bit of a target that is counted from 1; none for those past the ones that tours keep track of.
pub fn place_of(target: u32) -> u64 {
    target.checked_sub(1).and_then(|place| 1u64.checked_shl(place)).unwrap_or(0)
}

fn fitted(length: i64) -> u32 {
    length.clamp(0, u32::MAX.into()) as u32
}

const _: () = assert!(TOURED_TARGETS == u64::BITS as usize);

impl Outlook<'_> {
    pub(super) fn begin_tours(&mut self, owed: Option<u32>) {
        let places = self.live_places();
        *self.parts.summary = Summary { places, ends: 0, edged: 0, ..*self.parts.summary };
        if places != 0 {
            self.parts.legs.fill(UNASKED);
            self.parts.tours.iter_mut().for_each(|paths| paths.places = 0);
            self.parts.summary.ends = self.find_ends(owed).unwrap_or(0);
        }
    }

    pub fn has_travel(&self) -> bool {
        self.parts.summary.places != 0
    }

    /// The last step of a plan meets the goal, so it raises something that the goal wants.
    fn find_ends(&self, owed: Option<u32>) -> Option<u64> {
        let place = |action| Some(self.usage(action).place).filter(|&place| place != 0);
        let places_of = |resource| {
            let mut sources = self.sources(self.stock(resource).sources).iter();
            sources.try_fold(0, |places, source| Some(places | place(source.action)?))
        };
        let mut ends = owed.map_or(Some(0), place)?;
        for want in self.wants().iter().filter(|&&want| want != Want::END) {
            ends |= places_of(want.resource)?;
        }
        for_each!(resource in self.parts.unlimited => { ends |= places_of(resource)? });
        Some(ends)
    }

    /// The least travel from target `at`, counted from 1, through all of `places`.
    #[inline(always)]
    pub(super) fn tour(&mut self, places: u64, at: usize, travel: Travel<'_>) -> u32 {
        if places == 0 { 0 } else { self.tour_of_some(places, at, travel) }
    }

    /// The least travel from the one target in `first` through the rest of `places`.
    pub(super) fn tour_onward(&mut self, places: u64, first: u64, travel: Travel<'_>) -> u32 {
        let rest = places & !first;
        if rest == places || self.is_worked_out(rest) {
            return self.tour(rest, first.trailing_zeros() as usize + 1, travel);
        }
        // Such a path spans them all, and their tree is known already.
        fitted(self.paths(places, travel).by_tree.wrapping_add(self.toll(first.trailing_zeros() as usize)))
    }

    fn tour_of_some(&mut self, places: u64, at: usize, travel: Travel<'_>) -> u32 {
        let is_exact = self.is_worked_out(places);
        let paths = self.paths(places, travel);
        let mut least = u32::MAX;
        for (position, first) in (0..u64::BITS as usize).zip(members(places)) {
            let rest = match paths.lengths.get(position) {
                Some(&length) if is_exact => length,
                _ => fitted(paths.by_tree.wrapping_add(self.toll(first))),
            };
            least = least.min(self.leg(at, first, travel).saturating_add(rest));
        }
        least
    }

    fn is_worked_out(&self, places: u64) -> bool {
        let is_among_few = self.parts.summary.places.count_ones() <= FEW_PLACES;
        places.count_ones() as usize <= if is_among_few { MOST_EXACT } else { MOST_EXACT_AMONG_MANY }
    }

    #[inline(always)]
    fn paths(&mut self, places: u64, travel: Travel<'_>) -> Paths {
        let slot = (places.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as usize % REMEMBERED_TOURS;
        if self.parts.tours[slot].places != places {
            self.parts.tours[slot] = self.find_paths(places, travel);
        }
        self.parts.tours[slot]
    }

    #[inline(never)]
    fn find_paths(&mut self, places: u64, travel: Travel<'_>) -> Paths {
        let mut paths = Paths { places, ..Paths::BLANK };
        if !self.is_worked_out(places) {
            paths.by_tree = self.path_by_tree(places, travel);
            return paths;
        }
        for (length, first) in paths.lengths.iter_mut().zip(members(places)) {
            *length = match places & !(1 << first) {
                0 => self.last_leg(first, travel),
                rest => self.tour_of_some(rest, first.wrapping_add(1), travel),
            };
        }
        paths
    }

    /// From a place to the nearest one at which a plan can end.
    #[inline(always)]
    pub(super) fn last_leg(&mut self, from: usize, travel: Travel<'_>) -> u32 {
        let ends = self.parts.summary.ends;
        if ends >> from & 1 != 0 {
            0
        } else {
            members(ends).map(|end| self.leg(from.wrapping_add(1), end, travel)).min().unwrap_or(0)
        }
    }

    /// From a target that is counted from 1 to a place. A veto counts as free, so that a way round it is
    /// never ruled out, and so does staying put.
    #[inline(always)]
    pub(super) fn leg(&mut self, from: usize, to: usize, travel: Travel<'_>) -> u32 {
        let known = self.parts.legs.get_mut(from.wrapping_mul(TOURED_TARGETS).wrapping_add(to));
        match known {
            Some(&mut length) if length != UNASKED => length,
            _ => {
                let length = if from == to.wrapping_add(1) {
                    0
                } else {
                    travel(from, to.wrapping_add(1)).map_or(0, |cost| cost.min(UNASKED - 1))
                };
                known.into_iter().for_each(|known| *known = length);
                length
            }
        }
    }
}
