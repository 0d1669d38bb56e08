//! The game that must not stall: recipes, stockpiles, long walks and the player's orders, on one planner.

mod actor;
mod domain;
mod land;

pub use actor::{Body, View};
pub use domain::colonist;
pub use land::{Land, Piles};

use crate::Point;
use crate::runner::{Game, Observer, Scene, TICK, Tuner, Who};
use colonist::{Domain, Fact, Goal, Target};
use fastrand::Rng;
use goap_core::{Agent, Condition, Crowd, HeapPlanner, Order, Tuning};

const NODES: usize = 16_384;
const BUDGET: u32 = 2_048;
const ORDER_TICKS: u32 = 100;

/// By how much another goal has to win, so that no job is left for another.
const MARGIN: u16 = 50;

/// An order comes before any job, and after a meal or a bed.
const ORDER_PRIORITY: i32 = 100;

/// The game's own kinds of item, which the domain mirrors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Item {
    Log,
    Plank,
    Stone,
    Block,
    Ore,
    Coal,
    Ingot,
    Wheat,
    Flour,
    Bread,
    Chair,
    Tool,
}

/// Colonists gather, haul, craft and sell, and carry out the player's orders.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Options {
    /// How many colonists there are
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = clap::value_parser!(u32).range(..=100_000))]
    pub agents: u32,
    /// The planner's expansions per tick, for each 1,000 colonists or part of that
    #[arg(long, value_name = "EXPANSIONS", default_value_t = BUDGET, value_parser = clap::value_parser!(u32).range(1..))]
    pub budget: u32,
    /// Settle for the best plan that is found in so many expansions; 0 to look for the cheapest [default: an agent's own]
    #[arg(long, value_name = "EXPANSIONS")]
    pub effort: Option<u32>,
    /// The player gives an order once in so many ticks, for each 50 colonists; 0 for never
    #[arg(long, value_name = "TICKS", default_value_t = ORDER_TICKS)]
    pub orders: u32,
    /// Go to the nearest tree, rock, vein or field, and not to the one that makes the whole walk shortest
    #[arg(long)]
    pub nearest: bool,
}

impl Options {
    /// The defaults, for so many colonists.
    pub fn for_colonists(agents: u32) -> Self {
        Self { agents, budget: BUDGET, effort: None, orders: ORDER_TICKS, nearest: false }
    }
}

/// One of those who live in the colony.
pub struct Colonist {
    /// Its mind.
    pub agent: Agent<Domain, Point>,
    /// The rest of it.
    pub body: Body,
}

/// What the colony has done so far.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    /// Ticks of all colonists together.
    pub ticks_lived: usize,
    /// Those on which a colonist had no step to take, and did not end one.
    pub ticks_idle: usize,
    /// Those on which a colonist was starving.
    pub ticks_starving: usize,
    /// What the recipes have given.
    pub goods_made: usize,
    /// Sales at the market.
    pub lots_sold: usize,
    /// The player's orders that were carried out.
    pub orders_met: usize,
    /// By all colonists together.
    pub metres_walked: f64,
}

/// The game.
pub struct Colony {
    /// What the colonists share.
    pub land: Land,
    /// In the order of their ids, which start at 1.
    pub colonists: Vec<Colonist>,
    /// What they have done.
    pub tally: Tally,
    /// The one planner.
    pub planner: HeapPlanner<Domain>,
    crowd: Crowd<Domain>,
    tuning: Tuning<Domain>,
    options: Options,
    rng: Rng,
}

fn who(id: u64) -> Who {
    Who { role: "colonist", id }
}

/// An order to hold so many of each of some items.
///
/// # Panics
///
/// If it asks for more than a colonist can carry, or for more kinds than an order holds.
pub fn order(wanted: &[(i32, Item)]) -> Order<Domain> {
    let condition =
        |&(count, item): &(i32, Item)| Condition::at_least(Fact::Stock(item.into()), count).expect("it can be carried");
    Order::new(wanted.iter().map(condition)).expect("an order holds so many").with_priority(ORDER_PRIORITY)
}

/// Such as seven planks and a loaf.
pub fn whim(rng: &mut Rng) -> [(i32, Item); 2] {
    let bulk = [Item::Plank, Item::Block, Item::Flour, Item::Coal][rng.u32(..4) as usize];
    let piece = [Item::Bread, Item::Chair, Item::Tool, Item::Ingot][rng.u32(..4) as usize];
    [(rng.i32(3..=8), bulk), (1, piece)]
}

