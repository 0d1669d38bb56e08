//! The map, and the stockpiles on it.

use super::Item;
use super::colonist::{Domain, Pile, Source, Station, Target};
use crate::Point;
use fastrand::Rng;
use goap_core::Waypoint;

/// The map is this many metres wide, and as many high.
const SIDE: usize = 64;
const CENTRE: Point = Point::new(SIDE as f32 / 2.0, SIDE as f32 / 2.0);

const OF_EACH_SOURCE: usize = 12;

/// A count of each item on each stockpile.
pub type Piles = [[i32; super::colonist::Item::ALL.len()]; Pile::ALL.len()];

/// What the colonists share.
pub struct Land {
    /// For each kind of target, all that there are.
    places: Vec<Vec<Point>>,
    /// What lies on each stockpile and is not spoken for.
    pub piled: Piles,
}

fn number(kind: Target) -> usize {
    match kind {
        Target::Bed => 0,
        Target::Market => 1,
        Target::Source(source) => 2 + source as usize,
        Target::Station(station) => 2 + Source::ALL.len() + station as usize,
        Target::Stockpile(pile) => 2 + Source::ALL.len() + Station::ALL.len() + pile as usize,
    }
}

impl Land {
    /// Trees, rocks, veins and fields anywhere, and the buildings nearer the middle.
    pub fn new(rng: &mut Rng) -> Self {
        let mut places = vec![Vec::new(); Target::ALL.len()];
        for &kind in Target::ALL {
            let (count, reach) = if matches!(kind, Target::Source(_)) { (OF_EACH_SOURCE, 31.0) } else { (1, 20.0) };
            places[number(kind)] = (0..count).map(|_| CENTRE.scattered(reach, rng)).collect();
        }
        Self { places, piled: Default::default() }
    }

    /// A place to stand.
    pub fn anywhere(rng: &mut Rng) -> Point {
        CENTRE.scattered(28.0, rng)
    }

    /// Every target of a kind.
    pub fn all(&self, kind: Target) -> &[Point] {
        &self.places[number(kind)]
    }

    /// Moves the targets of a kind to `places`.
    pub fn set_all(&mut self, kind: Target, places: &[Point]) {
        self.places[number(kind)] = places.to_vec();
    }

    /// Where a step happens, for a colonist at `from`. A candidate's id is its place in [`Self::all`].
    pub fn place(&self, waypoint: Waypoint<Domain>, from: Point) -> Option<Point> {
        match (self.all(waypoint.target()), waypoint.candidate()) {
            (all, Some(id)) => all.get(id as usize).copied(),
            (&[only], None) => Some(only),
            (all, None) => from.nearest(all.iter().map(|&each| (each, each))),
        }
    }

    /// How many of an item the stockpiles hold.
    pub fn stored(&self, item: Item) -> i32 {
        self.piled.iter().map(|pile| pile[item as usize]).sum()
    }
}
