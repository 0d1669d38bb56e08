//! Turns each tick into what has changed since the one before.

use super::stretch::{Entry, Facts, Picture};
use crate::record::change::Change;
use crate::record::charter::Charter;
use crate::record::key::AgentKey;
use crate::record::scene::{AgentRecord, Scene};
use crate::record::toll::Toll;
use crate::store::journal::Journal;
use crate::store::step_times::StepTimes;
use std::collections::{HashMap, HashSet};

#[derive(Default)]
pub struct Encoder {
    /// The file's number for each of the game's domains. It has only those that an agent has been reported in.
    numbers: HashMap<usize, usize>,
    /// The latest of each agent, which an opening stretch repeats.
    prices: HashMap<AgentKey, Change>,
    /// Those of each agent's latest event.
    facts: HashMap<AgentKey, Vec<i32>>,
}

impl Encoder {
    /// The domains of `scene` that the file does not have yet, with their numbers.
    pub fn new_domains(&mut self, scene: &Scene) -> Vec<(usize, Charter)> {
        let mut new = Vec::new();
        for agent in scene.everyone() {
            let next = self.numbers.len();
            if *self.numbers.entry(agent.key.domain).or_insert(next) == next {
                new.push((next, agent.snapshot.charter()));
            }
        }
        new
    }

    fn renumbered(&self, key: AgentKey) -> Option<AgentKey> {
        Some(AgentKey { domain: *self.numbers.get(&key.domain)?, ..key })
    }

    pub fn entry(&mut self, tick: u64, journal: Journal, may_be_first: bool) -> Entry {
        if may_be_first {
            self.facts.clear();
        }
        let tolls = journal.tolls.iter().filter_map(|toll| Some(Toll { agent: self.renumbered(toll.agent)?, ..*toll }));
        let tolls = tolls.collect();
        let events = journal.events.into_iter().filter_map(|(key, event)| {
            let (key, now) = (self.renumbered(key)?, event.facts());
            let facts = self.facts.get(&key).map_or_else(
                || Facts::All(now.clone()),
                |before| {
                    let changed = (0..).zip(now.iter().zip(before)).filter(|(_, (now, before))| now != before);
                    Facts::Changed(changed.map(|(fact, (&now, _))| (fact, now)).collect())
                },
            );
            self.facts.insert(key, now);
            Some((key, event.tell(), facts))
        });
        Entry { tick, events: events.collect(), tolls }
    }

    /// Without a scene `before`, it is the picture that opens a stretch.
    pub fn picture(&mut self, scene: &Scene, before: Option<&Scene>, times: impl FnOnce() -> StepTimes) -> Picture {
        let part = |agent: &AgentRecord| (agent.key, agent.is_gone);
        let same_cast = before.filter(|before| scene.everyone().map(part).eq(before.everyone().map(part)));
        let earlier: Vec<_> = match same_cast {
            Some(before) => before.everyone().map(Some).collect(),
            None => {
                let mut known: HashMap<_, _> =
                    before.into_iter().flat_map(Scene::everyone).map(|it| (it.key, it)).collect();
                let present: HashSet<_> = scene.everyone().filter_map(|agent| self.renumbered(agent.key)).collect();
                self.prices = scene.everyone().filter_map(|agent| self.prices.remove_entry(&agent.key)).collect();
                self.facts.retain(|&key, _| present.contains(&key));
                scene.everyone().map(|agent| known.remove(&agent.key)).collect()
            }
        };
        let changes = scene.everyone().zip(earlier).map(|(agent, earlier)| self.changes(scene.tick, agent, earlier));
        let changes = changes.collect();
        let cast = || scene.everyone().filter_map(|agent| Some((self.renumbered(agent.key)?, agent.is_gone))).collect();
        Picture {
            cast: same_cast.is_none().then(cast),
            changes,
            targets: before.is_none_or(|before| before.targets != scene.targets).then(|| scene.targets.clone()),
            counters: before.is_none_or(|before| before.counters != scene.counters).then(|| scene.counters.clone()),
            times: before.is_none().then(|| times().renumbered(&self.numbers)),
        }
    }

    fn changes(&mut self, tick: u64, agent: &AgentRecord, earlier: Option<&AgentRecord>) -> Vec<Change> {
        let mut changes = Vec::new();
        match earlier {
            Some(earlier) => agent.changes_since(earlier, &mut changes),
            None => agent.changes_since(&AgentRecord::blank(agent.key, &*agent.snapshot), &mut changes),
        }
        if let Some(prices) = (!agent.is_gone).then(|| agent.snapshot.prices()).flatten() {
            let prices = Change::Prices(tick, Box::new(prices));
            self.prices.insert(agent.key, prices.clone());
            changes.push(prices);
        } else if earlier.is_none() {
            changes.extend(self.prices.get(&agent.key).cloned());
        }
        changes
    }
}
