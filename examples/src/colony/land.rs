//! The map, and the stockpiles on it.

use super::Item;
use super::colonist::{Pile, Source, Station, Target};
use crate::Point;
use fastrand::Rng;

/// The map is this many metres wide, and as many high.
const SIDE: usize = 64;
const CENTRE: Point = Point::new(SIDE as f32 / 2.0, SIDE as f32 / 2.0);

const OF_EACH_SOURCE: usize = 12;

/// What the colonists share.
pub struct Land {
    /// For each kind of target, all that there are.
    places: Vec<Vec<Point>>,
    /// For each square metre and kind of target, the nearest one.
    nearest: Vec<Point>,
    /// What lies on each stockpile and is not spoken for.
    pub piled: [[i32; super::colonist::Item::ALL.len()]; Pile::ALL.len()],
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
    /// Groves, outcrops and fields anywhere, and the buildings nearer the middle.
    pub fn new(rng: &mut Rng) -> Self {
        let mut places = vec![Vec::new(); Target::ALL.len()];
        for &kind in Target::ALL {
            let is_wild = matches!(kind, Target::Source(_));
            let middle = CENTRE.scattered(if is_wild { 22.0 } else { 20.0 }, rng);
            let (count, reach) = if is_wild { (OF_EACH_SOURCE, 9.0) } else { (1, 0.0) };
            places[number(kind)] = (0..count).map(|_| middle.scattered(reach, rng)).collect();
        }
        let squares = (0..SIDE * SIDE).map(|square| Point::new((square % SIDE) as f32, (square / SIDE) as f32));
        let nearest_to =
            |at: Point| places.iter().filter_map(move |all| at.nearest(all.iter().map(|&each| (each, each))));
        Self { nearest: squares.flat_map(nearest_to).collect(), places, piled: Default::default() }
    }

    /// A place to stand.
    pub fn anywhere(rng: &mut Rng) -> Point {
        CENTRE.scattered(28.0, rng)
    }

    /// Every target of a kind.
    pub fn all(&self, kind: Target) -> &[Point] {
        &self.places[number(kind)]
    }

    /// The target of a kind that is nearest to the square around `at`.
    pub fn nearest(&self, kind: Target, at: Point) -> Point {
        let [x, y] = [at.x, at.y].map(|metres| ((metres + 0.5) as usize).min(SIDE - 1));
        self.nearest[(y * SIDE + x) * Target::ALL.len() + number(kind)]
    }

    /// How many of an item the stockpiles hold.
    pub fn stored(&self, item: Item) -> i32 {
        self.piled.iter().map(|pile| pile[item as usize]).sum()
    }
}
