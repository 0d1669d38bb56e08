//! How one of the townsfolk senses and acts.

use super::townsfolk::{Action, Domain, Goal, Item, Meal, Shop, State, Target, Trade};
use super::{Streets, Tally};
use crate::Point;
use fastrand::Rng;
use goap_core::{Actor, Claim, Event, Outcome, Status, Step};
use std::time::Duration;

/// Metres a second.
const SPEED: f32 = 4.0;

/// Hunger and tiredness rise by one in so many ticks.
const HUNGER_TICKS: u32 = 20;
const TIREDNESS_TICKS: u32 = 30;

/// The rent falls due once in so many ticks. It is a fixed sum and a share of the purse.
const RENT_TICKS: u32 = 1_200;
const LEAST_RENT: i32 = 30;
const RENT_PERCENT: i32 = 25;

/// What a job should bring in.
const WAGE: i32 = 30;

/// What the game knows of one person. The purse, the bag and the chest are in the agent's facts.
pub struct Body {
    /// Where they stand.
    pub at: Point,
    /// Where their bed and their chest are.
    pub home: Point,
    /// What they are good at.
    pub trade: Trade,
    /// From 0 to 10, in each trade.
    pub skills: [i32; Trade::ALL.len()],
    /// Hunger, in ticks.
    pub unfed: u32,
    /// Ticks since they slept.
    pub awake: u32,
    /// The rent that they owe.
    pub rent: i32,
    /// Ticks until more falls due.
    pub rent_in: u32,
    is_on_a_job: bool,
}

impl Body {
    pub(super) fn new(trade: Trade, home: Point, rng: &mut Rng) -> Self {
        let skill = |each| if Trade::ALL[each] == trade { rng.i32(5..=10) } else { rng.i32(0..=2) };
        Self {
            at: home,
            home,
            trade,
            skills: std::array::from_fn(skill),
            unfed: rng.u32(..50 * HUNGER_TICKS),
            awake: rng.u32(..70 * TIREDNESS_TICKS),
            rent: 0,
            rent_in: rng.u32(1..=RENT_TICKS),
            is_on_a_job: false,
        }
    }

    /// Lets a tick pass.
    pub(super) fn age(&mut self, purse: i32) {
        (self.unfed, self.awake, self.rent_in) = (self.unfed + 1, self.awake + 1, self.rent_in - 1);
        if self.rent_in == 0 {
            (self.rent, self.rent_in) = (self.rent + LEAST_RENT + purse * RENT_PERCENT / 100, RENT_TICKS);
        }
    }

    /// Whether their hunger is at the top of the scale.
    pub fn is_starving(&self) -> bool {
        self.unfed >= 100 * HUNGER_TICKS
    }
}

/// One person's view of the town, for one tick. A step's handle is the point that it goes to.
pub struct View<'a> {
    /// The person.
    pub body: &'a mut Body,
    /// The town.
    pub streets: &'a mut Streets,
    /// What the townsfolk have done.
    pub tally: &'a mut Tally,
}

impl View<'_> {
    pub(super) fn place(&self, target: Target) -> Point {
        match target {
            Target::Home => self.body.home,
            Target::Hall => self.streets.hall,
            Target::Site(site) => self.streets.sites[site as usize],
            Target::Shop(shop) => self.streets.stores[shop as usize].at,
        }
    }
}

impl Actor<Domain, Point> for View<'_> {
    fn sense(&mut self, state: &mut State) {
        state.set_hunger((self.body.unfed / HUNGER_TICKS) as i32);
        state.set_tiredness((self.body.awake / TIREDNESS_TICKS) as i32);
        state.set_rent(self.body.rent);
        if !self.body.is_on_a_job {
            state.set_target(state.purse() + WAGE);
        }
        for (&trade, &skill) in Trade::ALL.iter().zip(&self.body.skills) {
            state.set_skill(trade, skill);
        }
        for (&shop, store) in Shop::ALL.iter().zip(&self.streets.stores) {
            for &item in Item::ALL {
                state.set_stock(shop, item, store.stock[item as usize]);
                state.set_price(shop, item, store.price(item));
            }
        }
    }

    fn travel(&mut self, from: Option<Target>, to: Target) -> Option<u32> {
        Some(from.map_or(self.body.at, |from| self.place(from)).cost_to(self.place(to)))
    }

    fn claim(&mut self, _: Action, target: Option<Target>) -> Claim<Point> {
        target.map_or(Claim::Nothing, |target| Claim::Granted(self.place(target)))
    }

    fn approach(&mut self, step: &mut Step<Domain, Point>, dt: Duration) -> Status {
        step.handle().map_or(Status::Failed, |&to| self.body.at.walk(to, SPEED, dt))
    }

    /// Two customers may reach for the last one on the same tick.
    fn tick(&mut self, action: Action, _: Duration) -> Status {
        let is_served = match action {
            Action::Buy(shop, item) => self.streets.stores[shop as usize].shelve(item, -1),
            Action::Sell(shop, item) => self.streets.stores[shop as usize].shelve(item, 1),
            _ => true,
        };
        if is_served { Status::Done } else { Status::Failed }
    }

    fn exit(&mut self, action: Action, outcome: Outcome) {
        match action {
            _ if outcome != Outcome::Done => {}
            Action::Craft(_) => self.tally.recipes_worked += 1,
            Action::Buy(..) | Action::Sell(..) => self.tally.deals += 1,
            Action::Eat(meal) => {
                self.body.unfed = self.body.unfed.saturating_sub(Meal::FILLS[meal as usize] as u32 * HUNGER_TICKS);
            }
            Action::Sleep => self.body.awake = 0,
            Action::PayRent => self.body.rent = 0,
            Action::Stow(_) | Action::Fetch(_) => {}
        }
    }

    fn observe(&mut self, event: Event<Domain>) {
        match event {
            Event::GoalStarted(Goal::Earn) => self.body.is_on_a_job = true,
            Event::GoalEnded(Goal::Earn, _) => self.body.is_on_a_job = false,
            _ => {}
        }
    }
}
