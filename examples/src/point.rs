//! The little geometry that the games need in place of an engine.

use fastrand::Rng;
use goap_core::Status;
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// A place on the map, in metres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Point {
    /// Grows to the right.
    pub x: f32,
    /// Grows downward.
    pub y: f32,
}

impl Point {
    /// The point at `x` and `y`.
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// A random point at most `reach` away on each axis.
    pub fn scattered(self, reach: f32, rng: &mut Rng) -> Self {
        let mut offset = || (rng.f32() * 2.0 - 1.0) * reach;
        Self::new(self.x + offset(), self.y + offset())
    }

    /// The length of the straight line to `other`.
    pub fn distance(self, other: Self) -> f32 {
        let (dx, dy) = (other.x - self.x, other.y - self.y);
        (dx * dx + dy * dy).sqrt()
    }

    /// The distance as a travel cost. Rounding up keeps a detour from costing less than the direct way.
    pub fn cost_to(self, other: Self) -> u32 {
        self.distance(other).ceil() as u32
    }

    /// Of `things`, the one whose point is nearest.
    pub fn nearest<T>(self, things: impl IntoIterator<Item = (T, Self)>) -> Option<T> {
        let measured = things.into_iter().map(|(thing, at)| (thing, self.distance(at)));
        measured.min_by(|(_, one), (_, other)| one.total_cmp(other)).map(|(thing, _)| thing)
    }

    /// Moves towards `to` at `speed` metres a second, and is `Done` on arrival.
    pub fn walk(&mut self, to: Self, speed: f32, dt: Duration) -> Status {
        let (stride, left) = (speed * dt.as_secs_f32(), self.distance(to));
        if left <= stride {
            *self = to;
            return Status::Done;
        }
        self.x += (to.x - self.x) * stride / left;
        self.y += (to.y - self.y) * stride / left;
        Status::Running
    }
}

impl From<Point> for [f32; 2] {
    fn from(point: Point) -> Self {
        [point.x, point.y]
    }
}
