//! What the page asks for several times a second.

use super::catalog::Catalog;
use super::domains::{DomainViews, Domains};
use super::filter::{Candidate, Filter};
use super::graph::Focus;
use super::map::{Area, Map};
use super::{load, timeline};
use crate::record::key::AgentKey;
use crate::record::scene::{AgentRecord, Scene};
use crate::store::Store;
use crate::store::pace::Clock;
use crate::store::step_times::StepTimes;
use crate::store::story::{Moment, Span, Story};
use crate::store::tunings::OpenTuning;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};
use std::collections::BTreeMap;

const MOST_ROWS: usize = 100;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct OverviewRequest {
    /// The tick that the page has. The answer waits a little for a later one.
    pub after: Option<u64>,
    /// The tick of a recording to show, if not its first.
    pub tick: u64,
    filter: String,
    offset: usize,
    /// The rows that the page keeps in place under the pointer, whether they still match or not.
    held: Vec<AgentKey>,
    pub agent: Option<AgentKey>,
    /// The agent under the pointer on the map.
    pointed: Option<AgentKey>,
    graph: Option<Focus>,
    /// The part of the map in sight, if that is not all of it.
    sight: Option<Area>,
    /// The count of the agent's timeline that the page has.
    seen: Option<u64>,
    /// Whether the page shows the tunings.
    is_tuning: bool,
    shows_load: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Overview<'a> {
    title: &'a str,
    run: &'a str,
    tick: u64,
    clock: Clock,
    recording: Option<Span>,
    domains: usize,
    counters: &'a [(String, String)],
    /// The agents in the game.
    total: usize,
    overdue: usize,
    /// The rows of the whole list, and how many of them are of agents that have left.
    matching: usize,
    matching_gone: usize,
    filter_error: Option<String>,
    filter_note: Option<String>,
    offset: usize,
    rows: Vec<Json>,
    held: Vec<Json>,
    /// The chosen agent's row in the whole list.
    place: Option<usize>,
    /// Domain, goal and the number of agents on it.
    census: Vec<(usize, Option<usize>, usize)>,
    map: Map<'a>,
    /// What the chosen agent goes by in another load of its domain.
    namesake: Option<AgentKey>,
    agent: Option<Json>,
    tunings: Option<Vec<OpenTuning>>,
    load: Option<Json>,
}

pub fn render(
    store: &Store,
    story: &dyn Story,
    domains: &Domains,
    request: &OverviewRequest,
) -> Result<String, String> {
    let (Moment { scene, times }, views) = (story.moment(request.tick)?, domains.all());
    let catalogs: Vec<&Catalog> = views.iter().map(|each| &each.catalog).collect();
    let candidate = |agent| Candidate {
        agent,
        domain_name: catalogs[agent.key.domain].name,
        is_overdue: times.overdue(agent).is_some(),
    };
    // An agent that a reload has carried over has not left.
    let namesake = |key: AgentKey| {
        let is_reloaded = |other: usize| domains.succeeds(key.domain, other) || domains.succeeds(other, key.domain);
        let mut keys = scene.agents.iter().map(|agent| agent.key).filter(|_| key.domain < views.len());
        keys.find(|other| other.id == key.id && is_reloaded(other.domain))
    };
    let listed = scene.everyone().filter(|agent| !agent.is_gone || namesake(agent.key).is_none());
    let candidates: Vec<_> = listed.map(candidate).collect();
    let filter = Filter::parse(&request.filter, &catalogs, &candidates);
    let accepts = |candidate| filter.as_ref().is_ok_and(|filter| filter.accepts(candidate));
    let judged: Vec<_> = candidates.iter().map(|&each| (each.agent, accepts(each))).collect();
    let matching: Vec<_> = judged.iter().filter(|(_, passes)| *passes).map(|&(agent, _)| agent).collect();
    let offset = request.offset.min(matching.len().saturating_sub(1));
    let row = |agent: &AgentRecord, passes| summary(agent, passes, &views[agent.key.domain], &times);

    let mut held = request.held[..request.held.len().min(MOST_ROWS)].to_vec();
    held.sort_unstable();
    let held = judged.iter().filter(|(agent, _)| held.binary_search(&agent.key).is_ok());
    let chosen = judged.iter().find(|(agent, _)| Some(agent.key) == request.agent);
    let chosen = chosen.map(|&(agent, passes)| {
        detail(story, scene.tick, agent, row(agent, passes), &views[agent.key.domain], request)
    });
    let overview = Overview {
        title: &store.title,
        run: &store.run,
        tick: scene.tick,
        clock: store.pace.clock(),
        recording: story.span(),
        domains: views.len(),
        counters: &scene.counters,
        total: scene.agents.len(),
        overdue: candidates.iter().filter(|each| each.is_overdue).count(),
        matching: matching.len(),
        matching_gone: matching.iter().rev().take_while(|agent| agent.is_gone).count(),
        filter_error: filter.as_ref().err().cloned(),
        filter_note: filter.as_ref().ok().and_then(Filter::note),
        offset,
        rows: matching[offset..].iter().take(MOST_ROWS).map(|agent| row(agent, true)).collect(),
        held: held.map(|&(agent, passes)| row(agent, passes)).collect(),
        place: matching.iter().position(|agent| Some(agent.key) == request.agent),
        census: census(&scene),
        map: Map::new(&judged, &scene.targets, &catalogs, request.sight, [request.agent, request.pointed]),
        namesake: request.agent.filter(|_| chosen.is_none()).and_then(namesake),
        agent: chosen.transpose()?,
        tunings: request.is_tuning.then(|| store.tunings.all()),
        load: request.shows_load.then(|| {
            load::describe(&story.load(scene.tick), &scene, story.span().map_or(1, |span| span.first), &catalogs)
        }),
    };
    serde_json::to_string(&overview).map_err(|error| error.to_string())
}

fn summary(agent: &AgentRecord, passes: bool, views: &DomainViews, times: &StepTimes) -> Json {
    let overdue = times.overdue(agent);
    json!({
        "key": agent.key,
        "name": agent.label(views.catalog.name),
        "goal": agent.snapshot.goal(),
        "action": agent.snapshot.action(),
        "activity": agent.activity().name(),
        "matches": passes,
        "overdue": overdue,
        "awaited": overdue.map(|_| (views.awaited)(agent)).unwrap_or_default(),
    })
}

fn census(scene: &Scene) -> Vec<(usize, Option<usize>, usize)> {
    let mut counts = BTreeMap::new();
    for agent in &scene.agents {
        *counts.entry((agent.key.domain, agent.snapshot.goal())).or_default() += 1;
    }
    counts.into_iter().map(|((domain, goal), count)| (domain, goal, count)).collect()
}

fn detail(
    story: &dyn Story,
    tick: u64,
    agent: &AgentRecord,
    summary: Json,
    views: &DomainViews,
    request: &OverviewRequest,
) -> Result<Json, String> {
    let graph = request.graph.as_ref().map(|focus| views.graph(focus)).transpose()?;
    let timeline = story.timeline(agent.key, tick, request.seen);
    let is_new = request.seen != Some(timeline.count);
    let mut detail = (views.detail)(agent, graph.as_deref());
    detail["summary"] = summary;
    detail["route"] = json!(agent.route);
    detail["seen"] = timeline.count.into();
    detail["remainder"] = views.remainder(agent, tick).into();
    let entries = timeline.events.iter().map(|event| timeline::describe(&**event, &views.catalog));
    detail["timeline"] = is_new.then(|| entries.collect::<Json>()).into();
    Ok(detail)
}
