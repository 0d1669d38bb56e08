//! The places that the townsfolk share, and their clock.

use super::rules::{Almanac, namesakes};
use super::townsfolk::DAY;
use super::{Store, Wall};
use crate::Point;
use crate::runner::{Scene, TICK};
use fastrand::Rng;
use std::ops::Range;
use std::time::Duration;

pub(super) const CENTRE: Point = Point::new(40.0, 40.0);

const MINUTE: Duration = Duration::from_millis(250);
const HOUR: i32 = 60;

/// The market's, the corner shop's, the wharf's, and those of the inn by the gate. A mod's shops take them in turn.
const HOURS: [Range<i32>; 4] = [8..17, 7..21, 4..13, 12..26];

/// What the townsfolk share.
pub struct Streets {
    /// Where the rent is paid.
    pub hall: Point,
    /// Where the work is done.
    pub sites: Vec<Point>,
    /// The shops.
    pub stores: Vec<Store>,
    /// It stands between the hall and the east of the town.
    pub wall: Wall,
    /// What the clock said at the start.
    pub first_minute: i32,
    pub(super) ticks: u32,
}

impl Streets {
    pub(super) fn new(almanac: &Almanac, rng: &mut Rng) -> Self {
        let sites = almanac.sites.iter().map(|_| CENTRE.scattered(38.0, rng)).collect();
        let hours = HOURS.iter().cycle().take(almanac.shops.len()).map(|hours| hours.start * HOUR..hours.end * HOUR);
        let stores = hours.map(|hours| Store::new(CENTRE.scattered(25.0, rng), hours, almanac, rng)).collect();
        let wall = Wall { gate: Point::new(50.0, 40.0), reach: 25.0 };
        Self { hall: CENTRE, sites, stores, wall, first_minute: 6 * HOUR, ticks: 0 }
    }

    /// Minutes since midnight.
    pub fn clock(&self) -> i32 {
        let minutes = u128::from(self.ticks) * TICK.as_millis() / MINUTE.as_millis();
        (self.first_minute + (minutes % DAY as u128) as i32) % DAY
    }

    /// Lets a tick pass, in which a carrier calls at one shop.
    pub(super) fn age(&mut self, rng: &mut Rng) {
        let shop = self.ticks as usize % self.stores.len();
        self.stores[shop].meet_carrier(rng);
        self.ticks += 1;
    }

    /// Builds what an edit has added, and pulls down what it has taken away.
    pub(super) fn rebuild(&mut self, before: &Almanac, after: &Almanac, rng: &mut Rng) {
        let Self { mut sites, mut stores, .. } = Self::new(after, rng);
        namesakes(&after.sites, &before.sites).for_each(|(site, earlier)| sites[site] = self.sites[earlier]);
        for (shop, earlier) in namesakes(&after.shops, &before.shops) {
            stores[shop].inherit(&self.stores[earlier], before, after);
        }
        (self.sites, self.stores) = (sites, stores);
    }

    pub(super) fn show(&self, almanac: &Almanac, scene: &mut impl Scene) {
        scene.target("hall", self.hall, true);
        almanac.sites.iter().zip(&self.sites).for_each(|(name, &at)| scene.target(name, at, true));
        for (name, store) in almanac.shops.iter().zip(&self.stores) {
            scene.target(name, store.at, store.hours_from(self.clock()).contains(&self.clock()));
        }
        let Wall { gate, reach } = self.wall;
        for post in -5..=5 {
            let at = Point::new(gate.x, gate.y + reach * post as f32 / 5.0);
            scene.target(if post == 0 { "gate" } else { "wall" }, at, post == 0);
        }
    }
}