impl Colony {
    /// A colony whose stockpiles are empty.
    pub fn new(seed: u64, options: Options) -> Self {
        let mut rng = Rng::with_seed(seed);
        let land = Land::new(&mut rng);
        let mut colonist = |_| {
            let mut agent = Agent::default().with_margin(MARGIN);
            match options.effort {
                None => {}
                Some(0) => agent.clear_effort(),
                Some(effort) => agent.set_effort(effort),
            }
            Colonist { agent, body: Body::new(&mut rng, !options.nearest) }
        };
        let colonists = (0..options.agents).map(&mut colonist).collect();
        let planner = HeapPlanner::with_nodes(NODES).expect("there is memory for a planner");
        Self {
            land,
            colonists,
            tally: Tally::default(),
            planner,
            crowd: Crowd::new(),
            tuning: Tuning::new(),
            options,
            rng,
        }
    }

    /// The first half of a tick: every colonist senses, chooses a goal and plans.
    pub fn decide(&mut self, observer: &mut impl Observer) {
        self.planner.refill(self.options.budget.saturating_mul(self.options.agents.div_ceil(1_000)));
        for (id, Colonist { agent, body }) in (1..).zip(&mut self.colonists) {
            // A job is chosen between jobs, so only then does the crowd on each one matter.
            if agent.goal().is_none() {
                let jobs = Goal::ALL.iter().filter(|goal| matches!(goal, Goal::Supply(_) | Goal::Trade(_)));
                jobs.for_each(|&job| agent.set_shift(job, -((self.crowd.on(job) * 50 / self.options.agents) as i16)));
            }
            let mut view = View { body, land: &mut self.land, tally: &mut self.tally };
            let before = self.planner.stats();
            let events = agent.decide(&mut self.planner, &mut view, TICK);
            self.crowd.record(&events);
            self.tally.orders_met += usize::from(events.met_order());
            observer.events(who(id), agent, events);
            observer.charge(who(id), agent, before, self.planner.stats());
        }
    }

    /// The second half: every colonist acts, and the player may give orders.
    pub fn act(&mut self, observer: &mut impl Observer) {
        for (id, Colonist { agent, body }) in (1..).zip(&mut self.colonists) {
            (body.unfed, body.awake) = (body.unfed + 1, body.awake + 1);
            let mut view = View { body, land: &mut self.land, tally: &mut self.tally };
            let events = agent.act(&mut view, TICK);
            self.crowd.record(&events);
            self.tally.orders_met += usize::from(events.met_order());
            self.tally.ticks_lived += 1;
            self.tally.ticks_idle += usize::from(agent.action().is_none() && events.is_empty());
            self.tally.ticks_starving += usize::from(body.is_starving());
            observer.events(who(id), agent, events);
            if self.options.orders > 0 && self.rng.u32(..self.options.orders.saturating_mul(50)) == 0 {
                let order = order(&whim(&mut self.rng));
                observer.news(format_args!("the player orders {} to get {order}", who(id)));
                agent.set_order(order);
            }
        }
    }
}

impl Game for Colony {
    const NAME: &'static str = "colony";
    type Options = Options;

    fn start(seed: u64, options: &Options) -> Result<Self, String> {
        Ok(Self::new(seed, *options))
    }

    fn tick(&mut self, observer: &mut impl Observer) {
        self.decide(observer);
        self.act(observer);
    }

    fn show(&mut self, scene: &mut impl Scene) {
        for &kind in Target::ALL {
            self.land.all(kind).iter().for_each(|&at| scene.target(kind, at, true));
        }
        for (id, Colonist { agent, body }) in (1..).zip(&mut self.colonists) {
            let (at, heading) = (body.at, agent.step().and_then(|step| step.handle().copied()));
            let route: Vec<_> = agent.waypoints().filter_map(|waypoint| self.land.place(waypoint?, at)).collect();
            let mut view = View { body, land: &mut self.land, tally: &mut self.tally };
            scene.traveller(who(id), agent, at, heading, &mut view, &route);
        }
    }

    fn tune(&mut self, tuner: &mut impl Tuner) {
        if tuner.tune("Colonists", &mut self.tuning) {
            self.planner.rebuild_tables([self.tuning]).expect("there is memory for tables");
            self.colonists.iter_mut().for_each(|colonist| colonist.agent.set_tuning(self.tuning));
        }
    }

    fn counters(&self) -> Vec<(&'static str, usize)> {
        let Tally { ticks_lived, ticks_idle, ticks_starving, goods_made, lots_sold, orders_met, metres_walked } =
            self.tally;
        vec![
            ("goods made", goods_made),
            ("lots sold", lots_sold),
            ("orders carried out", orders_met),
            ("metres walked", metres_walked as usize),
            ("bread in store", self.land.stored(Item::Bread) as usize),
            ("idle, per thousand ticks", ticks_idle * 1000 / ticks_lived.max(1)),
            ("ticks spent starving", ticks_starving),
        ]
    }
}
