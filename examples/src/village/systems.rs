//! Parts of the game that know nothing of planning, as an engine's systems would not.

use super::villager::Need;
use crate::Point;
use crate::runner::TICK;
use fastrand::Rng;
use goap_core::Status;

const SPEED: f32 = 3.0;

/// Keeps one villager's hunger, thirst and tiredness.
#[derive(Clone, Copy, Debug)]
pub struct Needs {
    /// By [`Need`], from 0 to 100.
    pub levels: [i32; 3],
    /// The levels as last pushed.
    pushed: [Option<i32>; 3],
}

impl Needs {
    pub(super) fn new(rng: &mut Rng) -> Self {
        Self { levels: std::array::from_fn(|_| rng.i32(0..55)), pushed: [None; 3] }
    }

    pub(super) fn relieve(&mut self, need: Need) {
        self.levels[need as usize] = 0;
    }

    /// Lets the needs grow, and calls `push` for each that has changed.
    pub(super) fn tick(&mut self, rng: &mut Rng, mut push: impl FnMut(Need, i32)) {
        for ((&need, level), pushed) in Need::ALL.iter().zip(&mut self.levels).zip(&mut self.pushed) {
            let ticks_per_point = if need == Need::Tiredness { 20 } else { 9 };
            *level = (*level + i32::from(rng.u32(..ticks_per_point) == 0)).min(100);
            if pushed.replace(*level) != Some(*level) {
                push(need, *level);
            }
        }
    }
}

/// Moves one villager. An order stands until it is carried out or cancelled.
#[derive(Clone, Copy, Debug)]
pub struct Legs {
    /// Where the villager is.
    pub at: Point,
    /// The order that stands.
    pub destination: Option<Point>,
    /// The orders so far. In an engine, each would cost a path search.
    pub orders: usize,
}

impl Legs {
    pub(super) fn order(&mut self, destination: Point) {
        self.destination = Some(destination);
        self.orders += 1;
    }

    /// The metres that it moved.
    pub(super) fn tick(&mut self) -> f32 {
        let before = self.at;
        self.destination = self.destination.filter(|&to| self.at.walk(to, SPEED, TICK) == Status::Running);
        before.distance(self.at)
    }
}
