//! The world after one tick, as the game reported it.

use super::key::AgentKey;
use super::snapshot::{Activity, AnySnapshot, Snapshot};
use goap_core::Domain;
use serde::Serialize;
use std::any::Any;
use std::sync::Arc;

pub type Position = [f32; 2];

#[derive(Clone)]
pub struct AgentRecord {
    pub key: AgentKey,
    pub name: Option<String>,
    pub position: Option<Position>,
    pub destination: Option<Position>,
    pub is_gone: bool,
    /// For how many ticks its step has been in the present phase.
    pub ticks_in_phase: u64,
    pub snapshot: Arc<dyn AnySnapshot>,
}

impl AgentRecord {
    pub fn label(&self, domain_name: &str) -> String {
        self.name.clone().unwrap_or_else(|| format!("{domain_name} {}", self.key.id))
    }

    pub fn activity(&self) -> Activity {
        if self.is_gone { Activity::Gone } else { self.snapshot.activity() }
    }

    /// `D` must be the domain in its key.
    pub fn typed<D: Domain>(&self) -> &Snapshot<D> {
        (&*self.snapshot as &dyn Any).downcast_ref().expect("a key's domain is its snapshot's")
    }
}

#[derive(Debug, Serialize)]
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
    pub fn everyone(&self) -> impl Iterator<Item = &AgentRecord> {
        self.agents.iter().chain(&self.gone)
    }

    pub fn find(&self, key: AgentKey) -> Option<&AgentRecord> {
        self.everyone().find(|agent| agent.key == key)
    }
}
