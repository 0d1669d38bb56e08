//! How one of the townsfolk senses and acts.

use super::rules::{Action, Deed, Place, Rules, Slot, State, Target};
use super::{Streets, Tally};
use crate::Point;
use fastrand::Rng;
use goap_core::{Actor, Claim, Event, Outcome, Status, Step, Waypoint};
use std::time::Duration;

/// Hunger and tiredness rise by one in so many ticks.
const HUNGER_TICKS: u32 = 20;
const TIREDNESS_TICKS: u32 = 30;

/// The rent falls due once in so many ticks. It is a fixed sum and a share of the purse.
const RENT_TICKS: u32 = 1_200;
const LEAST_RENT: i32 = 30;
const RENT_PERCENT: i32 = 25;

/// What a job should bring in.
const WAGE: i32 = 30;

const PEOPLE_FOR_A_KEY: u32 = 4;

/// What the game knows of one person. The purse, the bag and the chest are in the agent's facts.
pub struct Body {
    /// Where they stand.
    pub at: Point,
    /// Where their bed and their chest are.
    pub home: Point,
    /// What they are good at.
    pub trade: usize,
    /// From 0 to 10, in each trade.
    pub skills: Vec<i32>,
    /// Whether they can take the short way, through the gate.
    pub has_key: bool,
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

pub(super) fn skill(is_own_trade: bool, rng: &mut Rng) -> i32 {
    rng.i32(if is_own_trade { 5..=10 } else { 0..=2 })
}

impl Body {
    pub(super) fn new(trade: usize, trades: usize, home: Point, rng: &mut Rng) -> Self {
        Self {
            at: home,
            home,
            trade,
            skills: (0..trades).map(|each| skill(each == trade, rng)).collect(),
            has_key: rng.u32(..PEOPLE_FOR_A_KEY) == 0,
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
pub struct View<'a, R> {
    /// What the domain's names mean.
    pub rules: &'a R,
    /// The person.
    pub body: &'a mut Body,
    /// The town.
    pub streets: &'a mut Streets,
    /// What the townsfolk have done.
    pub tally: &'a mut Tally,
}

impl<R: Rules> View<'_, R> {
    pub(super) fn place(&self, target: Target<R>) -> Point {
        match self.rules.place(target) {
            Place::Home => self.body.home,
            Place::Hall => self.streets.hall,
            Place::Site(site) => self.streets.sites[site],
            Place::Shop(shop) => self.streets.stores[shop].at,
        }
    }
}

impl<R: Rules> Actor<R::Domain, Point> for View<'_, R> {
    fn sense(&mut self, state: &mut State<R>) {
        let (rules, body, clock) = (self.rules, &*self.body, self.streets.clock());
        rules.set(state, Slot::Clock, clock);
        rules.set(state, Slot::HasKey, body.has_key.into());
        rules.set(state, Slot::Hunger, (body.unfed / HUNGER_TICKS) as i32);
        rules.set(state, Slot::Tiredness, (body.awake / TIREDNESS_TICKS) as i32);
        rules.set(state, Slot::Rent, body.rent);
        if !body.is_on_a_job {
            rules.set(state, Slot::Target, rules.purse(state) + WAGE);
        }
        for (trade, &skill) in body.skills.iter().enumerate() {
            rules.set(state, Slot::Skill(trade), skill);
        }
        for (shop, store) in self.streets.stores.iter().enumerate() {
            let hours = store.hours_from(clock);
            rules.set(state, Slot::Opens(shop), hours.start);
            rules.set(state, Slot::Closes(shop), hours.end);
            for (item, &stock) in store.stock.iter().enumerate() {
                rules.set(state, Slot::Stock(shop, item), stock);
                rules.set(state, Slot::Price(shop, item), store.price(item));
            }
        }
    }

    fn travel_between(&mut self, from: Option<Waypoint<R::Domain>>, to: Waypoint<R::Domain>) -> Option<u32> {
        let start = from.map_or(self.body.at, |from| self.place(from.target()));
        Some(self.streets.wall.minutes(start, self.place(to.target()), to.is_open(self.rules.fact(Slot::HasKey))))
    }

    fn claim(&mut self, _: Action<R>, target: Option<Target<R>>) -> Claim<Point> {
        target.map_or(Claim::Nothing, |target| Claim::Granted(self.place(target)))
    }

    fn approach(&mut self, step: &mut Step<R::Domain, Point>, dt: Duration) -> Status {
        step.handle().map_or(Status::Failed, |&to| self.streets.wall.walk(&mut self.body.at, to, self.body.has_key, dt))
    }

    /// Two customers may reach for the last one on the same tick.
    fn tick(&mut self, action: Action<R>, _: Duration) -> Status {
        let is_served = match self.rules.deed(action) {
            Deed::Deal { shop, item, count } => self.streets.stores[shop].shelve(item, count),
            _ => true,
        };
        if is_served { Status::Done } else { Status::Failed }
    }

    fn exit(&mut self, action: Action<R>, outcome: Outcome) {
        match self.rules.deed(action) {
            _ if outcome != Outcome::Done => {}
            Deed::Craft => self.tally.recipes_worked += 1,
            Deed::Deal { .. } => self.tally.deals += 1,
            Deed::Eat { fills } => self.body.unfed = self.body.unfed.saturating_sub(fills.saturating_mul(HUNGER_TICKS)),
            Deed::Sleep => self.body.awake = 0,
            Deed::PayRent => self.body.rent = 0,
            Deed::Wait | Deed::Other => {}
        }
    }

    fn observe(&mut self, event: Event<R::Domain>) {
        match event {
            Event::GoalStarted(goal) if self.rules.is_job(goal) => self.body.is_on_a_job = true,
            Event::GoalEnded(goal, _) if self.rules.is_job(goal) => self.body.is_on_a_job = false,
            _ => {}
        }
    }
}
