//! Games of gathering, crafting and trade, in the ways that people write them.
//!
//! A [`Game`] says what can be done, and a [`Style`] how that is put as a domain. The rules are played
//! straight from the game, so they owe nothing to the source that is printed for it.

mod draw;
mod player;
mod questions;
mod rules;
mod source;
mod style;

pub use questions::Question;
pub use rules::{Deed, Holdings};
pub use style::{Habit, Style};

pub type Amount = i16;

/// A game has the first so many.
const ITEMS: [&str; 14] =
    ["Ore", "Log", "Clay", "Flax", "Bar", "Plank", "Brick", "Rope", "Nail", "Wheel", "Crate", "Oven", "Cart", "Loom"];
const PLACES: [&str; 6] = ["Mine", "Wood", "Forge", "Bench", "Vault", "Market"];
const VAULT: usize = 4;
const MARKET: usize = 5;

/// How large a game is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    items: usize,
    /// The first so many items are gathered.
    raw_items: usize,
    /// The most of one item that a recipe takes or gives.
    most_in_recipe: Amount,
    bag: Amount,
    bank: Amount,
    /// The most that one step moves or makes, where it may choose.
    batch: Amount,
    gold: Amount,
    prices: (Amount, Amount),
    stamina: Amount,
    skill: Amount,
    /// How long a plain player may take over an order.
    steps: (usize, usize),
}

impl Size {
    /// Dijkstra can answer most questions.
    pub const SMALL: Self = Self {
        items: 6,
        raw_items: 2,
        most_in_recipe: 2,
        bag: 8,
        bank: 3,
        batch: 2,
        gold: 40,
        prices: (4, 8),
        stamina: 3,
        skill: 1,
        steps: (7, 20),
    };
    /// Plans have tens of steps, or hundreds.
    pub const LARGE: Self = Self {
        items: ITEMS.len(),
        raw_items: 4,
        most_in_recipe: 3,
        bag: 99,
        bank: 99,
        batch: 5,
        gold: 2_000,
        prices: (4, 90),
        stamina: 12,
        skill: 2,
        steps: (25, 200),
    };
}

/// A rule that a game may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    SecondRecipes,
    /// Items that a recipe needs and does not use up.
    Tools,
    /// A recipe with a tool takes either of two.
    EitherTool,
    /// Products can be taken apart.
    Cycles,
    ByProducts,
    BankMovesOne,
    BankMovesSome,
    BankMovesAll,
    /// It moves `min(what there is, a batch)`.
    BankMovesUpTo,
    FixedPrices,
    /// Buying raises a price, and selling lowers it.
    MovingPrices,
    /// With a way to drop things, and starts that are over the limit.
    WeightLimit,
    /// Gathering tires, and a rest restores up to a ceiling.
    Stamina,
    /// Training raises what gathering yields.
    Skill,
    Travel,
}

#[derive(Clone, Debug)]
struct Recipe {
    work: u32,
    place: usize,
    takes: Vec<(usize, Amount)>,
    /// It gives `output` of each.
    gives: Vec<usize>,
    output: Amount,
    /// Any one of them will do.
    tools: Vec<usize>,
}

/// The form of a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wish {
    /// The amount of the item, and one of the other.
    AtLeast,
    Exactly,
    /// The amount more of the item than of the other.
    MoreThanOther,
    /// The amount of the item or of the other.
    EitherItem,
    /// The amount in gold.
    Gold,
    Banked,
}

#[derive(Clone, Copy, Debug)]
pub struct Order {
    pub wish: Wish,
    item: usize,
    other: usize,
    amount: Amount,
}

#[derive(Clone, Debug)]
pub struct Game {
    pub features: Vec<Feature>,
    /// The domain's goals.
    pub orders: Vec<Order>,
    size: Size,
    /// The first are a plain way to make each item, in order, from earlier ones.
    recipes: Vec<Recipe>,
    prices: Vec<Amount>,
    weights: Vec<Amount>,
    most_load: Amount,
    positions: [(u32, u32); PLACES.len()],
}

/// A game as one domain puts it.
#[derive(Clone, Debug)]
pub struct Written {
    pub game: Game,
    pub style: Style,
}

impl Recipe {
    fn is_gathering(&self) -> bool {
        self.takes.is_empty()
    }
}

impl Game {
    pub fn has(&self, feature: Feature) -> bool {
        self.features.contains(&feature)
    }

    fn has_bank(&self) -> bool {
        Feature::BANKS.into_iter().any(|bank| self.has(bank))
    }

    fn has_shop(&self) -> bool {
        Feature::SHOPS.into_iter().any(|shop| self.has(shop))
    }

    /// Between places, by their numbers.
    pub fn distance(&self, from: usize, to: usize) -> u32 {
        let (from, to) = (self.positions[from], self.positions[to]);
        from.0.abs_diff(to.0) + from.1.abs_diff(to.1)
    }
}

/// Small game `index` of the corpus that `seed` names, in a style of its own.
pub fn small(seed: u64, index: usize) -> Written {
    let mut rng = draw::rng(seed, index);
    Written { game: Game::draw(Size::SMALL, index, &mut rng), style: Style::draw(index, &mut rng) }
}

/// Large game `index`, written plainly and in another style.
pub fn large(seed: u64, index: usize) -> [Written; 2] {
    let mut rng = draw::rng(!seed, index);
    let game = Game::draw(Size::LARGE, index, &mut rng);
    [Style::PLAIN, Style::draw(index, &mut rng)].map(|style| Written { game: game.clone(), style })
}

/// A fact's or an action's name, the same whether it is written `bag[Ore]` or `bag_ore`.
pub fn plain_name(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_").to_lowercase()
}
