//! An economy with nothing set: trades, shops that keep hours and whose prices move, rents and the player's orders, on one planner.

mod actor;
mod domain;
mod loaded;
mod modded;
mod rules;
mod shop;
mod streets;
mod wall;

pub use actor::{Body, View};
pub use domain::townsfolk;
pub use loaded::LoadedRules;
pub use modded::{AnyTown, Flags, ModdedTown};
pub use rules::{Almanac, CompiledRules, Deed, Place, Rules, Slot};
pub use shop::Store;
pub use streets::Streets;
pub use wall::Wall;

use crate::Point;
use crate::runner::{Game, Observer, Scene, TICK, Who};
use fastrand::Rng;
use goap_core::{Agent, Condition, Domain, Event, Events, GoalEnd, HeapPlanner, Order, Phase};
use std::time::{Duration, Instant};
use streets::CENTRE;
use townsfolk::Item;

const PEOPLE: u32 = 150;
const NODES: usize = 16_384;
const BUDGET: u32 = 2_048;
const ORDER_TICKS: u32 = 40;

/// An order comes before work and the rent, and after a meal or a bed.
const ORDER_PRIORITY: i32 = 100;

/// Those of the trades that the town has without a mod.
const TOOLS: [Item; 6] = [Item::Sickle, Item::Axe, Item::Pick, Item::Hammer, Item::Knife, Item::Pot];

/// Townsfolk of six trades work, buy and sell, pay their rent, and carry out the player's orders.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Options {
    /// How many townsfolk there are
    #[arg(long, value_name = "N", default_value_t = PEOPLE, value_parser = clap::value_parser!(u32).range(..=10_000))]
    pub agents: u32,
    /// The planner's expansions per tick
    #[arg(long, value_name = "EXPANSIONS", default_value_t = BUDGET, value_parser = clap::value_parser!(u32).range(1..))]
    pub budget: u32,
    /// The player gives an order once in so many ticks; 0 for never
    #[arg(long, value_name = "TICKS", default_value_t = ORDER_TICKS)]
    pub orders: u32,
}

impl Default for Options {
    fn default() -> Self {
        Self { agents: PEOPLE, budget: BUDGET, orders: ORDER_TICKS }
    }
}

/// One of the townsfolk.
pub struct Person<D: Domain> {
    /// Their mind.
    pub agent: Agent<D, Point>,
    /// The rest of them.
    pub body: Body,
}

impl<D: Domain> Person<D> {
    /// Someone with a few coins, some bread at home and the tool of the trade.
    fn new(rules: &impl Rules<Domain = D>, trade: usize, rng: &mut Rng) -> Self {
        let mut state = rules.defaults();
        rules.set(&mut state, Slot::Purse, rng.i32(10..=80));
        rules.set(&mut state, Slot::Chest(Item::Bread as usize), rng.i32(0..=3));
        TOOLS.get(trade).into_iter().for_each(|&tool| rules.set(&mut state, Slot::Bag(tool as usize), 1));
        let body = Body::new(trade, rules.almanac().trades.len(), CENTRE.scattered(25.0, rng), rng);
        Self { agent: Agent::new(state), body }
    }
}

/// What the townsfolk have done so far.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    /// Ticks of all townsfolk together.
    pub ticks_lived: usize,
    /// Those on which a person had no step to take, and did not end one.
    pub ticks_idle: usize,
    /// Those on which a person stood at a shop's door, waiting for it to open.
    pub ticks_waiting: usize,
    /// Those on which a person was starving.
    pub ticks_starving: usize,
    /// Goals of every kind.
    pub goals_met: usize,
    /// The player's orders that were carried out.
    pub orders_met: usize,
    /// Searches that gave no plan.
    pub searches_failed: usize,
    /// Steps of `craft`.
    pub recipes_worked: usize,
    /// Purchases and sales.
    pub deals: usize,
}

impl Tally {
    fn record(&mut self, events: &Events<impl Domain>) {
        for event in events.iter() {
            match event {
                Event::GoalEnded(_, GoalEnd::Met) => self.goals_met += 1,
                Event::OrderEnded(GoalEnd::Met) => self.orders_met += 1,
                Event::SearchFailed(..) | Event::OrderSearchFailed(_) => self.searches_failed += 1,
                _ => {}
            }
        }
    }
}

/// The game.
pub struct Town<R: Rules = CompiledRules> {
    /// What the domain's names mean.
    pub rules: R,
    /// What the townsfolk share.
    pub streets: Streets,
    /// In the order of their ids, which start at 1.
    pub people: Vec<Person<R::Domain>>,
    /// What they have done.
    pub tally: Tally,
    /// The one planner.
    pub planner: HeapPlanner<R::Domain>,
    time_deciding: Duration,
    options: Options,
    rng: Rng,
}

fn who(rules: &impl Rules, id: u64, body: &Body) -> Who {
    Who { role: rules.almanac().trades[body.trade], id }
}

/// An order to have so many of each of some items in the bag.
///
/// # Panics
///
/// If a count is out of the bag's range, or there are more kinds than an order holds.
pub fn order(wanted: &[(i32, Item)]) -> Order<townsfolk::Domain> {
    let facts = wanted.iter().map(|&(count, item)| (count, townsfolk::Fact::Bag(item)));
    order_of(facts).expect("the counts are in range, and an order holds so many")
}

fn order_of<D: Domain>(wanted: impl Iterator<Item = (i32, D::Fact)>) -> Option<Order<D>> {
    let conditions: Option<Vec<_>> = wanted.map(|(count, fact)| Condition::at_least(fact, count).ok()).collect();
    Some(Order::new(conditions?).ok()?.with_priority(ORDER_PRIORITY))
}

