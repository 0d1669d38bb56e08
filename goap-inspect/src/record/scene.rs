//! The world after one tick, as the game reported it.

use super::key::AgentKey;
use super::snapshot::{Activity, AnySnapshot, Snapshot};
use goap_core::{Agent, Domain};
use serde::{Deserialize, Serialize};
use std::any::Any;
use std::sync::Arc;

pub type Position = [f32; 2];

#[derive(Clone)]
pub struct AgentRecord {
    pub key: AgentKey,
    /// Empty if the game gave none.
    pub name: String,
    pub position: Option<Position>,
    pub destination: Option<Position>,
    /// Where the steps of its plan happen, if it is reported in detail.
    pub route: Vec<Position>,
    pub is_gone: bool,
    /// For how many ticks its step has been in the present phase.
    pub ticks_in_phase: u64,
    pub snapshot: Arc<dyn AnySnapshot>,
}

impl AgentRecord {
    /// It takes over the allocations of `spare`. Making them afresh in each frame would be most of a frame's cost.
    pub fn of<D: Domain, T>(key: AgentKey, agent: &Agent<D, T>, is_detailed: bool, spare: Option<Self>) -> Self {
        let Some(mut spare) = spare else { return Self::new(key, Arc::new(Snapshot::of(agent, is_detailed))) };
        match unshared::<D>(&mut spare.snapshot) {
            Some(snapshot) => snapshot.copy(agent, is_detailed),
            None => spare.snapshot = Arc::new(Snapshot::of(agent, is_detailed)),
        }
        spare.name.clear();
        spare.route.clear();
        Self { name: spare.name, route: spare.route, ..Self::new(key, spare.snapshot) }
    }

    /// What a recording's changes start from, for an agent of the same domain as `like`.
    pub fn blank(key: AgentKey, like: &dyn AnySnapshot) -> Self {
        Self::new(key, like.blank_like())
    }

    fn new(key: AgentKey, snapshot: Arc<dyn AnySnapshot>) -> Self {
        let (name, route) = Default::default();
        Self { key, name, position: None, destination: None, route, is_gone: false, ticks_in_phase: 0, snapshot }
    }

    pub fn label(&self, domain_name: &str) -> String {
        if self.name.is_empty() { format!("{domain_name} {}", self.key.id) } else { self.name.clone() }
    }

    pub fn activity(&self) -> Activity {
        if self.is_gone { Activity::Gone } else { self.snapshot.activity() }
    }

    /// `D` must be the domain in its key.
    pub fn typed<D: Domain>(&self) -> &Snapshot<D> {
        (&*self.snapshot as &dyn Any).downcast_ref().expect("a key's domain is its snapshot's")
    }
}

/// `None` if the snapshot is of another domain, or something else still reads it.
pub fn unshared<D: Domain>(snapshot: &mut Arc<dyn AnySnapshot>) -> Option<&mut Snapshot<D>> {
    (Arc::get_mut(snapshot)? as &mut dyn Any).downcast_mut()
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct MapTarget {
    pub kind: String,
    pub position: Option<Position>,
    pub note: Option<String>,
    pub available: bool,
}

#[derive(Default)]
pub struct Scene {
    pub tick: u64,
    pub agents: Vec<AgentRecord>,
    /// The latest to leave come first.
    pub gone: Vec<AgentRecord>,
    pub targets: Vec<MapTarget>,
    pub counters: Vec<(String, String)>,
}

impl Scene {
    pub fn with_room_of(other: &Self) -> Self {
        Self {
            agents: Vec::with_capacity(other.agents.len()),
            targets: Vec::with_capacity(other.targets.len()),
            counters: Vec::with_capacity(other.counters.len()),
            ..Self::default()
        }
    }

    pub fn everyone(&self) -> impl Iterator<Item = &AgentRecord> {
        self.agents.iter().chain(&self.gone)
    }

    pub fn find(&self, key: AgentKey) -> Option<&AgentRecord> {
        self.everyone().find(|agent| agent.key == key)
    }
}
