//! Itineraries: the least travel that makes a plan's visits in their order.
//!
//! Unlike a tour, one may come back to a place. Leave out of a plan's walk each stop that makes no visit,
//! and what remains is an itinerary that is no longer. A branch and bound finds the shortest, with tours
//! as its bounds. Where it gives up on a branch, that branch's bound stands in for it.

use super::{Ground, Tours};
use crate::memory::members;
use arrayvec::ArrayVec;

/// With more ways to go on than this, a branch is not followed.
const MOST_BRANCHES: usize = 16;

/// A moment that every plan has.
#[derive(Clone, Copy)]
pub struct Visit {
    /// It happens at one of these.
    pub places: u64,
    /// The visits that come after it. They are all listed before it.
    pub precedes: u32,
}

/// What a walk has yet to do.
#[derive(Clone, Copy)]
struct Agenda {
    visits: u32,
    /// Places to be at, in any order.
    others: u64,
}

struct Rest {
    agenda: Agenda,
    /// The places that it is sure to visit, and those at which the next stop can be.
    places: u64,
    next: u64,
    /// Whether order no longer matters.
    is_a_tour: bool,
}

pub struct Itineraries<'i, 'o, 'g, 't, 'c> {
    pub visits: &'i [Visit],
    pub tours: &'i mut Tours<'o>,
    pub ground: &'i mut Ground<'g, 't, 'c>,
    /// The length of the shortest so far, or one that is too long to matter.
    pub least: u32,
    /// One this short ends the search.
    pub enough: u32,
    pub branchings_left: u32,
}

impl Itineraries<'_, '_, '_, '_, '_> {
    /// Lowers `least` to the shortest from `origin` that makes all the visits and passes all of `places`.
    /// None is shorter than `bound`.
    pub fn search(&mut self, places: u64, origin: u32, bound: u32) {
        let all = Agenda { visits: !u32::MAX.wrapping_shl(self.visits.len() as u32), others: 0 };
        self.follow(Agenda { others: places & !self.after_stop(all, 0).places, ..all }, origin, 0, bound);
    }

    /// What is left after a stop at the one place in `here`.
    #[inline]
    fn after_stop(&self, agenda: Agenda, here: u64) -> Rest {
        let others = agenda.others & !here;
        let mut rest = Rest { agenda: Agenda { others, ..agenda }, places: others, next: others, is_a_tour: true };
        let (mut left, mut blocked) = (agenda.visits, 0);
        while let Some(index) = left.checked_ilog2()
            && let Some(visit) = self.visits.get(index as usize)
        {
            let bit = 1 << index;
            left ^= bit;
            if blocked & bit == 0 && visit.places & here != 0 {
                rest.agenda.visits ^= bit;
                continue;
            }
            rest.next |= if blocked & bit == 0 { visit.places } else { 0 };
            rest.places |= if visit.places.is_power_of_two() { visit.places } else { 0 };
            rest.is_a_tour &= visit.precedes == 0 && visit.places.is_power_of_two();
            blocked |= visit.precedes;
        }
        rest
    }

    fn follow(&mut self, agenda: Agenda, origin: u32, walked: u32, bound: u32) {
        let here = origin.checked_sub(1).map_or(0, |site| self.ground.task.sites[site].place);
        let rest = self.after_stop(agenda, here);
        let branches = (!rest.is_a_tour && self.branchings_left > 0).then(|| self.branches(&rest, origin, walked));
        let Some(mut branches) = branches.flatten() else {
            self.least = self.least.min(bound);
            return;
        };
        self.branchings_left = self.branchings_left.wrapping_sub(1);
        while let Some((best, _)) = (0..MOST_BRANCHES).zip(&branches).min_by_key(|&(_, &branch)| branch)
            && let Some((length, site)) = branches.swap_pop(best)
            && length.max(bound) < self.least
            && self.least > self.enough
        {
            let walked = walked.saturating_add(self.tours.legs.length_to_site(origin, site, self.ground));
            self.follow(rest.agenda, site.wrapping_add(1), walked, length.max(bound));
        }
    }

    /// Each next stop that could lead to a shorter itinerary, after a bound on that. `None` if they are too many.
    #[inline]
    fn branches(&mut self, rest: &Rest, origin: u32, walked: u32) -> Option<ArrayVec<(u32, u32), MOST_BRANCHES>> {
        let mut branches = ArrayVec::new();
        for place in members(rest.next) {
            let places = self.after_stop(rest.agenda, 1u64.wrapping_shl(place)).places;
            self.ground.cx.spend(rest.agenda.visits.count_ones());
            for site in self.ground.sites(place) {
                let there = walked.saturating_add(self.tours.legs.length_to_site(origin, site, self.ground));
                let length = there.saturating_add(match places {
                    0 => self.tours.legs.length_to_end(place, site, self.ground),
                    _ => self.tours.through(places, site.wrapping_add(1), self.ground),
                });
                if length < self.least {
                    branches.try_push((length, site)).ok()?;
                }
            }
        }
        Some(branches)
    }
}
