//! The agents that what-if questions are about, kept as they were so that answers do not drift.

use crate::record::key::AgentKey;
use crate::record::scene::{AgentRecord, Scene};
use std::collections::VecDeque;

const MOST_COPIES: usize = 32;

#[derive(Clone)]
pub struct AgentCopy {
    /// The tick that the page names it by.
    since: u64,
    /// The tick at which it was really made.
    pub tick: u64,
    pub agent: AgentRecord,
}

/// The one last asked for comes first.
#[derive(Default)]
pub struct Copies(VecDeque<AgentCopy>);

impl Copies {
    /// The copy that goes by `since`, which is made now if there is none.
    pub fn get(&mut self, key: AgentKey, since: u64, scene: &Scene) -> Option<AgentCopy> {
        let known = self.0.iter().position(|copy| copy.since == since && copy.agent.key == key);
        let copy = match known.and_then(|position| self.0.remove(position)) {
            Some(copy) => copy,
            None => AgentCopy { since, tick: scene.tick, agent: scene.find(key)?.clone() },
        };
        if copy.agent.snapshot.is_detailed() {
            self.0.push_front(copy.clone());
            self.0.truncate(MOST_COPIES);
        }
        Some(copy)
    }
}
