//! Watching a game from a test.

use goap_core::{Actor, Agent, Domain, Event, Events};
use goap_examples::Point;
use goap_examples::runner::{Game, Observer, Scene, Who};
use std::any::Any;
use std::fmt::Display;
use std::ops::Range;

pub const SEEDS: Range<u64> = 0..16;

/// The events of every domain, in order.
#[derive(Default)]
pub struct Log(Vec<(u64, Box<dyn Any>)>);

impl Log {
    /// Those of one domain, each with its agent's id.
    pub fn of<D: Domain>(&self) -> Vec<(u64, Event<D>)> {
        self.0.iter().filter_map(|(id, event)| Some((*id, *event.downcast_ref()?))).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Observer for Log {
    fn events<D: Domain, T>(&mut self, who: Who, _: &Agent<D, T>, events: Events<D>) {
        if !events.is_empty() {
            self.0.extend(events.iter().map(|event| (who.id, Box::new(event) as Box<dyn Any>)));
        }
    }

    fn news(&mut self, _: impl Display) {}
}

pub fn run(game: &mut impl Game, ticks: u32) -> Log {
    let mut log = Log::default();
    (0..ticks).for_each(|_| game.tick(&mut log));
    log
}

/// Runs one tick, and gives its events.
pub fn tick<D: Domain>(game: &mut impl Game) -> Vec<(u64, Event<D>)> {
    run(game, 1).of()
}

#[track_caller]
pub fn run_until<G: Game>(game: &mut G, mut condition: impl FnMut(&G) -> bool) -> Log {
    let mut log = Log::default();
    for _ in 0..20_000 {
        if condition(game) {
            return log;
        }
        game.tick(&mut log);
    }
    panic!("what the test waits for never happened");
}

#[track_caller]
pub fn counter(game: &impl Game, name: &str) -> usize {
    game.counters().into_iter().find(|&(each, _)| each == name).expect("no such counter").1
}

/// All that a game tells and shows, as text.
#[derive(Debug, Default, PartialEq)]
pub struct Transcript(Vec<String>);

impl Transcript {
    pub fn of(game: &mut impl Game, ticks: u32) -> Self {
        let mut transcript = Self::default();
        for tick in 0..ticks {
            game.tick(&mut transcript);
            transcript.0.push(format!("{:?}", game.counters()));
            if tick % 50 == 0 {
                game.show(&mut transcript);
            }
        }
        transcript
    }
}

impl Observer for Transcript {
    fn events<D: Domain, T>(&mut self, who: Who, _: &Agent<D, T>, events: Events<D>) {
        self.0.extend(events.iter().map(|event| format!("{who} {event}")));
    }

    fn news(&mut self, text: impl Display) {
        self.0.push(text.to_string());
    }
}

impl Scene for Transcript {
    fn agent<D: Domain, T>(
        &mut self,
        who: Who,
        agent: &Agent<D, T>,
        at: Point,
        heading: Option<Point>,
        _: &mut impl Actor<D, T>,
    ) {
        self.0.push(format!("{who} {:?} {at:?} {heading:?}", agent.state()));
    }

    fn target(&mut self, kind: impl Display, at: Point, available: bool) {
        self.0.push(format!("{kind} {at:?} {available}"));
    }
}

#[track_caller]
pub fn assert_repeats_for_a_seed<G: Game>(new: impl Fn(u64) -> G) {
    let play = |seed| Transcript::of(&mut new(seed), 600);
    for seed in 0..4 {
        assert!(play(seed) == play(seed), "seed {seed} gave two games");
        assert!(play(seed) != play(seed + 1), "seeds {seed} and {} gave one game", seed + 1);
    }
}
