//! The latest events of each agent.

use crate::record::event::AnyEvent;
use crate::record::key::AgentKey;
use crate::record::scene::Scene;
use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;

/// Timelines share this many events, though none gets more than the longest or fewer than the shortest.
const SHARED_EVENTS: usize = 200_000;
pub const LONGEST: usize = 256;
const SHORTEST: usize = 8;

/// Holds even for a game that records ever new ids and never reports a frame.
const MOST_TIMELINES: usize = 200_000;

#[derive(Clone, Default)]
pub struct Timeline {
    /// How many events it has ever had.
    pub count: u64,
    pub events: VecDeque<Arc<dyn AnyEvent>>,
}

#[derive(Default)]
pub struct History {
    timelines: HashMap<AgentKey, Timeline>,
}

impl History {
    pub fn extend(&mut self, key: AgentKey, events: Vec<Arc<dyn AnyEvent>>) {
        let agents = self.timelines.len();
        if agents >= MOST_TIMELINES && !self.timelines.contains_key(&key) {
            return;
        }
        let length = (SHARED_EVENTS / agents.max(1)).clamp(SHORTEST, LONGEST);
        let timeline = self.timelines.entry(key).or_default();
        timeline.count += events.len() as u64;
        timeline.events.extend(events);
        timeline.events.drain(..timeline.events.len().saturating_sub(length));
    }

    /// Forgets the agents that `scene` does not know.
    pub fn prune(&mut self, scene: &Scene, cast_changed: bool) {
        if cast_changed || self.timelines.len() > scene.agents.len() + scene.gone.len() {
            let known: HashSet<_> = scene.everyone().map(|agent| agent.key).collect();
            self.timelines.retain(|key, _| known.contains(key));
        }
    }

    pub fn timeline(&self, key: AgentKey, seen: Option<u64>) -> Timeline {
        let Some(&Timeline { count, ref events }) = self.timelines.get(&key) else { return Timeline::default() };
        Timeline { count, events: events.range(events.len() - wanted(count, events.len(), seen)..).cloned().collect() }
    }
}

/// How many of the latest events a page needs that has `seen` so many of the `count`, of which some are `kept`.
pub fn wanted(count: u64, kept: usize, seen: Option<u64>) -> usize {
    seen.and_then(|seen| count.checked_sub(seen)).map_or(kept, |new| new.min(kept as u64) as usize)
}
