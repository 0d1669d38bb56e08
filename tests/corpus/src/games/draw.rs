//! Draws a game.

use super::Feature::{self, *};
use super::{Amount, Game, Order, Question, Recipe, Size, Style, Wish, Written};
use fastrand::Rng;

const ORDERS: usize = 3;

/// How often an order is drawn before its wish is given up.
const TRIES: usize = 60;

impl Feature {
    pub const BANKS: [Self; 4] = [BankMovesOne, BankMovesSome, BankMovesAll, BankMovesUpTo];
    pub const SHOPS: [Self; 2] = [FixedPrices, MovingPrices];
    /// Those that go with any others.
    pub const FREE: [Self; 9] =
        [SecondRecipes, Tools, EitherTool, Cycles, ByProducts, WeightLimit, Stamina, Skill, Travel];
}

impl Wish {
    pub const ALL: [Self; 6] =
        [Self::AtLeast, Self::Gold, Self::Exactly, Self::Banked, Self::MoreThanOther, Self::EitherItem];
}

pub fn rng(seed: u64, index: usize) -> Rng {
    Rng::with_seed(Rng::with_seed(seed).u64(..) ^ (index as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15))
}

/// Each kind takes turns, with a period of its own, so that a small corpus has them all and a large one crosses them.
fn features(index: usize, rng: &mut Rng) -> Vec<Feature> {
    let due = Feature::FREE[index % Feature::FREE.len()];
    let is_drawn = |&feature: &Feature| feature == due || rng.u8(..5) < if feature == Travel { 3 } else { 2 };
    let mut features: Vec<_> = Feature::FREE.into_iter().filter(is_drawn).collect();
    if features.contains(&EitherTool) && !features.contains(&Tools) {
        features.push(Tools);
    }
    features.extend(Feature::BANKS.get(index * 5 % 8));
    features.extend(Feature::SHOPS.get(index % 5));
    features
}

impl Game {
    pub(super) fn draw(size: Size, index: usize, rng: &mut Rng) -> Self {
        loop {
            let game = Self::sketch(size, index, rng);
            if game.orders.len() == ORDERS {
                return game;
            }
        }
    }

    /// It has too few orders if a plain player can make little in it.
    fn sketch(size: Size, index: usize, rng: &mut Rng) -> Self {
        let features = features(index, rng);
        let reach = if features.contains(&Travel) { size.items as u32 } else { 0 };
        let mut game = Self {
            features,
            orders: Vec::new(),
            size,
            recipes: Vec::new(),
            prices: Vec::new(),
            weights: (0..size.items).map(|_| rng.i16(1..=3)).collect(),
            most_load: rng.i16(2..=3) * size.items as Amount,
            positions: std::array::from_fn(|_| (rng.u32(..=reach), rng.u32(..=reach))),
        };
        game.add_recipes(rng);
        game.set_prices(rng);
        let wishes = Wish::ALL.into_iter().cycle().skip(index).take(ORDERS * Wish::ALL.len());
        game.orders = wishes.filter_map(|wish| game.order(wish, rng)).take(ORDERS).collect();
        game
    }

    fn recipe(&self, item: usize, rng: &mut Rng) -> Recipe {
        let (is_raw, most) = (item < self.size.raw_items, self.size.most_in_recipe);
        let mut earlier: Vec<_> = (0..if is_raw { 0 } else { item }).collect();
        rng.shuffle(&mut earlier);
        earlier.truncate(rng.usize(1..=most as usize));
        let mut gives = vec![item];
        if self.has(ByProducts) && item + 1 < self.size.items && rng.u8(..3) == 0 {
            gives.push(rng.usize(item + 1..self.size.items));
        }
        Recipe {
            work: rng.u32(2..=12),
            place: rng.usize(if is_raw { 0..2 } else { 2..4 }),
            takes: earlier.into_iter().map(|input| (input, rng.i16(1..=most))).collect(),
            gives,
            output: if rng.u8(..3) == 0 { rng.i16(2..=most) } else { 1 },
            tools: Vec::new(),
        }
    }

    /// One or two of the items before `end`.
    fn tools(&self, end: usize, rng: &mut Rng) -> Vec<usize> {
        let mut tools: Vec<_> = (0..end).collect();
        rng.shuffle(&mut tools);
        tools.truncate(if self.has(EitherTool) { 2 } else { 1 });
        tools
    }

    fn add_recipes(&mut self, rng: &mut Rng) {
        let Size { items, raw_items, .. } = self.size;
        for item in 0..items {
            let mut recipe = self.recipe(item, rng);
            if self.has(Tools) && item > raw_items && (item + 1 == items || rng.u8(..3) == 0) {
                recipe.tools = self.tools(item, rng);
            }
            self.recipes.push(recipe);
        }
        for item in 0..items {
            if self.has(SecondRecipes) && (item == raw_items || rng.bool()) {
                self.recipes.push(self.recipe(item, rng));
            }
            // A tool that speeds up gathering is made of what it gathers.
            if self.has(Tools) && item < raw_items && rng.bool() {
                let plain = self.recipes[item].clone();
                self.recipes.push(Recipe { work: 1, tools: self.tools(items, rng), ..plain });
            }
            if self.has(Cycles) && item >= raw_items && (item == raw_items || rng.u8(..3) == 0) {
                self.recipes.push(self.salvage(item, rng));
            }
        }
    }

    /// Takes an item apart: for one thing that went into it, or now and then for something else.
    fn salvage(&self, item: usize, rng: &mut Rng) -> Recipe {
        let made = &self.recipes[item];
        let back = if rng.u8(..4) == 0 { rng.usize(..item) } else { made.takes[0].0 };
        let output = rng.i16(1..=made.takes[0].1);
        let takes = vec![(item, made.output)];
        Recipe { work: rng.u32(1..=4), place: made.place, takes, gives: vec![back], output, tools: Vec::new() }
    }

    /// A thing is worth about what goes into it.
    fn set_prices(&mut self, rng: &mut Rng) {
        let (least, most) = self.size.prices;
        for recipe in &self.recipes[..self.size.items] {
            let inputs: Amount = recipe.takes.iter().map(|&(item, amount)| self.prices[item] * amount).sum();
            self.prices.push(((inputs + rng.i16(2..=10)) / recipe.output).clamp(least, most));
        }
    }

    /// An order that a plain player can fill from nothing, in a fitting number of steps.
    fn order(&self, wish: Wish, rng: &mut Rng) -> Option<Order> {
        if wish == Wish::Gold && !self.has_shop() || wish == Wish::Banked && !self.has_bank() {
            return None;
        }
        let Size { items, raw_items, batch, gold, steps: (fewest, most), .. } = self.size;
        let draw = |_| {
            let item = rng.usize(raw_items..items);
            let amount = match wish {
                Wish::Gold => rng.i16(gold / 20..=gold / 2),
                Wish::Banked => rng.i16(1..=self.size.bank.min(4 * batch)),
                _ => rng.i16(1..=batch),
            };
            Order { wish, item, other: (item + rng.usize(1..items)) % items, amount }
        };
        (0..TRIES).map(draw).find(|&order| {
            let written = Written { game: Self { orders: vec![order], ..self.clone() }, style: Style::PLAIN };
            let question = Question { start: self.empty_handed(), order: 0, banned: None };
            written.plain_plan(&question).is_some_and(|plan| (fewest..=most).contains(&plan.len()))
        })
    }
}
