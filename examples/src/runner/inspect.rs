//! Plays a game for the inspector's page, or for a recording.

use super::account::Account;
use super::{Game, Observer, Scene, TICK, Tuner, Who};
use crate::Point;
use goap_core::{Actor, Agent, Domain, Events, SearchStats, Tuning};
use goap_inspect::{Frame, Inspector, Recorder};
use std::fmt::Display;

/// Runs one tick when the page lets it, and shows the page the result.
pub fn tick(game: &mut impl Game, mut inspector: &Inspector) {
    inspector.wait(TICK);
    game.tune(&mut inspector);
    game.tick(&mut inspector);
    show(game, inspector.frame());
}

/// Runs one tick, for both the account and the recording.
pub fn record(game: &mut impl Game, account: &mut Account, recorder: &Recorder) {
    game.tick(&mut (account, recorder));
    show(game, recorder.frame());
}

fn show(game: &mut impl Game, mut frame: Frame<'_>) {
    game.show(&mut frame);
    for (name, count) in game.counters() {
        frame.counter(name, count);
    }
}

impl Observer for &Inspector {
    fn events<D: Domain, T>(&mut self, who: Who, agent: &Agent<D, T>, events: Events<D>) {
        if !events.is_empty() {
            self.record(who.id, agent, events.iter());
        }
    }

    fn charge<D: Domain, T>(&mut self, who: Who, agent: &Agent<D, T>, before: SearchStats, after: SearchStats) {
        Inspector::charge(self, who.id, agent, before, after);
    }

    fn news(&mut self, _: impl Display) {}
}

impl Observer for (&mut Account, &Recorder) {
    fn events<D: Domain, T>(&mut self, who: Who, agent: &Agent<D, T>, events: Events<D>) {
        if !events.is_empty() {
            self.1.record(who.id, agent, events.iter());
            self.0.events(who, agent, events);
        }
    }

    fn charge<D: Domain, T>(&mut self, who: Who, agent: &Agent<D, T>, before: SearchStats, after: SearchStats) {
        self.1.charge(who.id, agent, before, after);
    }

    fn news(&mut self, text: impl Display) {
        self.0.news(text);
    }
}

impl Tuner for &Inspector {
    fn tune<D: Domain>(&mut self, name: &str, tuning: &mut Tuning<D>) -> bool {
        Inspector::tune(self, name, tuning)
    }
}

impl Scene for Frame<'_> {
    fn agent<D: Domain, T>(
        &mut self,
        who: Who,
        agent: &Agent<D, T>,
        at: Point,
        heading: Option<Point>,
        actor: &mut impl Actor<D, T>,
    ) {
        self.traveller(who, agent, at, heading, actor, &[]);
    }

    fn traveller<D: Domain, T>(
        &mut self,
        who: Who,
        agent: &Agent<D, T>,
        at: Point,
        heading: Option<Point>,
        actor: &mut impl Actor<D, T>,
        route: &[Point],
    ) {
        let mut report = Frame::agent(self, who.id, agent);
        report.name(who).at(at).route(route.iter().copied()).costs(actor);
        if let Some(heading) = heading {
            report.heading_to(heading);
        }
    }

    fn target(&mut self, kind: impl Display, at: Point, available: bool) {
        Frame::target(self, kind, at).available(available);
    }
}
