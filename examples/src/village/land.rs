//! The places of the village, and its store.

use super::villager::Target;
use crate::Point;
use fastrand::Rng;

pub const CENTRE: Point = Point::new(20.0, 20.0);

/// What the villagers share.
#[derive(Clone, Debug)]
pub struct Land {
    /// What the store holds, by [`Good`](super::villager::Good).
    pub stock: [i32; 2],
    places: Vec<(Target, Point)>,
}

impl Land {
    pub(super) fn new(rng: &mut Rng) -> Self {
        let mut places = Vec::new();
        for &kind in Target::ALL {
            let (count, reach) = match kind {
                Target::Store => (1, 0.0),
                Target::Hut | Target::Bench => (3, 10.0),
                Target::Well | Target::Deer => (2, 20.0),
                Target::Bush => (5, 20.0),
            };
            places.extend((0..count).map(|_| (kind, CENTRE.scattered(reach, rng))));
        }
        Self { stock: [4, 4], places }
    }

    /// Every place of a kind.
    pub fn all(&self, kind: Target) -> impl Iterator<Item = Point> {
        self.places.iter().filter(move |&&(each, _)| each == kind).map(|&(_, at)| at)
    }

    /// The place of a kind that is nearest to `from`.
    pub fn nearest(&self, kind: Target, from: Point) -> Option<Point> {
        from.nearest(self.all(kind).map(|at| (at, at)))
    }
}
