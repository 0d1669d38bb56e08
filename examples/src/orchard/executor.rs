//! For a game that has its own way of running actions, and wants only decisions from the agent.

use super::actor::{SPEED, View};
use super::picker::Domain;
use super::plot::Site;
use crate::runner::TICK;
use goap_core::{Agent, Domain as _, Event, Events, Outcome, Status};
use std::time::Duration;

/// Walks to the site of the agent's step and works there, in place of [`Agent::act`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Executor {
    /// The time spent at the site; `None` on the way there.
    worked: Option<Duration>,
}

impl Executor {
    /// Call it after [`Agent::decide`]. `report` gets the events of each call to the agent.
    pub fn tick(
        &mut self,
        agent: &mut Agent<Domain, Site>,
        view: &mut View,
        mut report: impl FnMut(&Agent<Domain, Site>, Events<Domain>),
    ) {
        let events = agent.start(view);
        if events.iter().any(|event| matches!(event, Event::ActionEntered(_))) {
            self.worked = None;
        }
        report(agent, events);

        if let Some(outcome) = self.run(agent, view) {
            let events = agent.finish(view, outcome);
            report(agent, events);
        }
    }

    fn run(&mut self, agent: &Agent<Domain, Site>, view: &mut View) -> Option<Outcome> {
        let step = agent.step()?;
        let Some(to) = view.plot.position(*step.handle()?) else { return Some(Outcome::Failed) };
        if self.worked.is_none() && view.body.at.walk(to, SPEED, TICK) == Status::Running {
            return None;
        }
        let worked = *self.worked.insert(self.worked.unwrap_or_default() + TICK);
        // Sleep has no duration: it lasts until the game asks for something else.
        (worked >= Domain::duration(step.action())?).then_some(Outcome::Done)
    }
}
