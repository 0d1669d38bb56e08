//! A wall across the town, and the ways past it.

use crate::Point;
use goap_core::Status;
use std::time::Duration;

/// Metres a second, which is one in a minute of the town's clock.
const SPEED: f32 = 4.0;

/// It runs straight down the map. Anyone can walk round its ends, and those with a key go through its gate.
#[derive(Clone, Copy)]
pub struct Wall {
    /// In its middle.
    pub gate: Point,
    /// From the gate to either end.
    pub reach: f32,
}

impl Wall {
    /// The gate or the end by which the shortest way passes, if the straight one is barred.
    fn passage(self, from: Point, to: Point, has_key: bool) -> Option<Point> {
        let Self { gate, reach } = self;
        let crossing = from.y + (to.y - from.y) * (gate.x - from.x) / (to.x - from.x);
        let is_barred = (from.x - gate.x) * (to.x - gate.x) < 0.0 && (crossing - gate.y).abs() < reach;
        let ends = [-reach, reach].map(|offset| Point::new(gate.x, gate.y + offset));
        let length = |by: &Point| from.distance(*by) + by.distance(to);
        let passages = ends.into_iter().chain(has_key.then_some(gate)).filter(|_| is_barred);
        passages.min_by(|one, other| length(one).total_cmp(&length(other)))
    }

    /// How long the shortest way takes. Rounding up keeps a detour from being quicker.
    pub fn minutes(self, from: Point, to: Point, has_key: bool) -> u32 {
        let by = self.passage(from, to, has_key).unwrap_or(from);
        (from.distance(by) + by.distance(to)).ceil() as u32
    }

    /// Moves `at` along the shortest way, and is `Done` on arrival.
    pub(super) fn walk(self, at: &mut Point, to: Point, has_key: bool, dt: Duration) -> Status {
        let Some(by) = self.passage(*at, to, has_key) else { return at.walk(to, SPEED, dt) };
        let left = dt.saturating_sub(Duration::from_secs_f32(at.distance(by) / SPEED));
        if at.walk(by, SPEED, dt) == Status::Done { at.walk(to, SPEED, left) } else { Status::Running }
    }
}
