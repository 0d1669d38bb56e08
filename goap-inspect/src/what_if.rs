//! Plans for a copy of an agent, with other facts and costs.

use crate::card::Subject;
use crate::catalog::{index_of, indices};
use crate::costs::Costs;
use crate::graph::Graph;
use crate::scene::Key;
use crate::snapshot::{Snapshot, VETOED, readings};
use crate::view::Focus;
use goap_core::explain::{ActionDefinition, Alternative, Diagnosis, Explainer, Flip};
use goap_core::{Domain, HeapPlanner, Hooks, Plan, Query, Storage, Value};
use serde::Deserialize;
use serde_json::{Value as Json, json};
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

const NODES: usize = 1 << 16;
const MOST_LISTED: usize = 40;

/// No further margin is begun after this long, so that the answer stays prompt.
const TIME_FOR_MARGINS: Duration = Duration::from_secs(1);

/// Goals, facts and actions go by their places in the domain's lists.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Question {
    pub agent: Key,
    /// The tick at which the page began to ask. Questions that share it are about one copy of the agent.
    #[serde(default)]
    pub since: u64,
    pub graph: Option<Focus>,
    goal: usize,
    #[serde(default)]
    facts: BTreeMap<usize, Json>,
    /// Changes to costs.
    #[serde(default)]
    costs: BTreeMap<usize, i32>,
    /// Overrides whether the agent may use an action.
    #[serde(default)]
    usable: BTreeMap<usize, bool>,
    why_not: Option<usize>,
    /// Part of the name of the actions to list.
    #[serde(default)]
    search: String,
}

fn pick<T: Copy>(all: &[T], index: usize, what: &str) -> Result<T, String> {
    all.get(index).copied().ok_or_else(|| format!("the domain has no {what} number {index}"))
}

impl Question {
    fn state<D: Domain>(&self, mut state: D::State) -> Result<D::State, String> {
        for (&index, given) in &self.facts {
            let fact = pick(D::FACTS, index, "fact")?;
            let number = given.as_i64().and_then(|number| number.try_into().ok()).map(Value::Int);
            let value = number.or(given.as_bool().map(Value::Bool)).or(given.as_str().map(Value::Variant));
            let is_set = value.is_some_and(|value| D::set_value(&mut state, fact, value).is_ok());
            is_set.then_some(()).ok_or_else(|| format!("`{fact}` takes {}, not {given}", D::fact_type(fact)))?;
        }
        Ok(state)
    }

    /// The actions to list, in order: those of the plan and those touched, then what the search finds.
    fn listed<D: Domain>(&self, plan: &[D::Action]) -> (Vec<usize>, usize) {
        let search = self.search.trim().to_lowercase();
        let found =
            (0..D::ACTIONS.len()).filter(|&index| D::ACTIONS[index].to_string().to_lowercase().contains(&search));
        let mut listed = indices::<D>(plan);
        let is_touched = |index| self.costs.contains_key(index) || self.usable.contains_key(index);
        let (touched, others): (Vec<_>, Vec<_>) =
            found.collect::<Vec<_>>().iter().partition(|index| is_touched(*index));
        listed.extend(touched.iter().chain(others.iter().take(MOST_LISTED)));
        listed.sort_unstable();
        listed.dedup();
        let left_out = others.iter().filter(|index| listed.binary_search(index).is_err()).count();
        (listed, left_out)
    }
}

/// A question, checked against the agent's domain.
struct Trial<'a, D: Domain> {
    agent: &'a Snapshot<D>,
    question: &'a Question,
    goal: D::Goal,
    state: D::State,
    changes: Vec<(D::Action, i32)>,
    costs: Costs<D>,
}

