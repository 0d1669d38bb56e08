//! What has happened in the tick that is under way.

use crate::record::event::AnyEvent;
use crate::record::key::AgentKey;
use crate::record::toll::{Item, Toll};
use std::collections::BTreeMap;
use std::sync::Arc;

/// Holds even for a game that never reports a frame.
const MOST_ENTRIES: usize = 1 << 20;

#[derive(Default)]
pub struct Journal {
    /// Kept only for a recording.
    pub events: Vec<(AgentKey, Arc<dyn AnyEvent>)>,
    pub tolls: Vec<Toll>,
    /// The goals that each agent has searched for, and has not been charged for.
    searched: BTreeMap<AgentKey, Vec<Option<usize>>>,
}

impl Journal {
    pub fn is_full(&self) -> bool {
        self.events.len() + self.tolls.len() >= MOST_ENTRIES
    }

    pub fn add_search(&mut self, search: Toll) {
        self.searched.entry(search.agent).or_default().push(search.goal);
        self.tolls.push(search);
    }

    pub fn has_searched(&self, agent: AgentKey) -> bool {
        self.searched.contains_key(&agent)
    }

    /// Shares `expansions` among the goals that the agent has searched for, and the one that it is `waiting` for.
    /// Without either, it has been reconsidering its `current` one.
    pub fn charge(&mut self, agent: AgentKey, expansions: u32, waiting: Option<Toll>, current: Option<usize>) {
        let mut goals = self.searched.get_mut(&agent).map(std::mem::take).unwrap_or_default();
        goals.extend(waiting.map(|wait| wait.goal).or(goals.is_empty().then_some(current)));
        let count = goals.len() as u32;
        let share = |(place, goal)| {
            let amount = expansions / count + u32::from(place < expansions % count);
            Toll { agent, goal, item: Item::Expansions, amount }
        };
        self.tolls.extend((0..).zip(goals).map(share));
    }
}
