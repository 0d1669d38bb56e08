//! A shop, whose prices move with its stock.

use super::townsfolk::{Item, SHELF};
use crate::Point;
use fastrand::Rng;

const ITEMS: usize = Item::ALL.len();

/// A shop that has this many of an item asks its usual price.
const USUAL_STOCK: i32 = 20;

/// Each one fewer on the shelf adds this many percent to the price, and each one more takes as many off.
const PERCENT_EACH: i32 = 1;

/// What stands behind a counter.
#[derive(Clone)]
pub struct Store {
    /// Where it is.
    pub at: Point,
    /// How many it has of each item.
    pub stock: [i32; ITEMS],
    /// What it asks for each item while its stock is as usual.
    pub usual_price: [i32; ITEMS],
}

/// No carrier brings a relic.
fn usual_stock(item: Item) -> i32 {
    if item == Item::Relic { 0 } else { USUAL_STOCK }
}

impl Store {
    pub(super) fn new(at: Point, rng: &mut Rng) -> Self {
        let stock = std::array::from_fn(|item| usual_stock(Item::ALL[item]) * rng.i32(50..=150) / 100);
        Self { at, stock, usual_price: Item::WORTH.map(|worth| (worth * rng.i32(90..=115) + 50) / 100) }
    }

    /// What it asks for `item`. It pays three quarters of that.
    pub fn price(&self, item: Item) -> i32 {
        let percent = 100 + (USUAL_STOCK - self.stock[item as usize]) * PERCENT_EACH;
        ((self.usual_price[item as usize] * percent + 50) / 100).max(1)
    }

    /// Adds `count` to a shelf. False if it would then hold too many, or fewer than none.
    pub(super) fn shelve(&mut self, item: Item, count: i32) -> bool {
        let stock = &mut self.stock[item as usize];
        let fits = (0..=SHELF).contains(&(*stock + count));
        *stock += if fits { count } else { 0 };
        fits
    }

    /// A carrier brings what one shelf lacks, or takes away its surplus, by halves.
    pub(super) fn meet_carrier(&mut self, rng: &mut Rng) {
        let item = Item::ALL[rng.usize(..ITEMS)];
        self.shelve(item, (usual_stock(item) - self.stock[item as usize]) / 2);
    }
}
