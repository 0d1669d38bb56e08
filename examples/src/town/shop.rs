//! A shop, which keeps hours, and whose prices move with its stock.

use super::rules::{Almanac, namesakes};
use super::townsfolk::{DAY, Item};
use crate::Point;
use fastrand::Rng;
use std::ops::Range;

const MOST_PRICE: i32 = 500;

/// A shop that has this many of an item asks its usual price.
const USUAL_STOCK: i32 = 20;

/// Each one fewer on the shelf adds this many percent to the price, and each one more takes as many off.
const PERCENT_EACH: i32 = 1;

/// What stands behind a counter.
#[derive(Clone)]
pub struct Store {
    /// Where it is.
    pub at: Point,
    /// When it is open each day, in minutes from midnight. It may stay open past the next.
    pub hours: Range<i32>,
    /// How many it has of each item.
    pub stock: Vec<i32>,
    /// What it asks for each item while its stock is as usual.
    pub usual_price: Vec<i32>,
    /// The most of one item that it keeps.
    shelf: i32,
}

/// No carrier brings a relic.
fn usual_stock(item: usize) -> i32 {
    if item == Item::Relic as usize { 0 } else { USUAL_STOCK }
}

impl Store {
    pub(super) fn new(at: Point, hours: Range<i32>, almanac: &Almanac, rng: &mut Rng) -> Self {
        let first_stock = |item| (usual_stock(item) * rng.i32(50..=150) / 100).min(almanac.shelf);
        let stock = (0..almanac.items.len()).map(first_stock).collect();
        let usual_price =
            almanac.worth.iter().map(|&worth| (worth.clamp(1, MOST_PRICE) * rng.i32(90..=115) + 50) / 100);
        Self { at, hours, stock, usual_price: usual_price.collect(), shelf: almanac.shelf }
    }

    /// The hours in which it is open at `clock`, or else its next ones.
    pub fn hours_from(&self, clock: i32) -> Range<i32> {
        let days = (clock - self.hours.end).div_euclid(DAY) + 1;
        (self.hours.start + days * DAY).max(0)..self.hours.end + days * DAY
    }

    /// What it asks for `item`. It pays three quarters of that.
    pub fn price(&self, item: usize) -> i32 {
        let percent = 100 + (USUAL_STOCK - self.stock[item]) * PERCENT_EACH;
        ((self.usual_price[item] * percent + 50) / 100).clamp(1, MOST_PRICE)
    }

    /// Adds `count` to a shelf. False if it would then hold too many, or fewer than none.
    pub(super) fn shelve(&mut self, item: usize, count: i32) -> bool {
        let stock = &mut self.stock[item];
        let fits = (0..=self.shelf).contains(&(*stock + count));
        *stock += if fits { count } else { 0 };
        fits
    }

    /// A carrier brings what one shelf lacks, or takes away its surplus, by halves.
    pub(super) fn meet_carrier(&mut self, rng: &mut Rng) {
        let item = rng.usize(..self.stock.len());
        self.shelve(item, (usual_stock(item) - self.stock[item]) / 2);
    }

    /// Takes the place, the hours and the stock of the same shop before an edit, and its prices unless the edit has changed them.
    pub(super) fn inherit(&mut self, old: &Self, before: &Almanac, after: &Almanac) {
        (self.at, self.hours) = (old.at, old.hours.clone());
        for (item, earlier) in namesakes(&after.items, &before.items) {
            self.stock[item] = old.stock[earlier].min(self.shelf);
            if after.worth[item] == before.worth[earlier] {
                self.usual_price[item] = old.usual_price[earlier];
            }
        }
    }
}
