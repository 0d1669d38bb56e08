//! A bound on the paths through many places: their minimum spanning tree, under tolls.
//!
//! A path is a spanning tree in which each place but its two ends has two edges. So a toll on each
//! edge at a place raises every path by a known sum, which can be taken off again. Tolls that push
//! the tree toward being a path raise the bound (Held and Karp, "The Traveling-Salesman Problem and
//! Minimum Spanning Trees", 1970). Any tolls are sound, so they are tuned once for each query.

use super::legs::{Ground, Legs};
use crate::memory::{members, room};
use arrayvec::ArrayVec;
use goap_shared::structure::TOURED_TARGETS;

const PLACE_BITS: u32 = TOURED_TARGETS.ilog2();

/// More rounds raise the bound by less than they cost.
const TUNING_ROUNDS: i64 = 12;

/// The first round moves a toll by the mean edge over this.
const FIRST_STEP_DIVISOR: i64 = 4;

/// Tolls stay within this of zero, so that no sum of them overflows.
const MOST_TOLL: i64 = 1 << 30;

room! {
    pub struct Trees in TreesRoom {
        values {
            /// The places among which the edges are known.
            edged: u64,
            tolls: [i32; TOURED_TARGETS],
        }
        tables {
            edges: [[u32; TOURED_TARGETS]; Places],
        }
    }
}

impl Trees<'_> {
    pub fn restart(&mut self) {
        *self.edged = 0;
    }

    #[inline]
    pub fn toll(&self, place: u32) -> i64 {
        self.tolls[place as usize % TOURED_TARGETS].into()
    }

    /// With the toll at its first place added, a bound on any path through `places`.
    pub fn path(&mut self, places: u64, legs: &mut Legs<'_>, ground: &mut Ground<'_, '_, '_>) -> i64 {
        let is_first = *self.edged == 0;
        self.learn_edges(places, legs, ground);
        if is_first {
            self.tune_tolls(places);
        }
        let (mut tolls, mut last) = (0i64, i64::MAX);
        for place in members(places) {
            tolls = tolls.wrapping_add(self.toll(place));
            for site in ground.sites(place) {
                last = last.min(self.toll(place) + i64::from(legs.length_to_end(place, site, ground)));
            }
        }
        let trees = if is_first { TUNING_ROUNDS as u32 } else { 1 };
        ground.cx.spend(places.count_ones().pow(2) / 4 * trees);
        self.spanning_tree(places, |_, _| ()).wrapping_sub(tolls.wrapping_mul(2)).wrapping_add(last)
    }

    /// Raises the tolls at places with more than two edges, and lowers them at leaves, by ever less.
    fn tune_tolls(&mut self, places: u64) {
        *self.tolls = [0; TOURED_TARGETS];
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
                let toll = self.toll(place).wrapping_add(step.wrapping_mul(excess[place as usize % TOURED_TARGETS]));
                self.tolls[place as usize % TOURED_TARGETS] = toll.clamp(-MOST_TOLL, MOST_TOLL) as i32;
            }
        }
    }

    /// The tree's length with the tolls, by Prim's algorithm. `join` sees each of its edges.
    #[inline]
    fn spanning_tree(&self, places: u64, mut join: impl FnMut(usize, usize)) -> i64 {
        // Each place outside the tree: its distance from the tree, the nearest place in there, and itself.
        let mut outside: ArrayVec<i64, TOURED_TARGETS> = ArrayVec::new();
        for place in members(places) {
            let _ = outside.try_push(i64::MAX >> PLACE_BITS << PLACE_BITS | i64::from(place));
        }
        let (mut length, tolls) = (0i64, &*self.tolls);
        let mut newest = outside.pop().unwrap_or(0) as usize % TOURED_TARGETS;
        while let Some(edges) = self.edges.all().get(newest) {
            let (toll, mut nearest) = (i64::from(tolls[newest % TOURED_TARGETS]), (i64::MAX, 0));
            for (position, entry) in (0..TOURED_TARGETS).zip(&mut outside) {
                let place = *entry as usize % TOURED_TARGETS;
                let distance = i64::from(edges[place]) + toll + i64::from(tolls[place]);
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
    fn learn_edges(&mut self, places: u64, legs: &mut Legs<'_>, ground: &mut Ground<'_, '_, '_>) {
        for place in members(places & !*self.edged) {
            *self.edged |= 1u64.wrapping_shl(place);
            for other in members(*self.edged) {
                let edge = legs.between(place, other, ground).min(legs.between(other, place, ground));
                self.edges[place][other as usize % TOURED_TARGETS] = edge;
                self.edges[other][place as usize % TOURED_TARGETS] = edge;
            }
        }
    }
}
