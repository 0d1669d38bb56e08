//! What the games have in common: the [`Game`] trait, and a `main` that runs any of them.

mod account;
mod inspect;
mod run;

pub use run::main;

use crate::Point;
use goap_core::{Actor, Agent, Domain, Events, SearchStats, Tuning};
use std::fmt::{self, Display};
use std::time::Duration;

/// The game time that one tick stands for.
pub const TICK: Duration = Duration::from_millis(100);

/// A game that can go on for ever, and repeats exactly for a seed.
pub trait Game: Sized {
    /// The name of its example.
    const NAME: &'static str;
    /// Its own flags.
    type Options: clap::Args;

    /// Sets the game up.
    ///
    /// # Errors
    ///
    /// A message for the player, if the options cannot be followed.
    fn start(seed: u64, options: &Self::Options) -> Result<Self, String>;

    /// Lets one [`TICK`] pass.
    fn tick(&mut self, observer: &mut impl Observer);

    /// Reports every agent and target. It changes nothing; actors just need the world mutably.
    fn show(&mut self, scene: &mut impl Scene);

    /// Offers `tuner` the tunings that may be changed while the game runs.
    fn tune(&mut self, _tuner: &mut impl Tuner) {}

    /// The figures that are on show, by name.
    fn counters(&self) -> Vec<(&'static str, usize)>;

    /// The mean time that a tick has spent deciding, if the game measures it. Unlike the counters, it differs from run to run.
    fn time_deciding(&self) -> Option<Duration> {
        None
    }

    /// The ticks that were played before [`start`](Self::start), as in a loaded game.
    fn ticks_before(&self) -> u64 {
        0
    }

    /// Runs after the last tick.
    ///
    /// # Errors
    ///
    /// As for [`start`](Self::start).
    fn finish(&self, _options: &Self::Options) -> Result<(), String> {
        Ok(())
    }
}

/// An agent's identity. It prints as `doctor 2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Who {
    /// What kind of character it is.
    pub role: &'static str,
    /// From 1, and never used twice among the agents of one domain.
    pub id: u64,
}

impl Display for Who {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { role, id } = self;
        if f.width().is_some() { f.pad(&format!("{role} {id}")) } else { write!(f, "{role} {id}") }
    }
}

/// Hears what happens in a tick. `()` is an observer that ignores it all.
pub trait Observer {
    /// What a call to `agent` has just returned, which is mostly nothing.
    fn events<D: Domain, T>(&mut self, who: Who, agent: &Agent<D, T>, events: Events<D>);

    /// The planner's stats from before and after the call whose events it has just heard.
    fn charge<D: Domain, T>(&mut self, _who: Who, _agent: &Agent<D, T>, _before: SearchStats, _after: SearchStats) {}

    /// Something that the world did.
    fn news(&mut self, text: impl Display);
}

impl Observer for () {
    fn events<D: Domain, T>(&mut self, _: Who, _: &Agent<D, T>, _: Events<D>) {}

    fn news(&mut self, _: impl Display) {}
}

/// Changes a game's tunings between ticks.
pub trait Tuner {
    /// Whether it has changed `tuning`, which goes by `name`.
    fn tune<D: Domain>(&mut self, name: &str, tuning: &mut Tuning<D>) -> bool;
}

/// Takes a picture of the world between ticks.
pub trait Scene {
    /// An agent at `at`, perhaps on its way to `heading`. `actor` is only for asking about costs.
    fn agent<D: Domain, T>(
        &mut self,
        who: Who,
        agent: &Agent<D, T>,
        at: Point,
        heading: Option<Point>,
        actor: &mut impl Actor<D, T>,
    );

    /// As [`agent`](Self::agent), for one whose plan leads through the places of `route`.
    fn traveller<D: Domain, T>(
        &mut self,
        who: Who,
        agent: &Agent<D, T>,
        at: Point,
        heading: Option<Point>,
        actor: &mut impl Actor<D, T>,
        _route: &[Point],
    ) {
        self.agent(who, agent, at, heading, actor);
    }

    /// A place or a thing, which is not `available` while it is taken or used up.
    fn target(&mut self, kind: impl Display, at: Point, available: bool);
}
