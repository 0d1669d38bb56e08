//! The miners' map and bodies, in plain Rust, so that the benchmark's rival game can share them.

pub const FRAME: std::time::Duration = std::time::Duration::from_nanos(1_000_000_000 / 60);
const MINERS_PER_SITE: usize = 100;
const METRES_BETWEEN_SITES: f32 = 12.0;
const METRES_PER_SECOND: f32 = 4.0;
const HUNGER_PER_SECOND: f32 = 2.0;
const EATEN_PER_SECOND: f32 = 50.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub fn distance_squared(self, other: Self) -> f32 {
        (self.x - other.x).powi(2) + (self.y - other.y).powi(2)
    }

    /// Whether it has got there.
    pub fn walk_to(&mut self, goal: Self, seconds: f32) -> bool {
        let share = (METRES_PER_SECOND * seconds / self.distance_squared(goal).sqrt()).min(1.0);
        (self.x, self.y) = (self.x + (goal.x - self.x) * share, self.y + (goal.y - self.y) * share);
        share == 1.0
    }
}

/// From 0, for full, to 100.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Belly(pub f32);

impl Belly {
    pub fn starve(&mut self, seconds: f32) {
        self.0 = (self.0 + HUNGER_PER_SECOND * seconds).min(100.0);
    }

    /// Whether it is full.
    pub fn eat(&mut self, seconds: f32) -> bool {
        self.0 = (self.0 - EATEN_PER_SECOND * seconds).max(0.0);
        self.0 == 0.0
    }
}

/// A square that grows with the number of miners.
pub struct Valley {
    pub miners: usize,
}

impl Valley {
    /// Where the sites of the `kind`th kind stand.
    pub fn sites(&self, kind: usize) -> impl Iterator<Item = Point> {
        let count = self.sites_per_kind();
        (0..count).map(move |site| self.scatter(kind * count + site))
    }

    pub fn miners(&self) -> impl Iterator<Item = (Point, Belly)> {
        (0..self.miners).map(|miner| (self.scatter(self.miners + miner), Belly((miner * 37 % 70) as f32)))
    }

    fn sites_per_kind(&self) -> usize {
        self.miners.div_ceil(MINERS_PER_SITE)
    }

    /// Steps of irrational length cover a square evenly.
    fn scatter(&self, index: usize) -> Point {
        let side = METRES_BETWEEN_SITES * (self.sites_per_kind() as f32).sqrt();
        let along = |step: f64| (index as f64 * step).fract() as f32 * side;
        Point { x: along(0.754_877_666), y: along(0.569_840_291) }
    }
}
