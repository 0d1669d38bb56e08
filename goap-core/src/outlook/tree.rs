//! A bound on the paths through many targets: their minimum spanning tree, under tolls.
//!
//! A path is a spanning tree in which each target but its two ends has two edges. So a toll on each
//! edge at a target raises every path by a known sum, which can be taken off again. Tolls that push
//! the tree toward being a path raise the bound (Held and Karp, "The Traveling-Salesman Problem and
//! Minimum Spanning Trees", 1970). Any tolls are sound, so they are tuned once for each query.

use super::set::members;
use super::{Outlook, Travel};
use crate::__private::structure::TOURED_TARGETS;
use arrayvec::ArrayVec;

const PLACE_BITS: u32 = TOURED_TARGETS.ilog2();

const TUNING_ROUNDS: i64 = 12;

/// The first round moves a toll by the mean edge over this.
const FIRST_STEP_DIVISOR: i64 = 4;

/// Tolls stay within this of zero, so that no sum of them overflows.
const MOST_TOLL: i64 = 1 << 30;

pub type Tolls = [i32; TOURED_TARGETS];

impl Outlook<'_> {
    #[inline(always)]
    pub(super) fn toll(&self, place: usize) -> i64 {
        self.parts.tolls[place % TOURED_TARGETS].into()
    }

    /// With the toll at its first target added, a bound on any path through `places`.
    pub(super) fn path_by_tree(&mut self, places: u64, travel: Travel<'_>) -> i64 {
        let is_first = self.parts.summary.edged == 0;
        self.learn_edges(places, travel);
        if is_first {
            self.tune_tolls(places);
        }
        let (mut tolls, mut last) = (0i64, i64::MAX);
        for place in members(places) {
            tolls = tolls.wrapping_add(self.toll(place));
            for site in self.sites(place) {
                last = last.min(self.toll(place) + i64::from(self.last_leg(place, site, travel)));
            }
        }
        self.spanning_tree(places, |_, _| ()).wrapping_sub(tolls.wrapping_mul(2)).wrapping_add(last)
    }

    /// Raises the tolls at targets with more than two edges, and lowers them at leaves, by ever less.
    fn tune_tolls(&mut self, places: u64) {
        *self.parts.tolls = [0; TOURED_TARGETS];
        let mean_edge = self.spanning_tree(places, |_, _| ()) / i64::from(places.count_ones().max(1));
        for round in 0..TUNING_ROUNDS {
            let mut excess = [-2i64; TOURED_TARGETS];
            self.spanning_tree(places, |one, other| {
                for end in [one, other] {
                    let excess = &mut excess[end % TOURED_TARGETS];
                    *excess = excess.wrapping_add(1);
                }
            });
            let step = mean_edge.wrapping_mul(TUNING_ROUNDS - round) / (FIRST_STEP_DIVISOR * TUNING_ROUNDS);
            for place in members(places) {
                let toll = self.toll(place).wrapping_add(step.wrapping_mul(excess[place % TOURED_TARGETS]));
                self.parts.tolls[place % TOURED_TARGETS] = toll.clamp(-MOST_TOLL, MOST_TOLL) as i32;
            }
        }
    }

    /// The tree's length with the tolls, by Prim's algorithm. `join` sees each of its edges.
    #[inline(always)]
    fn spanning_tree(&self, places: u64, mut join: impl FnMut(usize, usize)) -> i64 {
        // Each target outside the tree: its distance from the tree, the nearest target in there, and itself.
        let mut outside: ArrayVec<i64, TOURED_TARGETS> = ArrayVec::new();
        for place in members(places) {
            let _ = outside.try_push(i64::MAX >> PLACE_BITS << PLACE_BITS | place as i64);
        }
        let mut length = 0i64;
        let mut newest = outside.pop().unwrap_or(0) as usize % TOURED_TARGETS;
        while let Some(edges) = self.parts.edges.as_chunks::<TOURED_TARGETS>().0.get(newest) {
            let (toll, mut nearest) = (self.toll(newest), (i64::MAX, 0));
            for (position, entry) in (0..TOURED_TARGETS).zip(&mut outside) {
                let place = *entry as usize % TOURED_TARGETS;
                let distance = i64::from(edges[place]) + toll + self.toll(place);
                *entry = (*entry).min((distance << PLACE_BITS | newest as i64) << PLACE_BITS | place as i64);
                if *entry < nearest.0 {
                    nearest = (*entry, position);
                }
            }
            let Some(entry) = outside.swap_pop(nearest.1) else { break };
            length = length.wrapping_add(entry >> (2 * PLACE_BITS));
            newest = entry as usize % TOURED_TARGETS;
            join(newest, (entry >> PLACE_BITS) as usize % TOURED_TARGETS);
        }
        length
    }

    /// Makes sure of the edges among `places`. An edge is the shorter of its two directions.
    fn learn_edges(&mut self, places: u64, travel: Travel<'_>) {
        for place in members(places & !self.parts.summary.edged) {
            self.parts.summary.edged |= 1 << place;
            for other in members(self.parts.summary.edged) {
                let edge = self.leg_between(place, other, travel).min(self.leg_between(other, place, travel));
                for entry in [place * TOURED_TARGETS + other, other * TOURED_TARGETS + place] {
                    self.parts.edges.get_mut(entry).into_iter().for_each(|entry| *entry = edge);
                }
            }
        }
    }
}
