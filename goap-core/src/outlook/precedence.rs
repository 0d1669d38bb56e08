//! Precedence: which of the visits that every plan makes must come before which.
//!
//! These are ordered landmarks (Hoffmann, Porteous and Sebastia, "Ordered Landmarks in Planning", JAIR
//! 2004). A visit is the moment at which a plan has made so much more of a resource. If the runs that
//! this takes need more of an input than is there, the moment at which that much is made comes earlier.

use super::group::Group;
use super::live::Scope;
use super::needs::Needs;
use crate::task::{Goal, batches};
use crate::travel::Visit;
use arrayvec::ArrayVec;

/// Visits and shortfalls past these are left out, which only weakens the order.
const MOST_VISITS: usize = 24;
const MOST_SHORTFALLS: usize = 16;

pub type Visits = ArrayVec<Visit, MOST_VISITS>;

#[derive(Clone, Copy)]
struct Shortfall {
    resource: u32,
    amount: u32,
    precedes: u32,
}

#[derive(Default)]
struct Landmarks {
    visits: Visits,
    shortfalls: ArrayVec<Shortfall, MOST_SHORTFALLS>,
}

impl Landmarks {
    /// Lists a visit, and returns those that its inputs must be ready for.
    #[inline]
    fn visit(&mut self, places: u64, precedes: u32) -> u32 {
        let bit = 1u32.wrapping_shl(self.visits.len() as u32);
        if places != 0 && self.visits.try_push(Visit { places, precedes }).is_ok() { bit } else { precedes }
    }

    #[inline]
    fn need(&mut self, resource: u32, required: u64, level: u32, precedes: u32) {
        let amount = u32::try_from(required).unwrap_or(u32::MAX).saturating_sub(level);
        if amount == 0 {
            return;
        }
        match self.shortfalls.iter_mut().find(|same| (same.resource, same.amount) == (resource, amount)) {
            Some(same) => same.precedes |= precedes,
            None => _ = self.shortfalls.try_push(Shortfall { resource, amount, precedes }),
        }
    }

    /// Products come before what they are made from.
    #[inline]
    fn next(&mut self) -> Option<Shortfall> {
        let first =
            (0..MOST_SHORTFALLS).zip(self.shortfalls.as_slice()).min_by_key(|(_, shortfall)| shortfall.resource)?.0;
        self.shortfalls.swap_pop(first)
    }
}

/// The visits of the plans that [`Needs::find`] is about.
pub fn find_visits(scope: Scope<'_>, needs: &Needs<'_>, goal: &Goal, state: &[u64], taken: &[u32]) -> Visits {
    let (Scope { task, live }, mut landmarks) = (scope, Landmarks::default());
    for want in task.wants.span(goal.wants) {
        landmarks.need(want.resource, want.level.into(), live.level(want.resource, state), 0);
    }
    for usage in taken.iter().map(|&operator| &live.usages[operator]) {
        let precedes = landmarks.visit(usage.place, 0);
        for need in task.inputs.span(usage.needs) {
            landmarks.need(need.resource, need.needs.into(), need.gauge.level(state), precedes);
        }
    }
    while let Some(Shortfall { resource, amount, precedes }) = landmarks.next() {
        let (group, places) = usable_sources(scope, needs, resource, state);
        let precedes = landmarks.visit(places, precedes);
        group.for_common_inputs(task, resource, amount, batches(amount, group.most_yield), |input, drawn, peak| {
            landmarks.need(input, drawn.max(peak.into()), live.level(input, state), precedes);
        });
    }
    landmarks.visits
}

/// Those that a plan can still use, and their places; none if one has no place.
#[inline]
fn usable_sources(Scope { task, live }: Scope<'_>, needs: &Needs<'_>, resource: u32, state: &[u64]) -> (Group, u64) {
    let (mut group, mut places) = (Group::new(), Some(0));
    for source in live.sources_of(resource) {
        let (usage, claim) = (&live.usages[source.operator], needs.claims[source.operator]);
        if (!claim.is_banned || claim.taken > 0) && live.runs_left(task, source, state) > 0 {
            group.compare(usage.needs, source.most, !usage.borrows);
            places = places.filter(|_| usage.place != 0).map(|places| places | usage.place);
        }
    }
    (group, places.unwrap_or(0))
}
