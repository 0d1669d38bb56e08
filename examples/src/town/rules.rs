//! What the game needs to know of its domain, so that it can run on the compiled one or on one that mods have changed.
//!
//! Trades, items, sites and shops go by their places in their lists, since a mod may add to those.

use super::townsfolk::{self, Fact, Item, Meal, SHELF, Shop, Site, Trade};
use goap_core::Domain;

pub(super) type State<R> = <<R as Rules>::Domain as Domain>::State;
pub(super) type Action<R> = <<R as Rules>::Domain as Domain>::Action;
pub(super) type Target<R> = <<R as Rules>::Domain as Domain>::Target;

/// All that there is in the town, by name.
pub struct Almanac {
    /// What one who follows each trade is called.
    pub trades: Vec<&'static str>,
    /// The targets where work is done.
    pub sites: Vec<String>,
    /// The targets that are shops.
    pub shops: Vec<String>,
    /// What can be carried.
    pub items: Vec<String>,
    /// What each item usually costs.
    pub worth: Vec<i32>,
    /// The most of one item that a shop keeps.
    pub shelf: i32,
}

/// The place of each name that both lists have, in one and in the other.
pub(super) fn namesakes<T: PartialEq>(names: &[T], others: &[T]) -> impl Iterator<Item = (usize, usize)> {
    names.iter().enumerate().filter_map(|(place, name)| Some((place, others.iter().position(|other| other == name)?)))
}

/// A fact that the game reads or writes. A shop comes before an item.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "each is the fact of that name")]
pub enum Slot {
    Purse,
    Clock,
    HasKey,
    Hunger,
    Tiredness,
    Rent,
    Target,
    Bag(usize),
    Chest(usize),
    Skill(usize),
    Opens(usize),
    Closes(usize),
    Stock(usize, usize),
    Price(usize, usize),
}

/// Where a target is.
#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is the target of that name")]
pub enum Place {
    Home,
    Hall,
    Site(usize),
    Shop(usize),
}

/// What an action does in the world.
#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs, reason = "most are the action of that name")]
pub enum Deed {
    Craft,
    /// The shop gains `count` of the item.
    Deal {
        shop: usize,
        item: usize,
        count: i32,
    },
    Eat {
        fills: u32,
    },
    Sleep,
    PayRent,
    Wait,
    /// It changes only the agent's own facts.
    Other,
}

/// One form of the town's domain.
pub trait Rules {
    /// Its type.
    type Domain: Domain;

    /// What it declares.
    fn almanac(&self) -> &Almanac;
    /// Each fact at its default.
    fn defaults(&self) -> State<Self>;
    /// A fact's id.
    fn fact(&self, slot: Slot) -> <Self::Domain as Domain>::Fact;
    /// Gives a fact the nearest value in its range.
    fn set(&self, state: &mut State<Self>, slot: Slot, value: i32);
    /// The coins that someone has.
    fn purse(&self, state: &State<Self>) -> i32;
    /// Where `target` is.
    fn place(&self, target: Target<Self>) -> Place;
    /// What `action` does.
    fn deed(&self, action: Action<Self>) -> Deed;
    /// Whether `goal` is to earn a wage.
    fn is_job(&self, goal: <Self::Domain as Domain>::Goal) -> bool;
}

/// The domain as the macro has built it.
pub struct CompiledRules(Almanac);

impl CompiledRules {
    pub(super) fn new() -> Self {
        Self(Almanac {
            trades: vec!["farmer", "forester", "miner", "smith", "weaver", "cook"],
            sites: Site::ALL.iter().map(|&site| townsfolk::Target::Site(site).to_string()).collect(),
            shops: Shop::ALL.iter().map(|&shop| townsfolk::Target::Shop(shop).to_string()).collect(),
            items: Item::ALL.iter().map(ToString::to_string).collect(),
            worth: Item::WORTH.into(),
            shelf: SHELF,
        })
    }
}

impl Rules for CompiledRules {
    type Domain = townsfolk::Domain;

    fn almanac(&self) -> &Almanac {
        &self.0
    }

    fn defaults(&self) -> townsfolk::State {
        townsfolk::State::new()
    }

    #[inline]
    fn fact(&self, slot: Slot) -> Fact {
        match slot {
            Slot::Purse => Fact::Purse,
            Slot::Clock => Fact::Clock,
            Slot::HasKey => Fact::HasKey,
            Slot::Hunger => Fact::Hunger,
            Slot::Tiredness => Fact::Tiredness,
            Slot::Rent => Fact::Rent,
            Slot::Target => Fact::Target,
            Slot::Bag(item) => Fact::Bag(Item::ALL[item]),
            Slot::Chest(item) => Fact::Chest(Item::ALL[item]),
            Slot::Skill(trade) => Fact::Skill(Trade::ALL[trade]),
            Slot::Opens(shop) => Fact::Opens(Shop::ALL[shop]),
            Slot::Closes(shop) => Fact::Closes(Shop::ALL[shop]),
            Slot::Stock(shop, item) => Fact::Stock(Shop::ALL[shop], Item::ALL[item]),
            Slot::Price(shop, item) => Fact::Price(Shop::ALL[shop], Item::ALL[item]),
        }
    }

    #[inline(always)]
    fn set(&self, state: &mut townsfolk::State, slot: Slot, value: i32) {
        match slot {
            Slot::Purse => state.set_purse(value),
            Slot::Clock => state.set_clock(value),
            Slot::HasKey => state.set_has_key(value != 0),
            Slot::Hunger => state.set_hunger(value),
            Slot::Tiredness => state.set_tiredness(value),
            Slot::Rent => state.set_rent(value),
            Slot::Target => state.set_target(value),
            Slot::Bag(item) => state.set_bag(Item::ALL[item], value),
            Slot::Chest(item) => state.set_chest(Item::ALL[item], value),
            Slot::Skill(trade) => state.set_skill(Trade::ALL[trade], value),
            Slot::Opens(shop) => state.set_opens(Shop::ALL[shop], value),
            Slot::Closes(shop) => state.set_closes(Shop::ALL[shop], value),
            Slot::Stock(shop, item) => state.set_stock(Shop::ALL[shop], Item::ALL[item], value),
            Slot::Price(shop, item) => state.set_price(Shop::ALL[shop], Item::ALL[item], value),
        }
    }

    fn purse(&self, state: &townsfolk::State) -> i32 {
        state.purse()
    }

    fn place(&self, target: townsfolk::Target) -> Place {
        match target {
            townsfolk::Target::Home => Place::Home,
            townsfolk::Target::Hall => Place::Hall,
            townsfolk::Target::Site(site) => Place::Site(site as usize),
            townsfolk::Target::Shop(shop) => Place::Shop(shop as usize),
        }
    }

    fn deed(&self, action: townsfolk::Action) -> Deed {
        use townsfolk::Action::{Buy, Craft, Eat, Fetch, PayRent, Sell, Sleep, Stow, Wait};
        match action {
            Craft(_) => Deed::Craft,
            Buy(shop, item) => Deed::Deal { shop: shop as usize, item: item as usize, count: -1 },
            Sell(shop, item) => Deed::Deal { shop: shop as usize, item: item as usize, count: 1 },
            Eat(meal) => Deed::Eat { fills: Meal::FILLS[meal as usize] as u32 },
            Sleep => Deed::Sleep,
            PayRent => Deed::PayRent,
            Wait(_) => Deed::Wait,
            Stow(_) | Fetch(_) => Deed::Other,
        }
    }

    fn is_job(&self, goal: townsfolk::Goal) -> bool {
        goal == townsfolk::Goal::Earn
    }
}
