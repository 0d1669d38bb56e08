//! Tours: the least travel that visits a set of places.
//!
//! No detour is shorter than going direct, so a plan that visits these places, and any others on the
//! way, travels at least the shortest path through one site of each. For a few places that path is
//! worked out (Held and Karp, "A Dynamic Programming Approach to Sequencing Problems", 1962). For more, a
//! spanning [tree](super::tree) bounds it.

use super::legs::{Ground, Legs, LegsRoom};
use super::tree::{Trees, TreesRoom};
use crate::memory::{Blank, Length, Shape, Table, cache_entry, members, records};
use crate::task::{Task, fitted};
use arrayvec::ArrayVec;
use goap_shared::structure::{MOST_TOURED_EXACTLY, MOST_TOURED_SITES};

/// What a build for size keeps of short tours.
const FEW_TOURS: usize = 16;

/// How many of the tours that a domain has a use for are remembered. They only save time, so a small program keeps
/// few, unless it may have long ones.
pub const fn remembered_tours(useful: usize) -> usize {
    match useful {
        _ if !cfg!(optimize_for_size) || useful <= FEW_TOURS => useful,
        _ if useful <= 2 << USUALLY_EXACT => FEW_TOURS,
        _ => useful / 2,
    }
}

/// Tours are worked out through so many places until a query is split. Longer ones have
/// too many subsets to be worth it before.
const USUALLY_EXACT: u32 = 6;

/// Among more places than this, few tours share their subsets, so only very short ones are worked out.
const FEW_PLACES: u32 = 12;
const MOST_EXACT_AMONG_MANY: u32 = 3;

records! {
    /// What is known of the paths through a set of places.
    struct Paths {
        places: u64,
        /// For many places: a bound on every path, less the toll at its first place.
        by_tree: i64,
        /// The count of restarts under which it holds.
        era: u64,
    }

    struct Settings {
        era: u64,
        most_exact: u32,
        are_long: bool,
    }
}

/// The remembered tours, and what they are made from.
pub struct Tours<'a> {
    pub legs: Legs<'a>,
    trees: Trees<'a>,
    settings: &'a mut Settings,
    /// A power of two of them.
    paths: Table<'a, Paths>,
    /// For each set of a few places, `width` entries: the shortest path from each of their sites, lowest first.
    lengths: Table<'a, u32>,
    width: u32,
}

#[derive(Clone, Copy)]
pub struct ToursRoom<S: Shape> {
    legs: LegsRoom<S>,
    trees: TreesRoom<S>,
    settings: Settings,
    paths: <S::Tours as Length>::Of<Paths>,
    lengths: <S::Tours as Length>::Of<<S::TourWidth as Length>::Of<u32>>,
}

impl<S: Shape> Blank for ToursRoom<S> {
    const BLANK: Self = Self {
        legs: Blank::BLANK,
        trees: Blank::BLANK,
        settings: Blank::BLANK,
        paths: Blank::BLANK,
        lengths: Blank::BLANK,
    };
}

impl<S: Shape> ToursRoom<S> {
    pub fn open(&mut self) -> Tours<'_> {
        Tours {
            legs: self.legs.open(),
            trees: self.trees.open(),
            settings: &mut self.settings,
            paths: Table::new(self.paths.as_mut()),
            lengths: Table::new(S::TourWidth::flatten(self.lengths.as_mut())),
            width: S::TourWidth::COUNT as u32,
        }
    }
}

#[cfg(feature = "alloc")]
const _: () = {
    use crate::memory::hired::{HiredRoom, Lengths, Rows, Tenant, rows};

    #[derive(Clone)]
    pub struct Hired {
        legs: <Legs<'static> as Tenant>::Room,
        trees: <Trees<'static> as Tenant>::Room,
        settings: Settings,
        paths: Rows<Paths>,
        lengths: Rows<u32>,
        width: u32,
    }

    impl Tenant for Tours<'static> {
        type Room = Hired;
    }

    impl HiredRoom for Hired {
        type View<'a> = Tours<'a>;

        fn new(lengths: Lengths<'_>) -> Option<Self> {
            let (tours, width) = (lengths("Tours")?, lengths("TourWidth")?);
            Some(Self {
                legs: HiredRoom::new(lengths)?,
                trees: HiredRoom::new(lengths)?,
                settings: Blank::BLANK,
                paths: rows(tours)?,
                lengths: rows(tours.checked_mul(width)?)?,
                width: width as u32,
            })
        }

        fn open(&mut self) -> Tours<'_> {
            Tours {
                legs: self.legs.open(),
                trees: self.trees.open(),
                settings: &mut self.settings,
                paths: Table::new(&mut self.paths),
                lengths: Table::new(&mut self.lengths),
                width: self.width,
            }
        }
    }
};

