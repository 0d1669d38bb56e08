//! The game's domains, and the views of each that need its type.

use super::catalog::Catalog;
use super::graph::{self, Focus, Graph};
use super::supposition::Question;
use super::{detail, remainder, what_if};
use crate::record::key::AgentKey;
use crate::record::scene::AgentRecord;
use crate::store::copies::AgentCopy;
use crate::store::lock::lock;
use goap_core::__private::Origin;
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

type Answerer = fn(&AgentCopy, &Question, &[i32], Option<&Graph>) -> Result<Json, String>;

type Drawer = dyn Fn(&Focus) -> Result<Graph, String> + Send + Sync;

/// An agent, its goal, its plan's bound, and the steps that are left.
type Remainder = (AgentKey, Option<usize>, u32, Vec<usize>);

/// Each open page shows one.
const MOST_REMAINDERS: usize = 4;

pub struct DomainViews {
    pub catalog: Catalog,
    pub export: Box<dyn Fn(ExportFormat) -> String + Send + Sync>,
    pub detail: fn(&AgentRecord, Option<&Graph>) -> Json,
    pub awaited: fn(&AgentRecord) -> Vec<String>,
    pub what_if: Answerer,
    weigh_remainder: fn(&AgentRecord, u64) -> Option<Json>,
    remainders: Mutex<HashMap<Remainder, Option<Json>>>,
    draw: Box<Drawer>,
    graphs: Mutex<HashMap<Focus, Arc<Graph>>>,
}

impl DomainViews {
    fn of<D: Domain>(domain: D) -> Self {
        let _alive = domain.keeper();
        Self {
            catalog: Catalog::of(domain),
            export: Box::new(move |format| {
                let _alive = domain.keeper();
                match format {
                    ExportFormat::Dot => explain::dot_of(domain).to_string(),
                    ExportFormat::Mermaid => explain::mermaid_of(domain).to_string(),
                }
            }),
            detail: |agent, graph| detail::describe(agent.typed::<D>(), graph),
            awaited: |agent| detail::awaited(agent.typed::<D>()),
            weigh_remainder: remainder::describe::<D>,
            remainders: Mutex::default(),
            what_if: what_if::answer::<D>,
            draw: Box::new(move |focus| {
                let _alive = domain.keeper();
                graph::draw(domain, focus)
            }),
            graphs: Mutex::default(),
        }
    }

    /// `None` for a plan that is proved cheapest. It searches once for each step.
    pub fn remainder(&self, agent: &AgentRecord, tick: u64) -> Option<Json> {
        let snapshot = Some(&agent.snapshot).filter(|snapshot| snapshot.is_detailed())?;
        let key = (agent.key, snapshot.goal(), snapshot.lower_bound()?, snapshot.plan());
        let mut remainders = lock(&self.remainders);
        if remainders.len() >= MOST_REMAINDERS && !remainders.contains_key(&key) {
            remainders.clear();
        }
        remainders.entry(key).or_insert_with(|| (self.weigh_remainder)(agent, tick)).clone()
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
pub type LazyViews = Arc<LazyLock<DomainViews, Box<dyn FnOnce() -> DomainViews + Send>>>;

/// What tells one domain from another: its type and, if it is loaded, its serial number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Identity(TypeId, Origin);

impl Identity {
    pub fn of<D: Domain>(domain: D) -> Self {
        Self(TypeId::of::<D>(), domain.origin())
    }
}

/// It does not keep a loaded domain from being dropped. The records of its agents do.
struct Entry {
    identity: Identity,
    name: &'static str,
    views: LazyViews,
}

#[derive(Default)]
pub struct Domains(Mutex<Vec<Entry>>);

impl Domains {
    /// The number of `domain`, in order of first appearance.
    pub fn number_of<D: Domain>(&self, domain: D) -> usize {
        let (mut domains, identity) = (lock(&self.0), Identity::of(domain));
        domains.iter().rposition(|entry| entry.identity == identity).unwrap_or_else(|| {
            let lazily =
                |domain: D| -> LazyViews { Arc::new(LazyLock::new(Box::new(move || DomainViews::of(domain)))) };
            // Each reload leaves a domain behind. It keeps its number, with nothing to show.
            let nothing = lazily(D::ANY);
            let is_dropped = |Identity(kind, origin): Identity| kind == identity.0 && !D::at(origin).exists();
            domains
                .iter_mut()
                .filter(|entry| is_dropped(entry.identity))
                .for_each(|entry| entry.views = nothing.clone());
            domains.push(Entry { identity, name: domain.name(), views: lazily(domain) });
            domains.len() - 1
        })
    }

    /// Whether one domain was loaded in place of an `earlier` one.
    pub fn succeeds(&self, number: usize, earlier: usize) -> bool {
        let domains = lock(&self.0);
        let lineage = |number: usize| (domains[number].identity.0, domains[number].name);
        earlier < number && lineage(earlier) == lineage(number)
    }

    pub fn all(&self) -> Vec<LazyViews> {
        lock(&self.0).iter().map(|entry| entry.views.clone()).collect()
    }

    pub fn get(&self, number: usize) -> Result<LazyViews, String> {
        let views = lock(&self.0).get(number).map(|entry| entry.views.clone());
        views.ok_or_else(|| format!("there is no domain number {number}"))
    }
}
