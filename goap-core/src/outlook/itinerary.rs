//! Itineraries: the least travel that makes a plan's [visits](super::precedence) in their order.
//!
//! Unlike a tour, one may come back to a place. Leave out of a plan's walk each stop that makes no visit,
//! and what remains is an itinerary that is no longer. A branch and bound finds the shortest, with tours
//! as its bounds. Where it gives up on a branch, that branch's bound stands in for it.

use super::precedence::Visit;
use super::set::members;
use super::{Outlook, Travel};
use arrayvec::ArrayVec;

/// With more ways to go on than this, a branch is not followed.
const MOST_BRANCHES: usize = 16;

/// What a walk has yet to do.
#[derive(Clone, Copy)]
pub struct Agenda {
    visits: u32,
    /// Places to be at, in any order.
    others: u64,
}

pub struct Itineraries<'a, 'b> {
    pub visits: &'a [Visit],
    pub travel: Travel<'b>,
    /// The length of the shortest so far, or one that is too long to matter.
    pub least: u32,
    /// One this short ends the search.
    pub enough: u32,
    pub branchings_left: u32,
}

impl Itineraries<'_, '_> {
    /// All the visits, and any more of `places`.
    pub fn agenda(&self, places: u64) -> Agenda {
        let all = Agenda { visits: !u32::MAX.wrapping_shl(self.visits.len() as u32), others: 0 };
        Agenda { others: places & !self.after_stop(all, 0).places, ..all }
    }

    /// What is left after a stop at the one place in `here`.
    #[inline(always)]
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
}

struct Rest {
    agenda: Agenda,
    /// The places that it is sure to visit, and those at which the next stop can be.
    places: u64,
    next: u64,
    /// Whether order no longer matters.
    is_a_tour: bool,
}

impl Outlook<'_> {
    /// Lowers `walks.least` to the shortest that goes on from `origin` after `walked`, and is at least `bound` in all.
    pub(super) fn follow(
        &mut self,
        walks: &mut Itineraries<'_, '_>,
        agenda: Agenda,
        origin: usize,
        walked: u32,
        bound: u32,
    ) {
        let rest = walks.after_stop(agenda, self.place_at(origin));
        let branches =
            (!rest.is_a_tour && walks.branchings_left > 0).then(|| self.branches(walks, &rest, origin, walked));
        let Some(mut branches) = branches.flatten() else {
            walks.least = walks.least.min(bound);
            return;
        };
        walks.branchings_left = walks.branchings_left.wrapping_sub(1);
        while let Some((best, _)) = (0..MOST_BRANCHES).zip(&branches).min_by_key(|&(_, &branch)| branch)
            && let Some((length, site)) = branches.swap_pop(best)
            && length.max(bound) < walks.least
            && walks.least > walks.enough
        {
            let walked = walked.saturating_add(self.leg_to_site(origin, site.into(), walks.travel));
            self.follow(walks, rest.agenda, usize::from(site).wrapping_add(1), walked, length.max(bound));
        }
    }

    /// Each next stop that could lead to a shorter itinerary, after a bound on that. `None` if they are too many.
    #[inline(always)]
    fn branches(
        &mut self,
        walks: &mut Itineraries<'_, '_>,
        rest: &Rest,
        origin: usize,
        walked: u32,
    ) -> Option<ArrayVec<(u32, u8), MOST_BRANCHES>> {
        let mut branches = ArrayVec::new();
        for place in members(rest.next) {
            let places = walks.after_stop(rest.agenda, 1 << place).places;
            for site in self.sites(place) {
                let there = walked.saturating_add(self.leg_to_site(origin, site, walks.travel));
                let length = there.saturating_add(match places {
                    0 => self.last_leg(place, site, walks.travel),
                    _ => self.tour(places, site.wrapping_add(1), walks.travel),
                });
                if length < walks.least {
                    branches.try_push((length, site as u8)).ok()?;
                }
            }
        }
        Some(branches)
    }
}
