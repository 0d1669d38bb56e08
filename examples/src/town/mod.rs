//! An economy with nothing set: trades, shops whose prices move, rents and the player's orders, on one planner.

mod actor;
mod domain;
mod shop;

pub use actor::{Body, View};
pub use domain::townsfolk;
pub use shop::Store;

use crate::Point;
use crate::runner::{Game, Observer, Scene, TICK, Who};
use fastrand::Rng;
use goap_core::{Agent, Condition, Event, Events, GoalEnd, HeapPlanner, Order};
use std::time::{Duration, Instant};
use townsfolk::{Domain, Fact, Item, Shop, Site, State, Target, Trade};

const PEOPLE: u32 = 150;
const NODES: usize = 16_384;
const BUDGET: u32 = 2_048;
const ORDER_TICKS: u32 = 40;

/// An order comes before work and the rent, and after a meal or a bed.
const ORDER_PRIORITY: i32 = 100;

const CENTRE: Point = Point::new(40.0, 40.0);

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

/// The places that the townsfolk share.
pub struct Streets {
    /// Where the rent is paid.
    pub hall: Point,
    /// Where the work is done.
    pub sites: [Point; Site::ALL.len()],
    /// The shops.
    pub stores: [Store; Shop::ALL.len()],
}

/// One of the townsfolk.
pub struct Person {
    /// Their mind.
    pub agent: Agent<Domain, Point>,
    /// The rest of them.
    pub body: Body,
}

impl Person {
    /// Someone with a few coins, some bread at home and the tool of the trade.
    fn new(trade: Trade, rng: &mut Rng) -> Self {
        let tool = match trade {
            Trade::Farmer => Item::Sickle,
            Trade::Forester => Item::Axe,
            Trade::Miner => Item::Pick,
            Trade::Smith => Item::Hammer,
            Trade::Weaver => Item::Knife,
            Trade::Cook => Item::Pot,
        };
        let state = State::new().with_purse(rng.i32(10..=80)).with_chest(Item::Bread, rng.i32(0..=3)).with_bag(tool, 1);
        Self { agent: Agent::new(state), body: Body::new(trade, CENTRE.scattered(25.0, rng), rng) }
    }
}

