//! A square of the orchard. Pickers keep to their own, so the work per picker does not grow with their number.

use crate::Point;
use crate::runner::TICK;
use fastrand::Rng;
use goap_core::Status;

pub const SIDE: f32 = 30.0;
const APPLES: usize = 24;
const CART_SPEED: f32 = 1.2;

/// What a step goes to, within the picker's plot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    /// One of [`Plot::apples`].
    Apple(usize),
    /// The buyer's cart, which does not wait.
    Cart,
    /// Where apples are eaten.
    Table,
    /// Where the night is spent.
    Hut,
}

/// A spot where apples grow.
#[derive(Clone, Copy, Debug)]
pub struct Apple {
    /// Where it hangs.
    pub at: Point,
    /// The tick from which there is an apple to pick.
    pub ripe_from: u64,
    /// The id of the picker who is on the way to it.
    pub picker: Option<u64>,
}

/// The apples, the cart, the table and the hut that a few pickers share.
#[derive(Clone, Debug)]
pub struct Plot {
    /// Ripe or not.
    pub apples: [Apple; APPLES],
    /// Where the cart is now.
    pub cart: Point,
    /// Where the table is.
    pub table: Point,
    pub(super) hut: Point,
    cart_bound_for: Point,
    centre: Point,
    now: u64,
}

impl Plot {
    pub(super) fn new(centre: Point, rng: &mut Rng) -> Self {
        let mut spot = || spot(centre, rng);
        let apples = std::array::from_fn(|_| Apple { at: spot(), ripe_from: 0, picker: None });
        Self { apples, cart: spot(), table: spot(), hut: spot(), cart_bound_for: spot(), centre, now: 0 }
    }

    pub(super) fn tick(&mut self, rng: &mut Rng) {
        self.now += 1;
        if self.cart.walk(self.cart_bound_for, CART_SPEED, TICK) == Status::Done {
            self.cart_bound_for = spot(self.centre, rng);
        }
        // A bird, which respects nobody's claim.
        if rng.u32(..15) == 0 {
            self.pluck(rng.u32(..APPLES as u32) as usize, rng);
        }
    }

    /// Where the site is, or `None` for an apple that is not there.
    pub fn position(&self, site: Site) -> Option<Point> {
        match site {
            Site::Apple(index) => self.apples.get(index).filter(|apple| self.is_ripe(apple)).map(|apple| apple.at),
            Site::Cart => Some(self.cart),
            Site::Table => Some(self.table),
            Site::Hut => Some(self.hut),
        }
    }

    pub(super) fn is_ripe(&self, apple: &Apple) -> bool {
        apple.ripe_from <= self.now
    }

    /// Whether the apple is ripe, and no other picker is after it.
    pub fn is_for(&self, picker: u64, index: usize) -> bool {
        self.apples.get(index).is_some_and(|apple| self.is_ripe(apple) && apple.picker.is_none_or(|id| id == picker))
    }

    pub(super) fn nearest_apple(&self, picker: u64, from: Point) -> Option<usize> {
        from.nearest(
            (0..APPLES).filter(|&index| self.is_for(picker, index)).map(|index| (index, self.apples[index].at)),
        )
    }

    pub(super) fn pluck(&mut self, index: usize, rng: &mut Rng) {
        self.apples[index].ripe_from = self.now + rng.u64(80..200);
    }
}

fn spot(centre: Point, rng: &mut Rng) -> Point {
    centre.scattered(SIDE / 2.0 - 1.0, rng)
}
