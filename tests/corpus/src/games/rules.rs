//! What each step of a game does.

use super::Feature::*;
use super::{Amount, Game, Habit, ITEMS, MARKET, Order, PLACES, VAULT, Wish, Written, plain_name};

pub(super) const BANK_COST: u32 = 2;
pub(super) const BUY_COST: u32 = 4;
pub(super) const SELL_COST: u32 = 3;
pub(super) const DROP_COST: u32 = 1;
pub(super) const REST_COST: u32 = 6;
pub(super) const TRAIN_COST: u32 = 15;

/// All that can change.
#[derive(Clone, Copy, Debug, Default, Hash, PartialEq, Eq, PartialOrd, Ord)]
pub struct Holdings {
    pub(super) bag: [Amount; ITEMS.len()],
    pub(super) bank: [Amount; ITEMS.len()],
    pub(super) price: [Amount; ITEMS.len()],
    pub(super) gold: Amount,
    pub(super) stamina: Amount,
    pub(super) skill: Amount,
    /// The number of a place.
    pub at: usize,
}

/// A ground action. An amount is there only if the action has a parameter for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    Craft(usize, Option<Amount>),
    Deposit(usize, Option<Amount>),
    Withdraw(usize, Option<Amount>),
    Buy(usize),
    Sell(usize),
    Drop(usize),
    Rest,
    Train,
    Walk(usize),
}

impl Deed {
    /// As [`plain_name`] gives it.
    pub fn name(self) -> String {
        let number = |amount: Option<Amount>| amount.map_or(String::new(), |amount| amount.to_string());
        plain_name(&match self {
            Self::Craft(recipe, times) => format!("craft r{recipe} {}", number(times)),
            Self::Deposit(item, amount) => format!("deposit {} {}", ITEMS[item], number(amount)),
            Self::Withdraw(item, amount) => format!("withdraw {} {}", ITEMS[item], number(amount)),
            Self::Buy(item) => format!("buy {}", ITEMS[item]),
            Self::Sell(item) => format!("sell {}", ITEMS[item]),
            Self::Drop(item) => format!("drop {}", ITEMS[item]),
            Self::Rest => "rest".to_owned(),
            Self::Train => "train".to_owned(),
            Self::Walk(place) => format!("walk {}", PLACES[place]),
        })
    }

    pub fn undoes(self, other: Self) -> bool {
        let is_undone = |pair| match pair {
            (Self::Buy(bought), Self::Sell(sold)) => bought == sold,
            (Self::Deposit(item, amount), Self::Withdraw(same, as_many)) => (item, amount) == (same, as_many),
            _ => false,
        };
        is_undone((self, other)) || is_undone((other, self))
    }
}

impl Order {
    pub(super) fn is_met(&self, Holdings { bag, bank, gold, .. }: &Holdings) -> bool {
        let (held, other, amount) = (bag[self.item], bag[self.other], self.amount);
        match self.wish {
            Wish::AtLeast => held >= amount && other >= 1,
            Wish::Exactly => held == amount,
            Wish::MoreThanOther => held >= other + amount,
            Wish::EitherItem => held >= amount || other >= amount,
            Wish::Gold => *gold >= amount,
            Wish::Banked => bank[self.item] >= amount,
        }
    }
}

impl Game {
    pub fn empty_handed(&self) -> Holdings {
        let mut holdings = Holdings::default();
        holdings.price[..self.size.items].copy_from_slice(&self.prices);
        holdings
    }

    pub fn is_overloaded(&self, holdings: &Holdings) -> bool {
        let load = || self.weights.iter().zip(holdings.bag).map(|(weight, count)| weight * count).sum::<Amount>();
        self.has(WeightLimit) && load() > self.most_load
    }

    /// What one rest restores.
    pub(super) fn relief(&self) -> Amount {
        self.size.stamina * 2 / 3
    }

    pub(super) fn place(&self, deed: Deed) -> Option<usize> {
        let place = match deed {
            Deed::Craft(recipe, _) => self.recipes[recipe].place,
            Deed::Deposit(..) | Deed::Withdraw(..) => VAULT,
            Deed::Buy(_) | Deed::Sell(_) => MARKET,
            Deed::Drop(_) | Deed::Rest | Deed::Train | Deed::Walk(_) => return None,
        };
        self.has(Travel).then_some(place)
    }

    /// How much the bank moves out of a heap of so many.
    fn moved(&self, heap: Amount, chosen: Option<Amount>) -> Option<Amount> {
        let amount = match chosen {
            Some(amount) => amount,
            None if self.has(BankMovesAll) => heap,
            None if self.has(BankMovesUpTo) => heap.min(self.size.batch),
            None => 1,
        };
        (amount > 0).then_some(amount)
    }

