//! A spatial index for a game that gives distances and no coordinates.
//!
//! A target's coordinates are its distances from a few outlying targets, the pivots. By the triangle inequality two
//! things are at least as far apart as any of their coordinates differ, so an R*-tree of these points yields targets
//! by a lower bound on their distance. The game's function may be no metric, so every distance that is measured is
//! also checked against that bound, and a doubt sends the question to a plain scan.

use super::Distance;
use bevy_ecs::entity::EntityIndexSet;
use bevy_ecs::prelude::*;
use rstar::RTree;
use rstar::primitives::GeomWithData;
use std::array;

const PIVOTS: usize = 4;

/// What rounding may add to a distance, as a share of the map's width.
const ROUNDING: f32 = 1e-5;

/// The tree squares coordinates, which must not overflow.
const LONGEST: f32 = 1e15;

type Point = [f32; PIVOTS];

pub(super) struct PivotTree {
    pivots: [Entity; PIVOTS],
    space: Space,
    points: RTree<GeomWithData<Point, Entity>>,
}

#[derive(Clone, Copy)]
struct Space {
    /// The game's distance is the square of a metric.
    is_squared: bool,
    pivots: [Point; PIVOTS],
    slack: f32,
}

/// The targets around one position.
pub(super) struct Probe<'a> {
    tree: &'a PivotTree,
    point: Point,
    slack: f32,
}

impl PivotTree {
    /// `None` unless `distance` behaves as a metric or as the square of one. Targets that have no position, or are
    /// some way from themselves, go to `left_out`.
    pub fn build<'a, P>(
        targets: impl Iterator<Item = (Entity, Option<&'a P>)>,
        distance: &Distance<P>,
        left_out: &mut EntityIndexSet,
    ) -> Option<Self>
    where
        P: Component,
    {
        let mut placed = Vec::new();
        for (entity, position) in targets {
            match position.filter(|position| distance(position, position) == 0.0) {
                Some(position) => placed.push((entity, position)),
                None => _ = left_out.insert(entity),
            }
        }
        let (pivots, readings) = choose_pivots(&placed, distance)?;
        [false, true].into_iter().find_map(|is_squared| {
            let space = Space::spanned_by(pivots.map(|pivot| readings[pivot]), is_squared);
            let point = |(place, reading)| Some(GeomWithData::new(space.point(reading, space.slack)?, place));
            let numbered = RTree::bulk_load(readings.iter().copied().enumerate().map(point).collect::<Option<_>>()?);
            // Neighbours in the tree are near each other, where a false bound shows best.
            let is_sound = numbered.iter().zip(numbered.iter().skip(1)).all(|(one, next)| {
                let (from, to) = (placed[one.data].1, placed[next.data].1);
                [distance(from, to), distance(to, from)]
                    .iter()
                    .all(|&reading| widest_gap(one.geom(), next.geom()) <= space.length(reading) + space.slack)
            });
            let named = numbered.iter().map(|point| GeomWithData::new(*point.geom(), placed[point.data].0));
            let pivots = pivots.map(|pivot| placed[pivot].0);
            is_sound.then(|| Self { pivots, space, points: RTree::bulk_load(named.collect()) })
        })
    }

    pub fn has_pivot(&self, entity: Entity) -> bool {
        self.pivots.contains(&entity)
    }

    /// `None` if distances from there are not like those between targets.
    pub fn probe<P: Component>(&self, from: &P, positions: &Query<&P>, distance: &Distance<P>) -> Option<Probe<'_>> {
        let mut reading = [0.0; PIVOTS];
        for (reading, &pivot) in reading.iter_mut().zip(&self.pivots) {
            let pivot = positions.get(pivot).ok()?;
            *reading = distance(from, pivot);
            ((distance(pivot, from) - *reading).abs() <= *reading * ROUNDING).then_some(())?;
        }
        let slack = self.space.slack + self.space.length(reading[0]) * ROUNDING;
        Some(Probe { tree: self, point: self.space.point(reading, slack)?, slack })
    }
}

impl Probe<'_> {
    /// Each target with a distance that neither it nor any later one is below, and one that it is not below itself.
    pub fn targets(&self) -> impl Iterator<Item = (Entity, f32, f32)> {
        self.tree.points.nearest_neighbor_iter_with_distance_2(self.point).map(|(target, squares)| {
            let [horizon, least] = [(squares / PIVOTS as f32).sqrt(), widest_gap(&self.point, target.geom())]
                .map(|length| self.tree.space.reading((length - self.slack).max(0.0)));
            (target.data, horizon, least)
        })
    }
}

impl Space {
    fn spanned_by(readings: [Point; PIVOTS], is_squared: bool) -> Self {
        let plain = Self { is_squared, pivots: readings, slack: 0.0 };
        let pivots = readings.map(|point| point.map(|reading| plain.length(reading)));
        let width = pivots.into_iter().flatten().fold(0.0, f32::max);
        Self { is_squared, pivots, slack: width * ROUNDING }
    }

    fn length(&self, reading: f32) -> f32 {
        if self.is_squared { reading.sqrt() } else { reading }
    }

    fn reading(&self, length: f32) -> f32 {
        if self.is_squared { length * length } else { length }
    }

    /// `None` unless the thing makes a true triangle with each pair of pivots.
    fn point(&self, reading: Point, slack: f32) -> Option<Point> {
        let point = reading.map(|reading| self.length(reading));
        let fits = |(one, other): (usize, usize)| {
            let between = self.pivots[one][other];
            (point[one] - point[other]).abs() <= between + slack && between <= point[one] + point[other] + slack
        };
        let mut pairs = (0..PIVOTS).flat_map(|one| (0..one).map(move |other| (one, other)));
        (point.iter().all(|length| (0.0..LONGEST).contains(length)) && pairs.all(fits)).then_some(point)
    }
}

/// Each pivot is the target farthest from those before it. It gives their places, and every target's distances.
fn choose_pivots<P>(targets: &[(Entity, &P)], distance: &Distance<P>) -> Option<([usize; PIVOTS], Vec<Point>)> {
    let (_, first) = targets.first()?;
    let mut remoteness: Vec<_> = targets.iter().map(|(_, position)| distance(position, first)).collect();
    let mut readings = vec![[0.0; PIVOTS]; targets.len()];
    let pivots = array::from_fn(|axis| {
        let farthest = (0..targets.len()).max_by(|&one, &other| remoteness[one].total_cmp(&remoteness[other]));
        let pivot = farthest.unwrap_or(0);
        for (((_, position), reading), remoteness) in targets.iter().zip(&mut readings).zip(&mut remoteness) {
            reading[axis] = distance(position, targets[pivot].1);
            *remoteness = if axis == 0 { reading[axis] } else { remoteness.min(reading[axis]) };
        }
        pivot
    });
    Some((pivots, readings))
}

fn widest_gap(one: &Point, other: &Point) -> f32 {
    one.iter().zip(other).map(|(one, other)| (one - other).abs()).fold(0.0, f32::max)
}
