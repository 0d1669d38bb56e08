//! The game chooses the goals: a state machine requests some, and each picker pursues the cheapest.

mod actor;
mod domain;
mod executor;
mod mood;
mod plot;

pub use actor::{Body, Harvest};
pub use domain::picker;
pub use mood::Mood;
pub use plot::{Apple, Plot, Site};

use crate::Point;
use crate::runner::{Game, Observer, Scene, TICK, Who};
use actor::View;
use executor::Executor;
use fastrand::Rng;
use goap_core::{Agent, Planner, Sensor};
use picker::{Domain, Target};
use std::time::Duration;

/// How many pickers share a plot.
pub const PICKERS_PER_PLOT: usize = 4;
const DAYLIGHT: u64 = 900;
const NIGHT: u64 = 150;
/// Distances are not facts, so the agent has to be told how often to weigh its goals again.
const RECONSIDER: Duration = Duration::from_secs(3);

/// Pickers fill their baskets, and eat or sell the apples.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Options {
    /// How many pickers there are
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    pub agents: u32,
    /// The most states that the planner may expand in a tick, for all pickers together
    #[arg(long, value_name = "EXPANSIONS", default_value_t = 5000, value_parser = clap::value_parser!(u32).range(1..))]
    pub budget: u32,
    /// Take only decisions from the agents, and run the actions with the game's own executor
    #[arg(long)]
    pub own_executor: bool,
}

/// One of those who work in the orchard.
pub struct Picker {
    /// Its mind.
    pub agent: Agent<Domain, Site>,
    /// The rest of it.
    pub body: Body,
    /// Where it is in the game's state machine.
    pub mood: Mood,
    executor: Option<Executor>,
}

/// The game.
pub struct Orchard {
    /// Laid out in a square.
    pub plots: Vec<Plot>,
    /// In the order of their ids, which start at 1, and of their plots.
    pub pickers: Vec<Picker>,
    /// The game's own counts.
    pub harvest: Harvest,
    /// Sensed once, for all pickers.
    pub is_day: Sensor<bool>,
    /// One for all pickers.
    pub planner: Planner<Domain, 64>,
    budget: u32,
    rng: Rng,
    ticks: u64,
}

impl Orchard {
    /// An orchard at dawn, with as many plots as its pickers need.
    pub fn new(seed: u64, Options { agents, budget, own_executor }: Options) -> Self {
        let mut rng = Rng::with_seed(seed);
        let count = (agents as usize).div_ceil(PICKERS_PER_PLOT);
        let row = (count as f64).sqrt().ceil() as usize;
        let centre = |index| Point::new((index % row) as f32 * plot::SIDE, (index / row) as f32 * plot::SIDE);
        let plots: Vec<_> = (0..count).map(|index| Plot::new(centre(index), &mut rng)).collect();
        let pickers = (0..agents as usize).map(|index| Picker {
            agent: Agent::default().with_interval(RECONSIDER),
            body: Body::new(
                index as u64 + 1,
                centre(index / PICKERS_PER_PLOT).scattered(12.0, &mut rng),
                rng.u32(..600),
            ),
            mood: Mood::Thrifty,
            executor: own_executor.then(Executor::default),
        });
        let (pickers, is_day) = (pickers.collect(), Sensor::new(Duration::from_secs(1), true));
        Self { plots, pickers, harvest: Harvest::default(), is_day, planner: Planner::new(), budget, rng, ticks: 0 }
    }

    fn sense_daylight(&mut self, observer: &mut impl Observer) -> bool {
        let was_day = *self.is_day.value();
        self.is_day.update(TICK, || self.ticks % (DAYLIGHT + NIGHT) < DAYLIGHT);
        let is_day = *self.is_day.value();
        if is_day != was_day {
            observer.news(if is_day { "the sun rises" } else { "night falls" });
        }
        is_day
    }
}

fn who(body: &Body) -> Who {
    Who { role: "picker", id: body.id }
}

impl Game for Orchard {
    const NAME: &'static str = "orchard";
    type Options = Options;

    fn start(seed: u64, options: &Options) -> Result<Self, String> {
        Ok(Self::new(seed, *options))
    }

    fn tick(&mut self, observer: &mut impl Observer) {
        let is_day = self.sense_daylight(observer);
        self.ticks += 1;
        self.plots.iter_mut().for_each(|plot| plot.tick(&mut self.rng));
        self.planner.refill(self.budget);

        for (index, Picker { agent, body, mood, executor }) in self.pickers.iter_mut().enumerate() {
            body.hunger = body.hunger.saturating_add(1);
            *mood = mood.next(is_day, body.hunger);
            agent.request(mood.goals().iter().copied());

            let (who, plot) = (who(body), &mut self.plots[index / PICKERS_PER_PLOT]);
            let view = &mut View { body, plot, harvest: &mut self.harvest, rng: &mut self.rng, is_day };
            let mut report = |agent: &_, events| observer.events(who, agent, events);
            if let Some(executor) = executor {
                let events = agent.decide(&mut self.planner, view, TICK);
                report(agent, events);
                executor.tick(agent, view, report);
            } else {
                let events = agent.tick(&mut self.planner, view, TICK);
                report(agent, events);
            }
        }
    }

    fn show(&mut self, scene: &mut impl Scene) {
        for plot in &self.plots {
            plot.apples.iter().for_each(|apple| scene.target(Target::Apple, apple.at, plot.is_ripe(apple)));
            for (kind, at) in [(Target::Cart, plot.cart), (Target::Table, plot.table), (Target::Hut, plot.hut)] {
                scene.target(kind, at, true);
            }
        }
        for (index, Picker { agent, body, .. }) in self.pickers.iter_mut().enumerate() {
            let (at, plot, is_day) = (body.at, &mut self.plots[index / PICKERS_PER_PLOT], *self.is_day.value());
            let heading = agent.step().and_then(|step| plot.position(*step.handle()?));
            let view = &mut View { body, plot, harvest: &mut self.harvest, rng: &mut self.rng, is_day };
            scene.agent(who(view.body), agent, at, heading, view);
        }
    }

    fn counters(&self) -> Vec<(&'static str, usize)> {
        let Harvest { picked, wormy, sold, eaten } = self.harvest;
        vec![
            ("apples picked", picked),
            ("wormy", wormy),
            ("sold", sold),
            ("eaten", eaten),
            ("searches", self.planner.searches() as usize),
            ("waiting for the planner", self.pickers.iter().filter(|picker| picker.agent.is_searching()).count()),
        ]
    }
}
