//! Legs: the journeys that the bounds on travel are made of. Each is asked for only when one first needs it.
//!
//! A *place* is one of the targets that tours keep track of, and a *site* one of its candidates. Both count
//! from 0. An origin counts sites from 1, and 0 is where the agent stands. Staying put counts as free. So does
//! a veto that there may be a way round, and any other is as long as a leg can be.

use super::set::members;
use super::tour::place_of;
use super::{Outlook, Travel};
use crate::__private::structure::TOURED_TARGETS;
use core::ops::Range;

const UNASKED: u32 = u32::MAX;
const LONGEST: u32 = UNASKED - 1;

/// For each place, its first site and how many the game offers.
pub type Offers = [[u8; 2]; TOURED_TARGETS];

/// A row for each origin. It has a column for each place and, in a domain with candidates, one for each site.
pub struct Legs<'a> {
    pub lengths: &'a mut [u32],
    pub columns: usize,
    pub first_site_column: usize,
    /// If not, a way round a veto may lead through a target that has no column.
    pub covers_all_targets: bool,
}

impl Legs<'_> {
    pub fn forget(&mut self) {
        self.lengths.fill(UNASKED);
    }

    #[inline(always)]
    pub fn has_candidates(&self) -> bool {
        self.first_site_column != 0
    }

    #[inline(always)]
    fn cell(&mut self, origin: usize, column: usize) -> Option<&mut u32> {
        self.lengths.get_mut(origin.wrapping_mul(self.columns).wrapping_add(column))
    }

    #[inline(always)]
    fn site_cell(&mut self, origin: usize, site: usize) -> Option<&mut u32> {
        self.cell(origin, self.first_site_column.wrapping_add(site))
    }
}

#[inline(always)]
fn ask(origin: usize, site: usize, travel: Travel<'_>) -> Option<u32> {
    let to = site.wrapping_add(1);
    if origin == to { Some(0) } else { travel(origin, to).map(|cost| cost.min(LONGEST)) }
}

impl Outlook<'_> {
    #[inline(always)]
    pub(super) fn sites(&self, place: usize) -> Range<usize> {
        let [first, count] = self.parts.offers[place % TOURED_TARGETS].map(usize::from);
        first..first + count
    }

    /// The bit of the place that `origin` is at.
    #[inline(always)]
    pub(super) fn place_at(&self, origin: usize) -> u64 {
        let Some(site) = origin.checked_sub(1) else { return 0 };
        place_of(self.sites.locate(site).0.wrapping_add(1) as u32)
    }

    #[inline(always)]
    pub(super) fn leg_to_site(&mut self, origin: usize, site: usize, travel: Travel<'_>) -> u32 {
        let covers_all_targets = self.parts.legs.covers_all_targets;
        let Some(length) = self.parts.legs.site_cell(origin, site) else { return 0 };
        if *length == UNASKED {
            *length = match ask(origin, site, travel) {
                Some(asked) => asked,
                None if covers_all_targets => return self.vetoed_leg(origin, site, travel),
                None => 0,
            };
        }
        *length
    }

    /// It fills the origin's whole row, so that the ways round are looked for only once.
    #[cold]
    fn vetoed_leg(&mut self, origin: usize, vetoed: usize, travel: Travel<'_>) -> u32 {
        let places = self.parts.summary.places;
        let mut cut_off = self.cut_off(places, origin, travel);
        let mut round = |site| if cut_off.contains(site) { LONGEST } else { 0 };
        for place in members(places) {
            for site in self.sites(place) {
                let length = ask(origin, site, travel).unwrap_or_else(|| round(site));
                self.parts.legs.site_cell(origin, site).into_iter().for_each(|cell| *cell = length);
            }
        }
        round(vetoed)
    }

    /// To the nearest site of `place`.
    #[inline(always)]
    pub(super) fn leg(&mut self, origin: usize, place: usize, travel: Travel<'_>) -> u32 {
        match self.parts.legs.cell(origin, place) {
            Some(&mut length) if length != UNASKED => length,
            _ => self.find_leg(origin, place, travel),
        }
    }

    #[inline(never)]
    fn find_leg(&mut self, origin: usize, place: usize, travel: Travel<'_>) -> u32 {
        let least = self.sites(place).map(|site| self.leg_to_site(origin, site, travel)).min().unwrap_or(0);
        self.parts.legs.cell(origin, place).into_iter().for_each(|length| *length = least);
        least
    }

    /// Between the nearest sites of two places.
    pub(super) fn leg_between(&mut self, from: usize, to: usize, travel: Travel<'_>) -> u32 {
        self.sites(from).map(|site| self.leg(site.wrapping_add(1), to, travel)).min().unwrap_or(0)
    }

    /// From a site of `place` to the nearest one at which a plan can end.
    #[inline(always)]
    pub(super) fn last_leg(&mut self, place: usize, site: usize, travel: Travel<'_>) -> u32 {
        let ends = self.parts.summary.ends;
        if ends >> (place % TOURED_TARGETS) & 1 != 0 {
            0
        } else {
            members(ends).map(|end| self.leg(site.wrapping_add(1), end, travel)).min().unwrap_or(0)
        }
    }
}
