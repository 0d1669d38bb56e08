//! A game's events as lines of text.

use super::{Observer, TICK, Who};
use goap_core::{Agent, Domain, Event, Events, PlanReason, StepEnd};
use std::fmt::Display;
use std::io::{self, Write};

/// Gathers the lines of one tick, so that a game never has to handle a failed write.
pub struct Account {
    /// The highest id that is told of, or `None` to tell nothing at all.
    follow: Option<u64>,
    lines: Vec<String>,
}

impl Account {
    pub fn new(follow: Option<u64>) -> Self {
        Self { follow, lines: Vec::new() }
    }

    /// Writes the gathered lines, stamped with the time at the end of `tick`.
    pub fn write(&mut self, tick: u64, out: &mut impl Write) -> io::Result<()> {
        self.lines.drain(..).try_for_each(|line| writeln!(out, "{:>7.1}s  {line}", seconds(tick)))
    }
}

pub fn seconds(ticks: u64) -> f64 {
    ticks as f64 * TICK.as_secs_f64()
}

impl Observer for Account {
    fn events<D: Domain, T>(&mut self, who: Who, agent: &Agent<D, T>, events: Events<D>) {
        if !events.is_empty() && self.follow.is_some_and(|highest| who.id <= highest) {
            let told = events.iter().filter_map(|event| describe(event, agent, events));
            self.lines.extend(told.map(|text| format!("{who:<12} {text}")));
        }
    }

    fn news(&mut self, text: impl Display) {
        if self.follow.is_some() {
            self.lines.push(format!("* {text}"));
        }
    }
}

/// `None` for an event that the lines around it imply.
fn describe<D: Domain, T>(event: Event<D>, agent: &Agent<D, T>, all: Events<D>) -> Option<String> {
    match event {
        Event::GoalStarted(_) | Event::StepStarted(_) | Event::ActionEntered(_) => None,
        Event::Planned(goal, reason) => {
            let steps = steps_planned(agent, all);
            let plan = format!("{} (cost {})", steps.join(", "), agent.plan_cost());
            Some(match reason {
                PlanReason::NewGoal => format!("takes up {goal}: {plan}"),
                _ => format!("replans {goal}: {plan}, as {reason}"),
            })
        }
        _ => Some(event.to_string()),
    }
}

/// The agent's plan as it was made. Its first step may have ended in the same tick, and taken the rest with it.
fn steps_planned<D: Domain, T>(agent: &Agent<D, T>, events: Events<D>) -> Vec<String> {
    let since = events.iter().skip_while(|event| !matches!(event, Event::Planned(..)));
    let ended = since.filter_map(|event| match event {
        Event::StepEnded(action, StepEnd::Done) => Some(action.to_string()),
        Event::StepEnded(action, _) => Some(format!("{action}, ...")),
        _ => None,
    });
    ended.chain(agent.plan().map(|action| action.to_string())).collect()
}