/// A few of something cheap, and one of anything. That may be the relic, which nobody can get.
fn whim(items: usize, rng: &mut Rng) -> [(i32, usize); 2] {
    let bulk = [Item::Plank, Item::Nail, Item::Thread, Item::Flour, Item::Brick][rng.usize(..5)];
    [(rng.i32(2..=5), bulk as usize), (1, rng.usize(..items))]
}

impl Town {
    /// A town on its first morning.
    pub fn new(seed: u64, options: Options) -> Self {
        Self::with_rules(CompiledRules::new(), seed, options)
    }
}

impl<R: Rules> Town<R> {
    fn with_rules(rules: R, seed: u64, options: Options) -> Self {
        let mut rng = Rng::with_seed(seed);
        let streets = Streets::new(rules.almanac(), &mut rng);
        let trades = (0..rules.almanac().trades.len()).cycle().take(options.agents as usize);
        let people = trades.map(|trade| Person::new(&rules, trade, &mut rng)).collect();
        let planner = HeapPlanner::with_nodes(NODES).expect("there is memory for a planner");
        Self { rules, streets, people, tally: Tally::default(), planner, time_deciding: Duration::ZERO, options, rng }
    }

    /// The first half of a tick: everyone senses, chooses a goal and plans.
    pub fn decide(&mut self, observer: &mut impl Observer) {
        self.planner.refill(self.options.budget);
        for (id, Person { agent, body }) in (1..).zip(&mut self.people) {
            let mut view = View { rules: &self.rules, body, streets: &mut self.streets, tally: &mut self.tally };
            let before = self.planner.stats();
            let events = agent.decide(&mut self.planner, &mut view, TICK);
            self.tally.record(&events);
            observer.events(who(&self.rules, id, body), agent, events);
            observer.charge(who(&self.rules, id, body), agent, before, self.planner.stats());
        }
    }

    /// The second half: everyone acts, carriers call at the shops, and the player may give an order.
    pub fn act(&mut self, observer: &mut impl Observer) {
        let Self { rules, streets, tally, rng, .. } = self;
        for (id, Person { agent, body }) in (1..).zip(&mut self.people) {
            let events = agent.act(&mut View { rules, body, streets, tally }, TICK);
            body.age(rules.purse(&agent.state()));
            let acting = agent.step().filter(|step| step.phase() == Phase::Acting);
            tally.ticks_lived += 1;
            tally.ticks_idle += usize::from(agent.action().is_none() && events.is_empty());
            tally.ticks_waiting += usize::from(acting.is_some_and(|step| rules.deed(step.action()) == Deed::Wait));
            tally.ticks_starving += usize::from(body.is_starving());
            observer.events(who(rules, id, body), agent, events);
        }
        streets.age(rng);
        if streets.ticks.checked_rem(self.options.orders) == Some(0) && !self.people.is_empty() {
            let (place, wanted) = (rng.usize(..self.people.len()), whim(rules.almanac().items.len(), rng));
            let Person { agent, body } = &mut self.people[place];
            if let Some(order) = order_of(wanted.into_iter().map(|(count, item)| (count, rules.fact(Slot::Bag(item)))))
            {
                observer.news(format_args!("the player orders {} to get {order}", who(rules, place as u64 + 1, body)));
                agent.set_order(order);
            }
        }
    }

    fn play(&mut self, observer: &mut impl Observer) {
        let started = Instant::now();
        self.decide(observer);
        self.time_deciding += started.elapsed();
        self.act(observer);
    }

    fn picture(&mut self, scene: &mut impl Scene) {
        self.streets.show(self.rules.almanac(), scene);
        for (id, Person { agent, body }) in (1..).zip(&mut self.people) {
            let (who, at) = (who(&self.rules, id, body), body.at);
            let heading = agent.step().and_then(|step| step.handle().copied());
            let mut view = View { rules: &self.rules, body, streets: &mut self.streets, tally: &mut self.tally };
            let route: Vec<_> = agent.waypoints().flatten().map(|waypoint| view.place(waypoint.target())).collect();
            scene.traveller(who, agent, at, heading, &mut view, &route);
        }
    }

    fn figures(&self) -> Vec<(&'static str, usize)> {
        let tally = self.tally;
        vec![
            ("hour of the day", self.streets.clock() as usize / 60),
            ("goals met", tally.goals_met),
            ("orders carried out", tally.orders_met),
            ("recipes worked", tally.recipes_worked),
            ("purchases and sales", tally.deals),
            ("searches", self.planner.searches() as usize),
            ("searches that failed", tally.searches_failed),
            ("idle, per thousand ticks", tally.ticks_idle * 1000 / tally.ticks_lived.max(1)),
            ("at a door, per thousand", tally.ticks_waiting * 1000 / tally.ticks_lived.max(1)),
            ("ticks spent starving", tally.ticks_starving),
        ]
    }

    fn mean_time_deciding(&self) -> Option<Duration> {
        self.time_deciding.checked_div(self.streets.ticks)
    }
}

impl Game for Town {
    const NAME: &'static str = "town";
    type Options = Options;

    fn start(seed: u64, options: &Options) -> Result<Self, String> {
        Ok(Self::new(seed, *options))
    }

    fn tick(&mut self, observer: &mut impl Observer) {
        self.play(observer);
    }

    fn show(&mut self, scene: &mut impl Scene) {
        self.picture(scene);
    }

    fn counters(&self) -> Vec<(&'static str, usize)> {
        self.figures()
    }

    fn time_deciding(&self) -> Option<Duration> {
        self.mean_time_deciding()
    }
}
