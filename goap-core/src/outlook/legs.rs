//! Legs: the journeys that the bounds on travel are made of. Each is asked for only when one first needs it.
//!
//! A *place* is one of the targets that tours keep track of, and a *site* one of its candidates. Both count
//! from 0. An origin counts sites from 1, and 0 is where the agent stands. A veto counts as free, so that a way
//! round it is never ruled out, and so does staying put.

use super::set::members;
use super::tour::place_of;
use super::{Outlook, Travel};
use crate::__private::structure::TOURED_TARGETS;
use core::ops::Range;

const UNASKED: u32 = u32::MAX;

/// For each place, its first site and how many the game offers.
pub type Offers = [[u8; 2]; TOURED_TARGETS];

/// A row for each origin. It has a column for each place and, in a domain with candidates, one for each site.
pub struct Legs<'a> {
    pub lengths: &'a mut [u32],
    pub columns: usize,
    pub first_site_column: usize,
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
    pub fn leg_to_site(&mut self, origin: usize, site: usize, travel: Travel<'_>) -> u32 {
        let Some(length) = self.cell(origin, self.first_site_column.wrapping_add(site)) else { return 0 };
        if *length == UNASKED {
            let to = site.wrapping_add(1);
            *length = if origin == to { 0 } else { travel(origin, to).map_or(0, |cost| cost.min(UNASKED - 1)) };
        }
        *length
    }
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
        let (sites, legs) = (self.sites(place), &mut self.parts.legs);
        let least = sites.map(|site| legs.leg_to_site(origin, site, travel)).min().unwrap_or(0);
        legs.cell(origin, place).into_iter().for_each(|length| *length = least);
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
