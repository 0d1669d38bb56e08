//! Costs steer the choice: a sailor forges a sword or picks one up, whichever is cheaper with the walk.

mod domain;
mod island;

pub use domain::sailor;
pub use island::Island;

use crate::runner::{Game, Observer, Scene, TICK, Who};
use fastrand::Rng;
use goap_core::{Agent, Event, Planner, StepEnd};
use sailor::{Action, Domain, Target};

const SAILOR: Who = Who { role: "sailor", id: 1 };

/// A sailor forges a sword or picks one up, whichever is cheaper with the walk.
#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct Options {
    /// Add this to the cost of forging
    #[arg(long, value_name = "COST", default_value_t = 0)]
    pub forge_surcharge: u16,
    /// Add this to the cost of picking the sword up
    #[arg(long, value_name = "COST", default_value_t = 0)]
    pub pick_up_surcharge: u16,
}

/// The game. Each time the sailor boards, a round begins on a new island.
pub struct Boat {
    /// This round's map.
    pub island: Island,
    /// The sailor's mind.
    pub agent: Agent<Domain>,
    /// The ticks until a magpie takes the sword, if one is coming.
    pub magpie: Option<u32>,
    planner: Planner<Domain, 32>,
    rng: Rng,
    tally: Tally,
}

#[derive(Default)]
struct Tally {
    voyages: usize,
    forged: usize,
    picked_up: usize,
    stolen: usize,
}

impl Boat {
    /// The first round.
    pub fn new(seed: u64, options: Options) -> Self {
        let mut rng = Rng::with_seed(seed);
        let island = Island {
            forge_surcharge: options.forge_surcharge.into(),
            pick_up_surcharge: options.pick_up_surcharge.into(),
            ..Island::random(&mut rng)
        };
        let magpie = magpie(&mut rng);
        Self { island, agent: Agent::default(), magpie, planner: Planner::new(), rng, tally: Tally::default() }
    }

    fn next_round(&mut self) {
        let Island { forge_surcharge, pick_up_surcharge, .. } = self.island;
        self.island = Island { forge_surcharge, pick_up_surcharge, ..Island::random(&mut self.rng) };
        self.magpie = magpie(&mut self.rng);
        self.agent = Agent::default();
    }
}

fn magpie(rng: &mut Rng) -> Option<u32> {
    (rng.u32(..3) == 0).then(|| rng.u32(10..50))
}

impl Game for Boat {
    const NAME: &'static str = "boat";
    type Options = Options;

    fn start(seed: u64, options: &Options) -> Result<Self, String> {
        Ok(Self::new(seed, *options))
    }

    fn tick(&mut self, observer: &mut impl Observer) {
        if self.magpie == Some(0) && self.island.sword.take().is_some() {
            self.tally.stolen += 1;
            observer.news("a magpie makes off with the sword");
        }
        self.magpie = self.magpie.and_then(|ticks| ticks.checked_sub(1));

        let events = self.agent.tick(&mut self.planner, &mut self.island, TICK);
        observer.events(SAILOR, &self.agent, events);
        for event in events.iter() {
            match event {
                Event::StepEnded(Action::ForgeSword, StepEnd::Done) => self.tally.forged += 1,
                Event::StepEnded(Action::PickUpSword, StepEnd::Done) => self.tally.picked_up += 1,
                _ => {}
            }
        }
        if events.met().is_some() {
            self.tally.voyages += 1;
            self.next_round();
            observer.news("the boat sails to another island");
        }
    }

    fn show(&mut self, scene: &mut impl Scene) {
        for &target in Target::ALL {
            if let Some(at) = self.island.place(target) {
                scene.target(target, at, target != Target::Box || !self.agent.state().box_open());
            }
        }
        let heading = self.agent.step().and_then(|step| self.island.place(step.target()?));
        scene.agent(SAILOR, &self.agent, self.island.sailor, heading, &mut self.island);
    }

    fn counters(&self) -> Vec<(&'static str, usize)> {
        let Tally { voyages, forged, picked_up, stolen } = self.tally;
        vec![
            ("voyages", voyages),
            ("swords forged", forged),
            ("swords picked up", picked_up),
            ("swords stolen", stolen),
        ]
    }
}
