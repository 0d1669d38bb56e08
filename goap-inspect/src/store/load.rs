//! What the agents have lately taken of the planner.

use crate::record::key::AgentKey;
use crate::record::toll::{ITEMS, Toll};
use std::collections::HashMap;

/// The count is kept for this period and the one before, each of so many ticks.
const PERIOD: u64 = 100;

/// An amount for each [`Item`](crate::record::toll::Item).
pub type Amounts = [u64; ITEMS];

#[derive(Clone, Default)]
pub struct Load {
    period: u64,
    /// By agent and goal. The present period comes first.
    periods: [HashMap<(AgentKey, Option<usize>), Amounts>; 2],
}

impl Load {
    /// The first tick that still counts at `tick`.
    pub fn first_tick(tick: u64) -> u64 {
        (tick / PERIOD).saturating_sub(1) * PERIOD
    }

    /// Ticks must come in order.
    pub fn add(&mut self, tick: u64, tolls: &[Toll]) {
        if std::mem::replace(&mut self.period, tick / PERIOD) != tick / PERIOD {
            self.periods.swap(0, 1);
            self.periods[0].clear();
        }
        for toll in tolls {
            self.periods[0].entry((toll.agent, toll.goal)).or_default()[toll.item as usize] += u64::from(toll.amount);
        }
    }

    pub fn entries(&self) -> impl Iterator<Item = (AgentKey, Option<usize>, &Amounts)> {
        self.periods.iter().flatten().map(|(&(agent, goal), amounts)| (agent, goal, amounts))
    }
}
