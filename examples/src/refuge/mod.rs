//! Survival, with surprises: goals by priority, actions made of shared behaviours, and saves in mid-action.

mod actor;
mod behaviours;
mod domain;
mod world;

pub use domain::survivor;
pub use world::{Body, Clip, Place, PlaceId, Yard};

use crate::runner::{Game, Observer, Scene, TICK, Who};
use actor::View;
use fastrand::Rng;
use goap_core::{Agent, Event, GoalEnd, Outcome, Planner};
use serde::{Deserialize, Serialize};
use std::fs;
use std::path::PathBuf;
use survivor::{Domain, Goal};

/// Survivors see to water, food, rest and calm between raids.
#[derive(Debug, clap::Args)]
pub struct Options {
    /// How many survivors there are
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u32).range(..=1000))]
    agents: u32,
    /// Save the game to this file after the last tick
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on from a saved game
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "agents"])]
    load: Option<PathBuf>,
}

/// One of those who live in the refuge.
#[derive(Serialize, Deserialize)]
pub struct Survivor {
    /// Its mind, with the step that it is in the middle of.
    pub agent: Agent<Domain, PlaceId>,
    /// The rest of it.
    pub body: Body,
}

/// The game. Serializing it is all there is to a save.
#[derive(Serialize, Deserialize)]
pub struct Refuge {
    /// What the survivors share.
    pub yard: Yard,
    /// In the order of their ids, which start at 1.
    pub survivors: Vec<Survivor>,
    ticks: u64,
    tally: Tally,
    /// A planner remembers nothing between searches, so a new one will do.
    #[serde(skip)]
    planner: Box<Planner<Domain, 64>>,
}

#[derive(Default, Serialize, Deserialize)]
struct Tally {
    needs_eased: u32,
    chores_interrupted: u32,
    steps_failed: u32,
}

impl Tally {
    fn count(&mut self, event: Event<Domain>) {
        let count = match event {
            Event::GoalEnded(Goal::Ease(_), GoalEnd::Met) => &mut self.needs_eased,
            Event::GoalEnded(Goal::Upkeep, GoalEnd::Outranked) => &mut self.chores_interrupted,
            Event::StepEnded(_, why) if why.outcome() == Outcome::Failed => &mut self.steps_failed,
            _ => return,
        };
        *count = count.saturating_add(1);
    }
}

impl Refuge {
    /// A new game.
    pub fn new(seed: u64, survivors: u32) -> Self {
        let mut rng = Rng::with_seed(seed);
        let survivors =
            (0..survivors).map(|_| Survivor { agent: Agent::default(), body: Body::new(&mut rng) }).collect();
        Self { yard: Yard::new(rng), survivors, ticks: 0, tally: Tally::default(), planner: Box::default() }
    }
}

fn who(id: u64) -> Who {
    Who { role: "survivor", id }
}

impl Game for Refuge {
    const NAME: &'static str = "refuge";
    type Options = Options;

    fn start(seed: u64, options: &Options) -> Result<Self, String> {
        let Some(path) = &options.load else { return Ok(Self::new(seed, options.agents)) };
        let text = fs::read_to_string(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
        serde_json::from_str(&text).map_err(|error| format!("{} is not a saved refuge: {error}", path.display()))
    }

    fn finish(&self, options: &Options) -> Result<(), String> {
        let Some(path) = &options.save else { return Ok(()) };
        let text = serde_json::to_string_pretty(self).map_err(|error| format!("cannot save: {error}"))?;
        fs::write(path, text).map_err(|error| format!("cannot write {}: {error}", path.display()))
    }

    fn ticks_before(&self) -> u64 {
        self.ticks
    }

    fn tick(&mut self, observer: &mut impl Observer) {
        self.ticks = self.ticks.saturating_add(1);
        self.yard.tick(observer);
        for (id, Survivor { agent, body }) in (1..).zip(&mut self.survivors) {
            body.tick(self.yard.raid > 0);
            let events = agent.tick(&mut self.planner, &mut View { id, body, yard: &mut self.yard }, TICK);
            observer.events(who(id), agent, events);
            events.iter().for_each(|event| self.tally.count(event));
        }
    }

    fn show(&mut self, scene: &mut impl Scene) {
        for (id, place) in self.yard.places.iter().enumerate() {
            scene.target(place.kind, place.at, self.yard.is_usable(id));
        }
        for (id, Survivor { agent, body }) in (1..).zip(&mut self.survivors) {
            let heading = agent.step().and_then(|step| self.yard.position(*step.handle()?));
            scene.agent(who(id), agent, body.at, heading, &mut View { id, body, yard: &mut self.yard });
        }
    }

    fn counters(&self) -> Vec<(&'static str, usize)> {
        vec![
            ("rations in crates", self.yard.places.iter().map(|place| place.supplies as usize).sum()),
            ("gaps in the fence", self.yard.gaps as usize),
            ("needs eased", self.tally.needs_eased as usize),
            ("chores interrupted", self.tally.chores_interrupted as usize),
            ("steps failed", self.tally.steps_failed as usize),
        ]
    }
}