/// What the townsfolk have done so far.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    /// Ticks of all townsfolk together.
    pub ticks_lived: usize,
    /// Those on which a person had no step to take, and did not end one.
    pub ticks_idle: usize,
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
    fn record(&mut self, events: &Events<Domain>) {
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
pub struct Town {
    /// What the townsfolk share.
    pub streets: Streets,
    /// In the order of their ids, which start at 1.
    pub people: Vec<Person>,
    /// What they have done.
    pub tally: Tally,
    /// The one planner.
    pub planner: HeapPlanner<Domain>,
    ticks: u32,
    time_deciding: Duration,
    options: Options,
    rng: Rng,
}

fn who(id: u64, body: &Body) -> Who {
    Who { role: ["farmer", "forester", "miner", "smith", "weaver", "cook"][body.trade as usize], id }
}

/// An order to have so many of each of some items in the bag.
///
/// # Panics
///
/// If a count is out of the bag's range, or there are more kinds than an order holds.
pub fn order(wanted: &[(i32, Item)]) -> Order<Domain> {
    let condition = |&(count, item): &(i32, Item)| Condition::at_least(Fact::Bag(item), count).expect("it is in range");
    Order::new(wanted.iter().map(condition)).expect("an order holds so many").with_priority(ORDER_PRIORITY)
}

/// A few of something cheap, and one of anything. That may be the relic, which nobody can get.
fn whim(rng: &mut Rng) -> [(i32, Item); 2] {
    let bulk = [Item::Plank, Item::Nail, Item::Thread, Item::Flour, Item::Brick][rng.usize(..5)];
    [(rng.i32(2..=5), bulk), (1, Item::ALL[rng.usize(..Item::ALL.len())])]
}

impl Town {
    /// A town on its first morning.
    pub fn new(seed: u64, options: Options) -> Self {
        let mut rng = Rng::with_seed(seed);
        let streets = Streets {
            hall: CENTRE,
            sites: std::array::from_fn(|_| CENTRE.scattered(38.0, &mut rng)),
            stores: std::array::from_fn(|_| Store::new(CENTRE.scattered(25.0, &mut rng), &mut rng)),
        };
        let trades = Trade::ALL.iter().cycle().take(options.agents as usize);
        let people = trades.map(|&trade| Person::new(trade, &mut rng)).collect();
        let planner = HeapPlanner::with_nodes(NODES).expect("there is memory for a planner");
        Self {
            streets,
            people,
            tally: Tally::default(),
            planner,
            ticks: 0,
            time_deciding: Duration::ZERO,
            options,
            rng,
        }
    }

    /// The first half of a tick: everyone senses, chooses a goal and plans.
    pub fn decide(&mut self, observer: &mut impl Observer) {
        self.planner.refill(self.options.budget);
        for (id, Person { agent, body }) in (1..).zip(&mut self.people) {
            let mut view = View { body, streets: &mut self.streets, tally: &mut self.tally };
            let events = agent.decide(&mut self.planner, &mut view, TICK);
            self.tally.record(&events);
            observer.events(who(id, body), agent, events);
        }
    }

    /// The second half: everyone acts, carriers call at the shops, and the player may give an order.
    pub fn act(&mut self, observer: &mut impl Observer) {
        for (id, Person { agent, body }) in (1..).zip(&mut self.people) {
            let events = agent.act(&mut View { body, streets: &mut self.streets, tally: &mut self.tally }, TICK);
            body.age(agent.state().purse());
            self.tally.ticks_lived += 1;
            self.tally.ticks_idle += usize::from(agent.action().is_none() && events.is_empty());
            self.tally.ticks_starving += usize::from(body.is_starving());
            observer.events(who(id, body), agent, events);
        }
        self.streets.stores[self.ticks as usize % Shop::ALL.len()].meet_carrier(&mut self.rng);
        self.ticks += 1;
        if self.ticks.checked_rem(self.options.orders) == Some(0) && !self.people.is_empty() {
            let (place, order) = (self.rng.usize(..self.people.len()), order(&whim(&mut self.rng)));
            let Person { agent, body } = &mut self.people[place];
            observer.news(format_args!("the player orders {} to get {order}", who(place as u64 + 1, body)));
            agent.set_order(order);
        }
    }
}

impl Game for Town {
    const NAME: &'static str = "town";
    type Options = Options;

    fn start(seed: u64, options: &Options) -> Result<Self, String> {
        Ok(Self::new(seed, *options))
    }

    fn tick(&mut self, observer: &mut impl Observer) {
        let started = Instant::now();
        self.decide(observer);
        self.time_deciding += started.elapsed();
        self.act(observer);
    }

    fn show(&mut self, scene: &mut impl Scene) {
        let Streets { hall, sites, stores } = &self.streets;
        scene.target(Target::Hall, *hall, true);
        Site::ALL.iter().zip(sites).for_each(|(&site, &at)| scene.target(Target::Site(site), at, true));
        Shop::ALL.iter().zip(stores).for_each(|(&shop, store)| scene.target(Target::Shop(shop), store.at, true));
        for (id, Person { agent, body }) in (1..).zip(&mut self.people) {
            let (who, at, heading) = (who(id, body), body.at, agent.step().and_then(|step| step.handle().copied()));
            let mut view = View { body, streets: &mut self.streets, tally: &mut self.tally };
            let route: Vec<_> = agent.waypoints().flatten().map(|waypoint| view.place(waypoint.target())).collect();
            scene.traveller(who, agent, at, heading, &mut view, &route);
        }
    }

    fn counters(&self) -> Vec<(&'static str, usize)> {
        let tally = self.tally;
        vec![
            ("goals met", tally.goals_met),
            ("orders carried out", tally.orders_met),
            ("recipes worked", tally.recipes_worked),
            ("purchases and sales", tally.deals),
            ("searches", self.planner.searches() as usize),
            ("searches that failed", tally.searches_failed),
            ("idle, per thousand ticks", tally.ticks_idle * 1000 / tally.ticks_lived.max(1)),
            ("ticks spent starving", tally.ticks_starving),
        ]
    }

    fn time_deciding(&self) -> Option<Duration> {
        self.time_deciding.checked_div(self.ticks)
    }
}
