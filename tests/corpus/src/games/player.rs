//! A player who makes each thing the plain way, when it is needed. The plan is seldom cheap, but it
//! proves that there is one where Dijkstra cannot.

use super::Feature::{BankMovesSome, Stamina};
use super::{Amount, Deed, Habit, Holdings, Order, Question, Wish, Written};

/// The domains' `max_steps`.
pub(super) const MOST_STEPS: usize = 512;

struct Player<'a> {
    written: &'a Written,
    now: Holdings,
    plan: Vec<Deed>,
}

impl Written {
    /// `None` if the player gets stuck, as one may with a full bag.
    pub fn plain_plan(&self, question: &Question) -> Option<Vec<Deed>> {
        let mut player = Player { written: self, now: question.start, plan: Vec::new() };
        if self.game.is_overloaded(&player.now) {
            let heaviest = (0..self.game.size.items).max_by_key(|&item| player.now.bag[item] * self.game.weights[item]);
            player.take(Deed::Drop(heaviest?))?;
        }
        player.fill(self.game.orders[question.order])?;
        self.replay(question, &player.plan).map(|_| player.plan)
    }
}

impl Player<'_> {
    fn take(&mut self, deed: Deed) -> Option<()> {
        let elsewhere = self.written.game.place(deed).filter(|&place| place != self.now.at);
        if let Some(place) = elsewhere.filter(|_| self.written.walks()) {
            self.take(Deed::Walk(place))?;
        }
        self.now = self.written.step(&self.now, deed)?.0;
        self.plan.push(deed);
        (self.plan.len() <= MOST_STEPS).then_some(())
    }

    fn fill(&mut self, order: Order) -> Option<()> {
        let Order { item, other, amount, .. } = order;
        while !order.is_met(&self.now) {
            match order.wish {
                Wish::AtLeast => self.gather(&[(item, amount), (other, 1)])?,
                Wish::Exactly if self.now.bag[item] > amount => return None,
                Wish::Exactly | Wish::EitherItem | Wish::MoreThanOther => self.make(item)?,
                Wish::Gold => {
                    self.gather(&[(item, 1)])?;
                    self.take(Deed::Sell(item))?;
                }
                Wish::Banked => {
                    self.gather(&[(item, 1)])?;
                    self.take(Deed::Deposit(item, self.written.game.has(BankMovesSome).then_some(1)))?;
                }
            }
        }
        Some(())
    }

    /// The latest item comes first, since making it may use up the others.
    fn gather(&mut self, needs: &[(usize, Amount)]) -> Option<()> {
        while let Some(&(item, _)) = needs.iter().filter(|&&(item, amount)| self.now.bag[item] < amount).max() {
            self.make(item)?;
        }
        Some(())
    }

    fn make(&mut self, item: usize) -> Option<()> {
        let Written { game, style } = self.written;
        let recipe = &game.recipes[item];
        let needs: Vec<_> = recipe.takes.iter().copied().chain(recipe.tools.first().map(|&tool| (tool, 1))).collect();
        self.gather(&needs)?;
        if game.has(Stamina) && recipe.is_gathering() && self.now.stamina == 0 {
            self.take(Deed::Rest)?;
        }
        self.take(Deed::Craft(item, style.has(Habit::AmountsAsParameters).then_some(1)))
    }
}
