//! Legs: the journeys that the bounds on travel are made of. Each is asked for only when one first needs it.
//!
//! Staying put counts as free. So does a veto that there may be a way round, and any other is as long as a leg can be.

use super::reach::cut_off;
use crate::memory::{members, records, room};
use crate::task::{Context, Task};
use core::ops::Range;

const UNASKED: u32 = u32::MAX;
const LONGEST: u32 = UNASKED - 1;

/// The work of asking for a journey.
const WORK_PER_LEG: u32 = 2;

/// The task, and the way to its hooks.
pub struct Ground<'g, 't, 'c> {
    pub task: &'g Task<'t>,
    pub cx: &'g mut Context<'c>,
}

impl Ground<'_, '_, '_> {
    #[inline]
    pub fn sites(&self, place: u32) -> Range<u32> {
        self.task.places[place].sites.numbers()
    }

    fn ask(&mut self, origin: u32, site: u32) -> Option<u32> {
        let to = site.wrapping_add(1);
        self.cx.spend(WORK_PER_LEG);
        if origin == to { Some(0) } else { self.task.least_fare(origin, to, self.cx).map(|cost| cost.min(LONGEST)) }
    }
}

records! {
    pub struct Chart {
        /// The places of the operators that plans may take, and those at which a plan can end; none if that is unknown.
        pub places: u64,
        pub ends: u64,
        columns: u32,
        /// Zero where each place is one site, and so has one column.
        first_site_column: u32,
    }
}

room! {
    pub struct Legs in LegsRoom {
        values {
            pub chart: Chart,
        }
        tables {
            /// A row for each origin, with a column for each place and for each site.
            lengths: [u32; Legs],
        }
    }
}

impl Legs<'_> {
    pub fn restart(&mut self, task: &Task<'_>, places: u64, ends: u64) {
        let (tracked, sites) = (task.places.count(), task.sites.count());
        let first_site_column = if sites == tracked { 0 } else { tracked };
        let columns = first_site_column.wrapping_add(sites);
        *self.chart = Chart { places, ends, columns, first_site_column };
        self.lengths.first_mut(columns.wrapping_mul(sites.wrapping_add(1))).fill(UNASKED);
    }

    #[inline]
    pub fn has_candidates(&self) -> bool {
        self.chart.first_site_column != 0
    }

    #[inline]
    fn cell(&self, origin: u32, column: u32) -> u32 {
        origin.wrapping_mul(self.chart.columns).wrapping_add(column)
    }

    #[inline]
    fn site_cell(&self, origin: u32, site: u32) -> u32 {
        self.cell(origin, self.chart.first_site_column.wrapping_add(site))
    }

    #[inline]
    pub fn length_to_site(&mut self, origin: u32, site: u32, ground: &mut Ground<'_, '_, '_>) -> u32 {
        match self.lengths[self.site_cell(origin, site)] {
            UNASKED => self.find_to_site(origin, site, ground),
            length => length,
        }
    }

    /// A veto fills the origin's whole row, so that the ways round are looked for only once.
    #[cold]
    fn find_to_site(&mut self, origin: u32, site: u32, ground: &mut Ground<'_, '_, '_>) -> u32 {
        let cell = self.site_cell(origin, site);
        if let Some(length) = ground.ask(origin, site) {
            self.lengths[cell] = length;
            return length;
        }
        let cut_off = cut_off(ground.task, self.chart.places, origin, ground.cx);
        let round = |site| if cut_off.contains(site) { LONGEST } else { 0 };
        for place in members(self.chart.places) {
            for site in ground.sites(place) {
                let cell = self.site_cell(origin, site);
                self.lengths[cell] = ground.ask(origin, site).unwrap_or_else(|| round(site));
            }
        }
        round(site)
    }

    /// To the nearest site of `place`.
    #[inline]
    pub fn length_to_place(&mut self, origin: u32, place: u32, ground: &mut Ground<'_, '_, '_>) -> u32 {
        match self.lengths[self.cell(origin, place)] {
            UNASKED => self.find_to_place(origin, place, ground),
            length => length,
        }
    }

    #[cold]
    fn find_to_place(&mut self, origin: u32, place: u32, ground: &mut Ground<'_, '_, '_>) -> u32 {
        let least = ground.sites(place).map(|site| self.length_to_site(origin, site, ground)).min().unwrap_or(0);
        let cell = self.cell(origin, place);
        self.lengths[cell] = least;
        least
    }

    /// Between the nearest sites of two places.
    pub fn between(&mut self, from: u32, to: u32, ground: &mut Ground<'_, '_, '_>) -> u32 {
        ground.sites(from).map(|site| self.length_to_place(site.wrapping_add(1), to, ground)).min().unwrap_or(0)
    }

    /// From a site of `place` to the nearest one at which a plan can end.
    #[inline]
    pub fn length_to_end(&mut self, place: u32, site: u32, ground: &mut Ground<'_, '_, '_>) -> u32 {
        let ends = self.chart.ends;
        if ends.wrapping_shr(place) & 1 != 0 {
            return 0;
        }
        members(ends).map(|end| self.length_to_place(site.wrapping_add(1), end, ground)).min().unwrap_or(0)
    }
}