    fn craft(&self, holdings: &mut Holdings, recipe: usize, times: Amount) -> Option<u32> {
        let recipe = &self.recipes[recipe];
        if !recipe.tools.is_empty() && recipe.tools.iter().all(|&tool| holdings.bag[tool] == 0) {
            return None;
        }
        let bonus = if recipe.is_gathering() { holdings.skill } else { 0 };
        recipe.takes.iter().for_each(|&(item, amount)| holdings.bag[item] -= amount * times);
        recipe.gives.iter().for_each(|&item| holdings.bag[item] += (recipe.output + bonus) * times);
        if self.has(Stamina) && recipe.is_gathering() {
            holdings.stamina -= times;
        }
        Some(recipe.work * times as u32)
    }

    fn move_price(&self, price: &mut Amount, change: Amount) {
        if self.has(MovingPrices) {
            *price = (*price + change).clamp(self.size.prices.0, self.size.prices.1);
        }
    }

    /// Does it, wherever it may be and whatever the ranges, and returns its cost.
    fn carry_out(&self, now: &mut Holdings, deed: Deed) -> Option<u32> {
        match deed {
            Deed::Craft(recipe, times) => self.craft(now, recipe, times.unwrap_or(1)),
            Deed::Deposit(item, chosen) => {
                let amount = self.moved(now.bag[item], chosen)?;
                now.bag[item] -= amount;
                now.bank[item] += amount;
                Some(BANK_COST)
            }
            Deed::Withdraw(item, chosen) => {
                let amount = self.moved(now.bank[item], chosen)?;
                now.bank[item] -= amount;
                now.bag[item] += amount;
                Some(BANK_COST)
            }
            Deed::Buy(item) => {
                now.gold -= now.price[item];
                now.bag[item] += 1;
                self.move_price(&mut now.price[item], 1);
                Some(BUY_COST)
            }
            Deed::Sell(item) => {
                now.gold += now.price[item] * 3 / 4;
                now.bag[item] -= 1;
                self.move_price(&mut now.price[item], -1);
                Some(SELL_COST)
            }
            Deed::Drop(item) => (std::mem::take(&mut now.bag[item]) > 0).then_some(DROP_COST),
            Deed::Rest => {
                now.stamina = (now.stamina + self.relief()).min(self.size.stamina);
                Some(REST_COST)
            }
            Deed::Train => {
                now.skill += 1;
                Some(TRAIN_COST)
            }
            Deed::Walk(to) => (now.at != to).then(|| self.distance(std::mem::replace(&mut now.at, to), to)),
        }
    }

    fn is_in_range(&self, holdings: &Holdings) -> bool {
        let fit = |counts: &[Amount], most| counts.iter().all(|count| (0..=most).contains(count));
        fit(&holdings.bag, self.size.bag)
            && fit(&holdings.bank, self.size.bank)
            && fit(&[holdings.gold], self.size.gold)
            && fit(&[holdings.stamina], self.size.stamina)
            && fit(&[holdings.skill], self.size.skill)
    }
}

impl Written {
    pub(super) fn walks(&self) -> bool {
        self.game.has(Travel) && self.style.has(Habit::LocationAsFact)
    }

    pub fn deeds(&self) -> Vec<Deed> {
        let (game, mut deeds) = (&self.game, Vec::new());
        let amounts = |is_chosen| if is_chosen { (1..=game.size.batch).map(Some).collect() } else { vec![None] };
        for times in amounts(self.style.has(Habit::AmountsAsParameters)) {
            deeds.extend((0..game.recipes.len()).map(|recipe| Deed::Craft(recipe, times)));
        }
        for item in 0..game.size.items {
            for amount in amounts(game.has(BankMovesSome)).into_iter().filter(|_| game.has_bank()) {
                deeds.extend([Deed::Deposit(item, amount), Deed::Withdraw(item, amount)]);
            }
            deeds.extend([Deed::Buy(item), Deed::Sell(item)].into_iter().filter(|_| game.has_shop()));
            deeds.extend(game.has(WeightLimit).then_some(Deed::Drop(item)));
        }
        deeds.extend(game.has(Stamina).then_some(Deed::Rest));
        deeds.extend(game.has(Skill).then_some(Deed::Train));
        deeds.extend((0..PLACES.len()).map(Deed::Walk).filter(|_| self.walks()));
        deeds
    }

    /// What a step leads to and what it costs, with the way there.
    pub(super) fn step(&self, before: &Holdings, deed: Deed) -> Option<(Holdings, u32)> {
        let (game, place) = (&self.game, self.game.place(deed).unwrap_or(before.at));
        if self.walks() && place != before.at {
            return None;
        }
        let mut after = Holdings { at: place, ..*before };
        let cost = game.distance(before.at, place) + game.carry_out(&mut after, deed)?;
        let minds_load = !self.style.has(Habit::LimitInRequires)
            || matches!(deed, Deed::Craft(..) | Deed::Withdraw(..) | Deed::Buy(_));
        (game.is_in_range(&after) && !(minds_load && game.is_overloaded(&after))).then_some((after, cost))
    }
}
