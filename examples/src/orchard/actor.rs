//! How a picker senses and acts. The game keeps the counts: effects only tell the planner what to expect.

use super::picker::{Action, Domain, State, Target};
use super::plot::{Plot, Site};
use crate::Point;
use crate::runner::TICK;
use fastrand::Rng;
use goap_core::{Actor, Claim, Outcome, Sensor, Status, Step};
use std::time::Duration;

pub const SPEED: f32 = 3.0;
const GLANCE: Duration = Duration::from_secs(1);

/// All of a picker but the mind.
#[derive(Clone, Debug)]
pub struct Body {
    /// From 1.
    pub id: u64,
    /// Where it stands.
    pub at: Point,
    /// The apples it carries.
    pub basket: i32,
    /// The ticks since its last meal.
    pub hunger: u32,
    /// The nearest apple, as of its last look round.
    pub nearest_apple: Sensor<Option<usize>>,
}

impl Body {
    pub(super) fn new(id: u64, at: Point, hunger: u32) -> Self {
        Self { id, at, basket: 0, hunger, nearest_apple: Sensor::new(GLANCE, None) }
    }
}

/// What has become of the apples that were picked.
#[derive(Clone, Copy, Debug, Default)]
pub struct Harvest {
    /// All that pickers took from a tree.
    pub picked: usize,
    /// Thrown away.
    pub wormy: usize,
    /// Taken to a cart.
    pub sold: usize,
    /// Taken to a table.
    pub eaten: usize,
}

/// One picker's view of the world, for one tick.
pub struct View<'a> {
    pub body: &'a mut Body,
    pub plot: &'a mut Plot,
    pub harvest: &'a mut Harvest,
    pub rng: &'a mut Rng,
    pub is_day: bool,
}

impl View<'_> {
    fn site(&self, target: Target) -> Option<Site> {
        match target {
            Target::Apple => self.body.nearest_apple.value().map(Site::Apple),
            Target::Cart => Some(Site::Cart),
            Target::Table => Some(Site::Table),
            Target::Hut => Some(Site::Hut),
        }
    }

    fn pick(&mut self, apple: usize) {
        self.plot.pluck(apple, self.rng);
        self.harvest.picked += 1;
        if self.rng.u32(..10) == 0 {
            self.harvest.wormy += 1;
        } else {
            self.body.basket += 1;
        }
    }

    fn empty_basket(&mut self) -> usize {
        std::mem::take(&mut self.body.basket) as usize
    }
}

impl Actor<Domain, Site> for View<'_> {
    fn sense(&mut self, state: &mut State) {
        let Body { id, at, basket, nearest_apple, .. } = &mut *self.body;
        if nearest_apple.value().is_some_and(|apple| !self.plot.is_for(*id, apple)) {
            nearest_apple.expire();
        }
        nearest_apple.update(TICK, || self.plot.nearest_apple(*id, *at));
        state.set_apple_in_sight(nearest_apple.value().is_some());
        state.set_apples(*basket);
        state.set_is_day(self.is_day);
    }

    fn travel(&mut self, from: Option<Target>, to: Target) -> Option<u32> {
        let position = |target| self.plot.position(self.site(target)?);
        Some(from.map_or(Some(self.body.at), position)?.cost_to(position(to)?))
    }

    fn claim(&mut self, _: Action, target: Option<Target>) -> Claim<Site> {
        let site = target.and_then(|target| self.site(target));
        if let Some(Site::Apple(apple)) = site {
            self.plot.apples[apple].picker = Some(self.body.id);
        }
        site.into()
    }

    fn release(&mut self, _: Action, site: Option<Site>) {
        if let Some(Site::Apple(apple)) = site {
            self.plot.apples[apple].picker = None;
        }
    }

    fn is_present(&mut self, _: Action, &site: &Site) -> bool {
        self.plot.position(site).is_some()
    }

    /// Looking the site up on each tick is all it takes to follow the cart.
    fn approach(&mut self, step: &mut Step<Domain, Site>, dt: Duration) -> Status {
        let to = step.handle().and_then(|&site| self.plot.position(site));
        to.map_or(Status::Failed, |to| self.body.at.walk(to, SPEED, dt))
    }

    fn tick(&mut self, action: Action, _: Duration) -> Status {
        if action == Action::Sleep && !self.is_day { Status::Running } else { Status::Done }
    }

    fn exit_step(&mut self, step: &Step<Domain, Site>, outcome: Outcome) {
        match (outcome, step.action(), step.handle()) {
            (Outcome::Done, Action::Pick, Some(&Site::Apple(apple))) => self.pick(apple),
            (Outcome::Done, Action::Sell, _) => self.harvest.sold += self.empty_basket(),
            (Outcome::Done, Action::Eat, _) => {
                self.harvest.eaten += self.empty_basket();
                self.body.hunger = 0;
            }
            _ => {}
        }
    }

    /// One lost apple says nothing about the next.
    fn rest(&mut self, _: Action, _: Outcome) -> Duration {
        Duration::ZERO
    }
}
