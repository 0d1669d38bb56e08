//! Queries on a game, and how their answers are judged.

use super::Feature::{Skill, Stamina, Travel, WeightLimit};
use super::{Deed, Game, Holdings, PLACES, Written};
use crate::dijkstra::{self, Verdict};
use fastrand::Rng;

#[derive(Clone, Debug)]
pub struct Question {
    pub start: Holdings,
    /// Its place among the game's orders.
    pub order: usize,
    /// No recipe may give this item.
    pub banned: Option<usize>,
}

impl Game {
    /// It starts with little, as a rule. One in five has to do without a raw item, and may have no plan.
    pub fn question(&self, rng: &mut Rng) -> Question {
        let (size, mut start) = (self.size, self.empty_handed());
        let is_bank_stocked = self.has_bank() && rng.u8(..3) > 0;
        for item in 0..size.items {
            if rng.usize(..size.items) == 0 {
                start.bag[item] = rng.i16(1..=size.batch);
            }
            if is_bank_stocked && rng.u8(..3) == 0 {
                start.bank[item] = rng.i16(1..=size.bank.min(3 * size.batch));
            }
        }
        if self.has(WeightLimit) && rng.u8(..3) == 0 {
            let heaviest = (0..size.items).max_by_key(|&item| self.weights[item]).unwrap_or(0);
            start.bag[heaviest] = size.bag.min(self.most_load / self.weights[heaviest] + rng.i16(0..=1));
        }
        let mut up_to = |applies: bool, most| if applies { rng.i16(0..=most) } else { 0 };
        start.gold = up_to(self.has_shop(), 2 * size.prices.1);
        start.stamina = up_to(self.has(Stamina), size.stamina);
        start.skill = up_to(self.has(Skill), 1);
        start.at = up_to(self.has(Travel), PLACES.len() as i16 - 1) as usize;
        let banned = (rng.u8(..5) == 0).then(|| rng.usize(..size.raw_items));
        Question { start, order: rng.usize(..self.orders.len()), banned }
    }

    pub fn allows(&self, question: &Question, deed: Deed) -> bool {
        let Deed::Craft(recipe, _) = deed else { return true };
        question.banned.is_none_or(|item| !self.recipes[recipe].gives.contains(&item))
    }
}

impl Written {
    /// `None` if it takes more than `most` situations to tell.
    pub fn search(&self, question: &Question, most: usize) -> Option<Verdict> {
        let deeds: Vec<_> = self.deeds().into_iter().filter(|&deed| self.game.allows(question, deed)).collect();
        let successors = |holdings: &Holdings| {
            deeds.iter().filter_map(|&deed| self.step(holdings, deed)).map(|(next, cost)| (next, cost.into())).collect()
        };
        let order = self.game.orders[question.order];
        dijkstra::search(question.start, most, |holdings| order.is_met(holdings), successors)
    }

    /// The cost of a plan, if it can be carried out and fills the order.
    pub fn replay(&self, question: &Question, plan: &[Deed]) -> Option<u32> {
        let (mut holdings, mut total) = (question.start, 0);
        for &deed in plan {
            let (next, cost) = self.step(&holdings, deed).filter(|_| self.game.allows(question, deed))?;
            (holdings, total) = (next, total + cost);
        }
        self.game.orders[question.order].is_met(&holdings).then_some(total)
    }
}
