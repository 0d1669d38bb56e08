//! A game's events as lines of text.

use super::{Observer, TICK, Who};
use goap_core::{Agent, Domain, Event, Events, PlanReason};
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
            let told = events.iter().filter_map(|event| describe(event, agent));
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
fn describe<D: Domain, T>(event: Event<D>, agent: &Agent<D, T>) -> Option<String> {
    Some(match event {
        Event::GoalStarted(_) | Event::StepStarted(_) | Event::ActionEntered(_) => return None,
        Event::Planned(goal, PlanReason::NewGoal) => format!("takes up {goal}: {}", agent.latest_plan()),
        Event::Planned(goal, reason) => format!("replans {goal}: {}, as {reason}", agent.latest_plan()),
        Event::OrderStarted | Event::OrderPlanned(_) => agent.describe(event).to_string(),
        _ => event.to_string(),
    })
}
