//! Two small domains, and an inspector that is shown their agents.

use goap_core::{Actor, Agent, Planner, goap};
use goap_inspect::Inspector;
use std::time::Duration;

goap! {
    #[allow(unreachable, unused, dominated, unwritten)]
    pub domain farm {
        enum Mood { Calm, VeryCross }
        facts { #[sensed] seed: bool = true, sown: bool, corn: 0..=9, mood: Mood }
        targets { field, market }
        action sow { at: field, requires: seed, effects: { sown = true } }
        action reap { at: field, requires: sown, effects: { corn += 1; sown = false } }
        action buy { at: market, cost: 9, effects: { corn += 1 } }
        goal stocked { wants: corn >= 1, then: { corn = 0 } }
    }
}

goap! {
    #[allow(unreachable, unused, dominated, unwritten)]
    pub domain maze {
        facts { room: 0..=499, key: bool, open: bool }
        action go(to: 1..=499) { requires: room == to - 1, effects: { room = to } }
        action unlock { requires: key, effects: { open = true } }
        action take_key { requires: open, effects: { key = true } }
        goal out { wants: open && room == 499 }
        options { table_bytes: 0 }
    }
}

pub const TICK: Duration = Duration::from_millis(1);

/// Counts the questions about travel.
#[derive(Default)]
pub struct Farmer(pub u32);

impl Actor<farm::Domain> for Farmer {
    fn travel(&mut self, from: Option<farm::Target>, to: farm::Target) -> Option<u32> {
        self.0 += 1;
        Some(if from == Some(to) { 0 } else { 5 })
    }
}

pub fn serve() -> Inspector {
    Inspector::serve("test", 0).unwrap()
}

pub fn tick(inspector: &Inspector, id: u64, agent: &mut Agent<farm::Domain>) {
    let events = agent.tick(&mut Planner::<farm::Domain, 64>::new(), &mut Farmer(0), TICK);
    inspector.record(id, agent, events.iter());
    inspector.frame().agent(id, agent).costs(&mut Farmer(0));
}