impl Tours<'_> {
    /// For a new task.
    pub fn forget(&mut self) {
        (self.legs.chart.places, self.settings.are_long) = (0, false);
    }

    /// Readies them for plans that keep to `places`, and end at one of `ends` if there are any.
    pub fn cover(&mut self, task: &Task<'_>, places: u64, ends: u64) {
        let known = *self.legs.chart;
        // Tours among more places, and to more ends, are still bounds. So a narrower survey keeps them.
        if places == 0 || places & !known.places == 0 && (known.ends == 0 || ends != 0 && ends & !known.ends == 0) {
            return;
        }
        self.legs.restart(task, places, ends);
        self.trees.restart();
        self.restart_paths();
    }

    fn restart_paths(&mut self) {
        self.settings.era = self.settings.era.wrapping_add(1);
        self.settings.most_exact = match self.legs.chart.places.count_ones() <= FEW_PLACES {
            _ if self.settings.are_long => MOST_TOURED_EXACTLY as u32,
            true => USUALLY_EXACT,
            false => MOST_EXACT_AMONG_MANY,
        };
    }

    /// Works out longer tours from now on.
    pub fn lengthen(&mut self) {
        if !core::mem::replace(&mut self.settings.are_long, true) {
            self.restart_paths();
        }
    }

    #[inline]
    pub fn has_travel(&self) -> bool {
        self.legs.chart.places != 0
    }

    #[inline]
    fn entry(&self, places: u64) -> u32 {
        cache_entry(places, self.paths.all().len())
    }

    #[inline]
    fn known(&self, places: u64) -> Option<&Paths> {
        Some(&self.paths[self.entry(places)]).filter(|paths| paths.places == places && paths.era == self.settings.era)
    }

    fn keep(&mut self, places: u64, by_tree: i64) {
        let entry = self.entry(places);
        self.paths[entry] = Paths { places, by_tree, era: self.settings.era };
    }

    /// The least travel from an origin through all of `places`.
    #[inline]
    pub fn through(&mut self, places: u64, origin: u32, ground: &mut Ground<'_, '_, '_>) -> u32 {
        if places == 0 {
            return 0;
        }
        ground.cx.spend(places.count_ones());
        if self.is_worked_out(places, ground) {
            self.shortest(places, origin, ground)
        } else {
            self.by_tree(places, origin, ground)
        }
    }

    /// The least travel from `origin`, which is at the one place in `first`, through the rest of `places`.
    pub fn onward(&mut self, places: u64, first: u64, origin: u32, ground: &mut Ground<'_, '_, '_>) -> u32 {
        let rest = places & !first;
        if rest == places || self.is_worked_out(rest, ground) {
            return self.through(rest, origin, ground);
        }
        // Such a path spans them all, and their tree is known already.
        fitted(self.tree(places, ground).wrapping_add(self.trees.toll(first.trailing_zeros())))
    }

    #[inline]
    pub fn is_worked_out(&self, places: u64, ground: &Ground<'_, '_, '_>) -> bool {
        let sites = || members(places).fold(0usize, |sum, place| sum.wrapping_add(ground.sites(place).len()));
        places.count_ones() <= self.settings.most_exact
            && (!self.legs.has_candidates() || sites() <= self.width as usize)
    }

    fn by_tree(&mut self, places: u64, origin: u32, ground: &mut Ground<'_, '_, '_>) -> u32 {
        let by_tree = self.tree(places, ground);
        let from = |first| {
            self.legs
                .length_to_place(origin, first, ground)
                .saturating_add(fitted(by_tree.wrapping_add(self.trees.toll(first))))
        };
        members(places).map(from).min().unwrap_or(0)
    }

    #[inline]
    fn tree(&mut self, places: u64, ground: &mut Ground<'_, '_, '_>) -> i64 {
        if let Some(paths) = self.known(places) {
            return paths.by_tree;
        }
        let by_tree = self.trees.path(places, &mut self.legs, ground);
        self.keep(places, by_tree);
        by_tree
    }

    fn shortest(&mut self, places: u64, origin: u32, ground: &mut Ground<'_, '_, '_>) -> u32 {
        if self.known(places).is_none() {
            self.find_paths(places, ground);
        }
        let (mut least, mut position) = (u32::MAX, self.entry(places).wrapping_mul(self.width));
        for place in members(places) {
            for site in ground.sites(place) {
                let rest = self.lengths[position];
                // A journey that cannot lower the least is not asked for.
                if rest < least {
                    least = least.min(self.legs.length_to_site(origin, site, ground).saturating_add(rest));
                }
                position = position.wrapping_add(1);
            }
        }
        least
    }

    fn find_paths(&mut self, places: u64, ground: &mut Ground<'_, '_, '_>) {
        // Apart from the tours, since a subset may take this set's entry.
        let mut found = ArrayVec::<u32, MOST_TOURED_SITES>::new();
        for first in members(places) {
            for site in ground.sites(first) {
                let _ = found.try_push(match places & !1u64.wrapping_shl(first) {
                    0 => self.legs.length_to_end(first, site, ground),
                    rest => self.shortest(rest, site.wrapping_add(1), ground),
                });
            }
        }
        self.keep(places, 0);
        let start = self.entry(places).wrapping_mul(self.width);
        (start..u32::MAX).zip(&found).for_each(|(position, &length)| self.lengths[position] = length);
    }
}
