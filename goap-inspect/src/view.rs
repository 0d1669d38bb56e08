//! What the page asks for several times a second.

use crate::catalog::Catalog;
use crate::filter::Filter;
use crate::map::{Area, Map};
use crate::pace::Clock;
use crate::scene::{Key, Row, Scene};
use crate::shared::{Shared, lock};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};
use std::collections::BTreeMap;

const MOST_ROWS: usize = 100;

/// Which graph a page shows: a goal's, or the whole domain's.
#[derive(Clone, Copy, Deserialize)]
pub struct Focus {
    pub goal: Option<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Request {
    /// The tick that the page has. The answer waits a little for a later one.
    pub after: Option<u64>,
    filter: String,
    offset: usize,
    pub agent: Option<Key>,
    graph: Option<Focus>,
    /// The part of the map in sight, if that is not all of it.
    sight: Option<Area>,
    /// The count of the agent's timeline that the page has.
    seen: Option<u64>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct View<'a> {
    title: &'a str,
    tick: u64,
    clock: Clock,
    domains: usize,
    counters: &'a [(String, String)],
    total: usize,
    gone: usize,
    matching: usize,
    filter_error: Option<String>,
    offset: usize,
    rows: Vec<Json>,
    /// Domain, goal and the number of agents on it.
    census: Vec<(usize, Option<usize>, usize)>,
    map: Map<'a>,
    agent: Option<Json>,
}

pub fn render(shared: &Shared, request: &Request) -> Result<String, String> {
    let scene = shared.scene();
    let catalogs = shared.catalogs();
    let catalogs: Vec<&Catalog> = catalogs.iter().map(|catalog| &***catalog).collect();
    let filter = Filter::parse(&request.filter, &catalogs);
    let accepts = |row: &Row| filter.as_ref().is_ok_and(|filter| filter.accepts(row, catalogs[row.key.domain]));
    let judged: Vec<_> = scene.everyone().map(|row| (row, accepts(row))).collect();
    let matching: Vec<_> = judged.iter().filter(|(_, passes)| *passes).map(|&(row, _)| row).collect();
    let offset = request.offset.min(matching.len().saturating_sub(1));
    let chosen = request.agent.and_then(|key| scene.find(key));
    let view = View {
        title: &shared.title,
        tick: scene.tick,
        clock: shared.pace.clock(),
        domains: catalogs.len(),
        counters: &scene.counters,
        total: scene.rows.len(),
        gone: scene.gone.len(),
        matching: matching.len(),
        filter_error: filter.as_ref().err().cloned(),
        offset,
        rows: matching[offset..].iter().take(MOST_ROWS).map(|row| summary(row, catalogs[row.key.domain])).collect(),
        census: census(&scene),
        map: Map::new(&judged, &scene.targets, &catalogs, request.sight, request.agent),
        agent: chosen.map(|row| detail(shared, row, catalogs[row.key.domain], request)).transpose()?,
    };
    serde_json::to_string(&view).map_err(|error| error.to_string())
}

fn summary(row: &Row, catalog: &Catalog) -> Json {
    let (goal, action) = (row.mind.goal(), row.mind.action());
    json!({ "key": row.key, "name": row.label(catalog), "goal": goal, "action": action, "activity": row.activity() })
}

fn census(scene: &Scene) -> Vec<(usize, Option<usize>, usize)> {
    let mut counts = BTreeMap::new();
    for row in &scene.rows {
        *counts.entry((row.key.domain, row.mind.goal())).or_default() += 1;
    }
    counts.into_iter().map(|((domain, goal), count)| (domain, goal, count)).collect()
}

fn detail(shared: &Shared, row: &Row, catalog: &Catalog, request: &Request) -> Result<Json, String> {
    let graph = request.graph.map(|focus| catalog.graph(focus.goal)).transpose()?;
    let timeline = lock(&shared.history).timeline(row.key);
    let is_new = request.seen != Some(timeline.count);
    let mut detail = row.mind.detail(graph.as_deref());
    detail["summary"] = summary(row, catalog);
    detail["seen"] = timeline.count.into();
    detail["timeline"] = is_new.then(|| timeline.entries.iter().map(|entry| entry.to_json()).collect::<Json>()).into();
    Ok(detail)
}
