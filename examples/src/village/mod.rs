//! Many hands, spread over the work: priorities follow the store, and fall with each villager on a goal.

mod actor;
mod domain;
mod land;
mod systems;

pub use domain::villager;
pub use land::Land;
pub use systems::{Legs, Needs};

use crate::Point;
use crate::runner::{Game, Observer, Scene, TICK, Who};
use actor::View;
use fastrand::Rng;
use goap_core::{ActionSet, Agent, Crowd, Planner};
use villager::{Domain, Goal, Good, Target};

/// By how much another goal has to win, so that one delivery does not turn everyone round.
const MARGIN: u16 = 20;

/// Villagers keep a store of food and water, and spread out over the work.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Settings {
    #[command(flatten)]
    options: Options,
    /// Go to the nearest bush, deer or well, and not to the one that makes the whole walk shortest
    #[arg(long)]
    nearest: bool,
}

// Who lives in the village. A doc comment would replace that of `Settings` in the help.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Options {
    /// How many villagers there are
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = clap::value_parser!(u32).range(..=100_000))]
    pub agents: u32,
    /// The priority that gathering loses for each other villager on it
    #[arg(long, value_name = "PRIORITY", default_value_t = 10)]
    pub crowding: u16,
}

/// A kind of villager.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trade {
    /// Picks berries and draws water.
    Gatherer,
    /// Brings in meat, and no water.
    Hunter,
    /// Lives off the store.
    Elder,
}

impl Trade {
    fn actions(self) -> ActionSet<Domain> {
        match self {
            Self::Gatherer => villager::EVERYONE | villager::GATHERING,
            Self::Hunter => villager::EVERYONE | villager::HUNTING,
            Self::Elder => villager::EVERYONE,
        }
    }

    fn who(self, id: u64) -> Who {
        let role = match self {
            Self::Gatherer => "gatherer",
            Self::Hunter => "hunter",
            Self::Elder => "elder",
        };
        Who { role, id }
    }
}

/// One of those who live in the village.
pub struct Villager {
    /// Its mind.
    pub agent: Agent<Domain, Point>,
    /// What limits its actions.
    pub trade: Trade,
    /// Its part of the movement system.
    pub legs: Legs,
    /// Its part of the needs system.
    pub needs: Needs,
}

impl Villager {
    fn new(id: u32, rng: &mut Rng) -> Self {
        let trade = match id % 8 {
            7 => Trade::Hunter,
            0 => Trade::Elder,
            _ => Trade::Gatherer,
        };
        let legs = Legs { at: land::CENTRE.scattered(8.0, rng), destination: None, orders: 0 };
        Self {
            agent: Agent::default().with_actions(trade.actions()).with_margin(MARGIN),
            trade,
            legs,
            needs: Needs::new(rng),
        }
    }
}

/// The game.
pub struct Village {
    /// What the villagers share.
    pub land: Land,
    /// In the order of their ids, which start at 1.
    pub villagers: Vec<Villager>,
    crowd: Crowd<Domain>,
    crowding: u16,
    planner: Planner<Domain, 128>,
    plans_places: bool,
    rng: Rng,
    metres_walked: f64,
    needs_relieved: usize,
    deliveries: usize,
}

impl Village {
    /// A village whose store is nearly empty, and whose people go to the nearest place of each kind.
    pub fn new(seed: u64, Options { agents, crowding }: Options) -> Self {
        let mut rng = Rng::with_seed(seed);
        let land = Land::new(&mut rng);
        let villagers = (1..=agents).map(|id| Villager::new(id, &mut rng)).collect();
        let (crowd, planner) = (Crowd::new(), Planner::new());
        Self {
            land,
            villagers,
            crowd,
            crowding,
            planner,
            plans_places: false,
            rng,
            metres_walked: 0.0,
            needs_relieved: 0,
            deliveries: 0,
        }
    }

    /// This village, with plans that choose which bush, deer or well.
    #[must_use]
    pub fn planning_places(self) -> Self {
        Self { plans_places: true, ..self }
    }
}

impl Game for Village {
    const NAME: &'static str = "village";
    type Options = Settings;

    fn start(seed: u64, settings: &Settings) -> Result<Self, String> {
        let village = Self::new(seed, settings.options);
        Ok(if settings.nearest { village } else { village.planning_places() })
    }

    fn tick(&mut self, observer: &mut impl Observer) {
        for (id, Villager { agent, trade, legs, needs }) in (1..).zip(&mut self.villagers) {
            self.metres_walked += f64::from(legs.tick());
            needs.tick(&mut self.rng, |need, level| agent.state_mut().set_level(need, level));
            for &good in Good::ALL {
                agent.state_mut().set_stock(good, self.land.stock[good as usize]);
                self.crowd.spread(agent, Goal::StockUp(good), self.crowding);
            }

            let mut view =
                View { legs, needs, land: &mut self.land, rng: &mut self.rng, plans_places: self.plans_places };
            let events = agent.tick(&mut self.planner, &mut view, TICK);
            self.crowd.record(&events);
            observer.events(trade.who(id), agent, events);
            match events.met() {
                Some(Goal::Relieve(_)) => self.needs_relieved += 1,
                Some(Goal::StockUp(_)) => self.deliveries += 1,
                _ => {}
            }
        }
    }

    fn show(&mut self, scene: &mut impl Scene) {
        for &kind in Target::ALL {
            self.land.all(kind).for_each(|at| scene.target(kind, at, true));
        }
        for (id, Villager { agent, trade, legs, needs }) in (1..).zip(&mut self.villagers) {
            let Legs { at, destination, .. } = *legs;
            let mut view =
                View { legs, needs, land: &mut self.land, rng: &mut self.rng, plans_places: self.plans_places };
            let held = agent.step().and_then(|step| step.handle().copied());
            let later = agent.waypoints().skip(held.iter().len()).filter_map(|waypoint| view.place(waypoint?, at));
            let route: Vec<_> = held.into_iter().chain(later).collect();
            scene.traveller(trade.who(id), agent, at, destination, &mut view, &route);
        }
    }

    fn counters(&self) -> Vec<(&'static str, usize)> {
        let on = |good| self.crowd.on(Goal::StockUp(good)) as usize;
        vec![
            ("food in store", self.land.stock[Good::Food as usize] as usize),
            ("water in store", self.land.stock[Good::Water as usize] as usize),
            ("fetching food", on(Good::Food)),
            ("fetching water", on(Good::Water)),
            ("deliveries", self.deliveries),
            ("needs relieved", self.needs_relieved),
            ("metres walked", self.metres_walked as usize),
        ]
    }
}
