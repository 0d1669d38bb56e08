//! The game's domains, and the views of each that need its type.

use super::catalog::Catalog;
use super::graph::{self, Focus, Graph};
use super::supposition::Question;
use super::{detail, timeline, what_if};
use crate::record::event::AnyEvent;
use crate::record::scene::AgentRecord;
use crate::store::copies::AgentCopy;
use crate::store::lock::lock;
use goap_core::{Domain, explain};
use serde::Deserialize;
use serde_json::Value as Json;
use std::any::TypeId;
use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex};

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ExportFormat {
    Dot,
    Mermaid,
}

/// Orders and plans make ever new graphs, so the cache starts afresh when it has this many.
const MOST_GRAPHS: usize = 256;

type Answerer = fn(&AgentCopy, &Question, Option<&Graph>) -> Result<Json, String>;

pub struct DomainViews {
    pub catalog: Catalog,
    pub export: fn(ExportFormat) -> String,
    pub detail: fn(&AgentRecord, Option<&Graph>) -> Json,
    pub awaited: fn(&AgentRecord) -> Vec<String>,
    pub event: fn(&AnyEvent) -> Json,
    pub what_if: Answerer,
    draw: fn(&Focus) -> Result<Graph, String>,
    graphs: Mutex<HashMap<Focus, Arc<Graph>>>,
}

impl DomainViews {
    fn of<D: Domain>() -> Self {
        Self {
            catalog: Catalog::of::<D>(),
            export: |format| match format {
                ExportFormat::Dot => explain::dot::<D>().to_string(),
                ExportFormat::Mermaid => explain::mermaid::<D>().to_string(),
            },
            detail: |agent, graph| detail::describe(agent.typed::<D>(), graph),
            awaited: |agent| detail::awaited(agent.typed::<D>()),
            event: timeline::describe::<D>,
            what_if: what_if::answer::<D>,
            draw: graph::draw::<D>,
            graphs: Mutex::default(),
        }
    }

    pub fn graph(&self, focus: &Focus) -> Result<Arc<Graph>, String> {
        if let Some(graph) = lock(&self.graphs).get(focus) {
            return Ok(graph.clone());
        }
        // Without the lock, so that a slow layout holds up no view.
        let graph = Arc::new((self.draw)(focus)?);
        let mut graphs = lock(&self.graphs);
        if graphs.len() == MOST_GRAPHS {
            graphs.clear();
        }
        graphs.insert(focus.clone(), graph.clone());
        Ok(graph)
    }
}

/// Built by the server when it first needs them, so that the game does not wait for it.
pub type LazyViews = Arc<LazyLock<DomainViews>>;

#[derive(Default)]
pub struct Domains(Mutex<Vec<(TypeId, LazyViews)>>);

impl Domains {
    /// The number of `D`, in order of first appearance.
    pub fn number_of<D: Domain>(&self) -> usize {
        let mut domains = lock(&self.0);
        domains.iter().position(|(id, _)| *id == TypeId::of::<D>()).unwrap_or_else(|| {
            domains.push((TypeId::of::<D>(), Arc::new(LazyLock::new(DomainViews::of::<D>))));
            domains.len() - 1
        })
    }

    pub fn all(&self) -> Vec<LazyViews> {
        lock(&self.0).iter().map(|(_, views)| views.clone()).collect()
    }

    pub fn get(&self, number: usize) -> Result<LazyViews, String> {
        let views = lock(&self.0).get(number).map(|(_, views)| views.clone());
        views.ok_or_else(|| format!("there is no domain number {number}"))
    }
}