pub fn answer<D: Domain>(agent: &Snapshot<D>, question: &Question, graph: Option<&Graph>) -> Result<Json, String> {
    let trial = Trial::new(agent, question)?;
    let why_not = question.why_not.map(|action| pick(D::ACTIONS, action, "action")).transpose()?;
    let mut planner = HeapPlanner::<D>::with_nodes(NODES).map_err(|error| error.to_string())?;
    let mut hooks = trial.costs.clone();
    let mut explainer =
        Explainer::new(&mut planner, trial.query()).with_hooks(&mut hooks).with_cost_changes(&trial.changes);

    let plan = explainer.plan().ok();
    let diagnosis = if plan.is_some() { None } else { explainer.why_no_plan() };
    let alternative = why_not.and_then(|action| explainer.why_not(action).ok());
    let (listed, left_out) = question.listed::<D>(plan.as_ref().map_or(&[], Plan::actions));
    let deadline = Instant::now() + TIME_FOR_MARGINS;
    let row = |&index: &usize| {
        let action = D::ACTIONS[index];
        let margin = (plan.is_some() && Instant::now() < deadline).then(|| margin(&mut explainer, action));
        let cost = ActionDefinition::<D>::of(action).cost().value(trial.state) + trial.added(index);
        json!({ "action": index, "cost": cost, "obstacle": trial.obstacle(action), "margin": margin })
    };
    let amount = |subject, own: i64| match subject {
        Subject::Action(action) => (own + trial.added(action) + trial.change(action)).max(0),
        Subject::Goal(_) => own,
    };
    Ok(json!({
        "plan": plan.as_ref().map(|plan| trial.itemise(plan)),
        "diagnosis": diagnosis.as_ref().map(diagnosis_to_json),
        "alternative": alternative.as_ref().map(alternative_to_json),
        "actions": listed.iter().map(row).collect::<Json>(),
        "leftOut": left_out,
        "hasGameCosts": agent.costs.is_some(),
        "readings": graph.map(|graph| readings::<D>(graph, trial.state, amount, |action| trial.obstacle(action))),
    }))
}

impl<'a, D: Domain> Trial<'a, D> {
    fn new(agent: &'a Snapshot<D>, question: &'a Question) -> Result<Self, String> {
        let (goal, state) = (pick(D::GOALS, question.goal, "goal")?, question.state::<D>(agent.state)?);
        let change = |(&action, &by): (&usize, &i32)| Ok((pick(D::ACTIONS, action, "action")?, by));
        let changes = question.costs.iter().map(change).collect::<Result<_, String>>()?;
        let mut costs = agent.costs.as_deref().cloned().unwrap_or_else(|| Costs::of::<(), _>(&mut ()));
        for (&action, _) in question.usable.iter().filter(|(_, usable)| **usable) {
            pick(D::ACTIONS, action, "action")?;
            costs.added[action].get_or_insert(0);
        }
        Ok(Self { agent, question, goal, state, changes, costs })
    }

    fn obstacle(&self, action: D::Action) -> Option<&'static str> {
        match self.question.usable.get(&index_of(D::ACTIONS, action)) {
            Some(usable) => (!usable).then_some("switched off"),
            None => self.agent.obstacle(action, Some(self.goal)),
        }
    }

    /// A veto is left to the hooks, so that an explanation names it as one.
    fn query(&self) -> Query<'static, D> {
        let is_allowed = |&action: &D::Action| matches!(self.obstacle(action), None | Some(VETOED));
        Query::new(self.state, self.goal).only(D::ACTIONS.iter().copied().filter(is_allowed).collect())
    }

    fn added(&self, action: usize) -> i64 {
        self.costs.added[action].unwrap_or(0).into()
    }

    fn change(&self, action: usize) -> i64 {
        self.question.costs.get(&action).copied().unwrap_or(0).into()
    }

    /// A plan, with each step's cost and the part of it that is travel.
    fn itemise(&self, plan: &Plan<D>) -> Json {
        let (mut state, mut last_target, mut costs) = (self.state, None, self.costs.clone());
        let item = |&action: &D::Action| {
            let index = index_of(D::ACTIONS, action);
            let travel =
                D::target(action).and_then(|to| costs.travel(last_target.replace(to), to)).map_or(0, i64::from);
            let cost = D::cost(state, action).map_or(0, i64::from) + self.added(index) + self.change(index) + travel;
            state = D::apply(state, action).unwrap_or(state);
            json!({ "cost": cost.max(0), "travel": travel.min(cost).max(0) })
        };
        let items: Json = plan.actions().iter().map(item).collect();
        json!({ "steps": indices::<D>(plan.actions()), "cost": plan.cost(), "items": items })
    }
}

fn diagnosis_to_json<D: Domain>(diagnosis: &Diagnosis<D>) -> Json {
    let text = diagnosis.to_string();
    let line = |line: &str| json!({ "depth": (line.len() - line.trim_start().len()) / 2, "text": line.trim_start() });
    text.lines().map(line).collect()
}

fn alternative_to_json<D: Domain>(alternative: &Alternative<D>) -> Json {
    alternative.to_string().lines().collect()
}

fn margin<D: Domain>(explainer: &mut Explainer<'_, D, impl Storage<D>>, action: D::Action) -> Option<Json> {
    let flip = |flip: &Flip<D>| match flip {
        Flip::Never => Json::from("never"),
        Flip::At { by, .. } => Json::from(*by),
        _ => Json::from("unknown"),
    };
    let margin = explainer.cost_margin(action).ok()?;
    Some(json!({ "rise": flip(margin.rise()), "cut": flip(margin.cut()), "text": margin.to_string() }))
}
