//! Tours: the least travel that visits a set of targets.
//!
//! No detour is shorter than going direct, so a plan that visits these targets, and any others on the
//! way, travels at least the shortest path through one candidate of each. For a few targets that path is
//! worked out (Held and Karp, "A Dynamic Programming Approach to Sequencing Problems", 1962). For more, a
//! spanning [tree](super::tree) bounds it.

use super::set::{for_each, members};
use super::workspace::Summary;
use super::{Outlook, Travel, Want};
use crate::__private::structure::{MOST_TOURED_EXACTLY, MOST_TOURED_SITES, TOURED_TARGETS};
use arrayvec::ArrayVec;

/// How many of the tours that a domain has a use for are remembered. They only save time, so a small program keeps
/// few, unless it may have long ones.
pub const fn remembered_tours(useful: usize) -> usize {
    match useful {
        _ if !cfg!(optimize_for_size) || useful <= 16 => useful,
        _ if useful <= 2 << USUALLY_EXACT => 16,
        _ => useful / 2,
    }
}

/// Tours are worked out through so many targets until a query is split. Longer ones have
/// too many subsets to be worth it before.
const USUALLY_EXACT: usize = 6;

/// Among more targets than this, few tours share their subsets, so only very short ones are worked out.
const FEW_PLACES: u32 = 12;
const MOST_EXACT_AMONG_MANY: usize = 3;

/// What is known of the paths through a set of targets.
#[derive(Clone, Copy)]
pub struct Paths {
    places: u64,
    /// For many targets: a bound on every path, less the toll at its first target.
    by_tree: i64,
}

impl Paths {
    pub const BLANK: Self = Self { places: 0, by_tree: 0 };
}

/// The remembered tours.
pub struct Tours<'a> {
    /// A power of two of them.
    pub paths: &'a mut [Paths],
    /// For each set of a few targets, `width` entries: the shortest path from each of their sites, lowest first.
    pub lengths: &'a mut [u32],
    pub width: usize,
    pub are_long: &'a mut bool,
}

impl Tours<'_> {
    fn forget(&mut self) {
        self.paths.iter_mut().for_each(|paths| paths.places = 0);
    }

    /// Works out longer tours for the rest of the query.
    pub fn lengthen(&mut self) {
        if !*self.are_long {
            *self.are_long = true;
            self.forget();
        }
    }

    #[inline(always)]
    fn entry(&self, places: u64) -> usize {
        super::entry_of(places, self.paths.len())
    }

    #[inline(always)]
    fn of(&self, places: u64) -> Option<&Paths> {
        self.paths.get(self.entry(places)).filter(|paths| paths.places == places)
    }

    #[inline(always)]
    fn keep(&mut self, paths: Paths) {
        self.paths.get_mut(self.entry(paths.places)).into_iter().for_each(|kept| *kept = paths);
    }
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
        let (places, known) = (self.live_places(), *self.parts.summary);
        let ends = self.find_ends(owed).unwrap_or(0);
        // Tours among more places, and to more ends, are still bounds. So a narrower survey keeps them.
        if places & !known.places == 0 && (known.ends == 0 || ends != 0 && ends & !known.ends == 0) {
            return;
        }
        *self.parts.summary = Summary { places, ends, edged: 0, ..known };
        self.parts.legs.forget();
        self.parts.tours.forget();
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

    /// The least travel from an origin through all of `places`.
    #[inline(always)]
    pub(super) fn tour(&mut self, places: u64, origin: usize, travel: Travel<'_>) -> u32 {
        match places {
            0 => 0,
            _ if self.is_worked_out(places) => self.shortest_tour(places, origin, travel),
            _ => self.tour_by_tree(places, origin, travel),
        }
    }

    /// The least travel from `origin`, which is at the one target in `first`, through the rest of `places`.
    pub(super) fn tour_onward(&mut self, places: u64, first: u64, origin: usize, travel: Travel<'_>) -> u32 {
        let rest = places & !first;
        if rest == places || self.is_worked_out(rest) {
            return self.tour(rest, origin, travel);
        }
        // Such a path spans them all, and their tree is known already.
        fitted(self.tree(places, travel).wrapping_add(self.toll(first.trailing_zeros() as usize)))
    }

    #[inline(always)]
    pub(super) fn is_worked_out(&self, places: u64) -> bool {
        let most = match self.parts.summary.places.count_ones() <= FEW_PLACES {
            _ if *self.parts.tours.are_long => MOST_TOURED_EXACTLY,
            true => USUALLY_EXACT,
            false => MOST_EXACT_AMONG_MANY,
        };
        let sites = || members(places).fold(0usize, |sum, place| sum.wrapping_add(self.sites(place).len()));
        places.count_ones() as usize <= most && (!self.parts.legs.has_candidates() || sites() <= self.parts.tours.width)
    }

    fn tour_by_tree(&mut self, places: u64, origin: usize, travel: Travel<'_>) -> u32 {
        let by_tree = self.tree(places, travel);
        let from =
            |first| self.leg(origin, first, travel).saturating_add(fitted(by_tree.wrapping_add(self.toll(first))));
        members(places).map(from).min().unwrap_or(0)
    }

    #[inline(always)]
    fn tree(&mut self, places: u64, travel: Travel<'_>) -> i64 {
        if let Some(paths) = self.parts.tours.of(places) {
            return paths.by_tree;
        }
        let by_tree = self.path_by_tree(places, travel);
        self.parts.tours.keep(Paths { places, by_tree });
        by_tree
    }

    fn shortest_tour(&mut self, places: u64, origin: usize, travel: Travel<'_>) -> u32 {
        if self.parts.tours.of(places).is_none() {
            self.find_paths(places, travel);
        }
        let entry = self.parts.tours.entry(places);
        let (mut least, mut position) = (u32::MAX, entry.wrapping_mul(self.parts.tours.width));
        for place in members(places) {
            for site in self.sites(place) {
                let rest = self.parts.tours.lengths.get(position).copied().unwrap_or(0);
                // A journey that cannot lower the least is not asked for.
                if rest < least {
                    least = least.min(self.leg_to_site(origin, site, travel).saturating_add(rest));
                }
                position = position.wrapping_add(1);
            }
        }
        least
    }

    #[inline(never)]
    fn find_paths(&mut self, places: u64, travel: Travel<'_>) {
        // Apart from the tours, since a subset may take this set's entry.
        let mut found = ArrayVec::<u32, MOST_TOURED_SITES>::new();
        for first in members(places) {
            for site in self.sites(first) {
                let _ = found.try_push(match places & !(1 << first) {
                    0 => self.last_leg(first, site, travel),
                    rest => self.shortest_tour(rest, site.wrapping_add(1), travel),
                });
            }
        }
        let tours = &mut self.parts.tours;
        tours.keep(Paths { places, by_tree: 0 });
        let start = tours.entry(places).wrapping_mul(tours.width);
        tours.lengths.iter_mut().skip(start).zip(found.as_slice()).for_each(|(length, &found)| *length = found);
    }
}
