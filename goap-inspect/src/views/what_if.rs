//! Plans for a copy of an agent, with other facts and costs.

use super::climb::{Summit, climb};
use super::graph::{Graph, Situation};
use super::json::{indices, nth, value_to_json};
use super::probe::{Difficulty, probe};
use super::supposition::Supposition;
use crate::record::{index_of, pick};
use crate::store::copies::AgentCopy;
use goap_core::explain::{ActionDefinition, Alternative, Cause, Diagnosis, Explainer, Finding, Flip, Lack, Shortfall};
use goap_core::{AnyPlanner, Domain, HeapPlanner, Hooks, Plan, PlanError, Storage};
use serde_json::{Value as Json, json};
use std::collections::BTreeSet;
use std::time::{Duration, Instant};

pub use super::supposition::Question;

const NODES: usize = 1 << 16;
const MOST_LISTED: usize = 40;

/// A search for a margin gives up after so many expansions more than the plan took. Under an effort, one after a cost
/// has been moved gets more, so that it finds what the margin has promised.
const LIMIT_FOR_MARGIN: u32 = 1_024;
const LIMIT_FOR_PROOF: u32 = 4 * LIMIT_FOR_MARGIN;

/// No further margin is begun after this long, so that the answer stays prompt.
const TIME_FOR_MARGINS: Duration = Duration::from_secs(1);

pub fn answer<D: Domain>(
    copy: &AgentCopy,
    question: &Question,
    tuning: &[i32],
    graph: Option<&Graph>,
) -> Result<Json, String> {
    let agent = copy.agent.typed::<D>();
    let domain = agent.domain();
    let mut supposed = Supposition::new(agent, question, tuning)?;
    let why_not = question.why_not.map(|action| pick(domain.actions(), action, "action")).transpose()?;
    let mut planner = HeapPlanner::<D>::with_nodes(NODES).map_err(|error| error.to_string())?;
    let summit = fix_extreme(&mut supposed, &mut planner);
    let difficulty = probe(&supposed, NODES)?;
    if let Difficulty::Affords(effort) = difficulty {
        supposed.effort.get_or_insert(effort);
    }
    if supposed.effort.is_some() && !supposed.cost_changes.is_empty() {
        prove_if_quick(&mut supposed, &mut planner);
    }
    let mut hooks = &supposed.answers;
    let plan = explain(&supposed, &mut planner, &mut hooks).plan().ok();
    let limit = planner.expansions().saturating_add(LIMIT_FOR_MARGIN);
    let search = json!({ "route": planner.route().to_string(), "expansions": planner.expansions() });
    let mut explainer = explain(&supposed, &mut planner, &mut hooks);
    let lower_bound = plan.as_ref().and_then(|plan| Some(plan.lower_bound()).filter(|&bound| bound < plan.cost()));
    let has_margins = plan.is_some() && lower_bound.is_none() && matches!(difficulty, Difficulty::Quick);
    let diagnosis = if plan.is_some() { None } else { explainer.why_no_plan() };
    let missing = if plan.is_some() { None } else { explainer.what_is_missing() };
    let alternative =
        why_not.and_then(|action| Some(alternative_to_json(&supposed, action, &explainer.why_not(action).ok()?)));
    let (listed, left_out) = list_actions(domain, question, plan.as_ref().map_or(&[], Plan::actions));
    let mut explainer = Explainer::new(&mut planner, supposed.query().limit(limit))
        .with_hooks(&mut hooks)
        .with_cost_changes(&supposed.cost_changes);
    let deadline = Instant::now() + TIME_FOR_MARGINS;
    let row = |&index: &usize| {
        let action = nth(domain.actions(), index);
        let margin = (has_margins && Instant::now() < deadline).then(|| margin(&supposed, &mut explainer, action));
        let cost = ActionDefinition::<D>::of(action).cost().value(supposed.state) + supposed.added_cost(index);
        json!({ "action": index, "cost": cost, "obstacle": supposed.obstacle(action), "margin": margin })
    };
    Ok(json!({
        "plan": plan.as_ref().map(|plan| plan_to_json(&supposed, plan)).transpose()?,
        "search": search,
        "summit": summit.map(|it| json!({ "condition": it.condition.to_string(), "isProved": it.is_proved })),
        "lowerBound": lower_bound,
        "tie": plan.as_ref().and_then(|plan| find_tie(&supposed, plan, &question.rivals)),
        "recalled": question.recalled.as_ref().map(|steps| recalled_to_json(&supposed, steps)),
        "isImpossible": diagnosis.as_ref().is_some_and(|diagnosis| diagnosis.error() == PlanError::NoPlan),
        "diagnosis": diagnosis.map(|diagnosis| diagnosis_to_json(&supposed, &diagnosis)),
        "missing": missing.as_ref().map(shortfall_to_json),
        "alternative": alternative,
        "actions": listed.iter().map(row).collect::<Json>(),
        "leftOut": left_out,
        "copiedAt": copy.tick,
        "pricedAt": agent.answered_at.unwrap_or(copy.tick),
        "hasGameCosts": agent.actor_answers.is_some(),
        "readings": graph.map(|graph| graph.read(&supposed)),
    }))
}

fn explain<'a, D: Domain, S: Storage<D>>(
    supposed: &'a Supposition<'_, D>,
    planner: &'a mut AnyPlanner<D, S>,
    hooks: &'a mut impl Hooks<D>,
) -> Explainer<'a, D, S> {
    Explainer::new(planner, supposed.query()).with_hooks(hooks).with_cost_changes(&supposed.cost_changes)
}

/// Drops the effort, if a proof is near enough without it.
fn prove_if_quick<D: Domain>(supposed: &mut Supposition<'_, D>, planner: &mut HeapPlanner<D>) {
    let effort = supposed.effort.take();
    supposed.limit = LIMIT_FOR_PROOF.saturating_add(effort.unwrap_or(0));
    if explain(supposed, planner, &mut &supposed.answers).plan().is_err() {
        (supposed.effort, supposed.limit) = (effort, u32::MAX);
    }
}

/// Turns an order to raise or lower a number into one for the best value that a plan reaches.
fn fix_extreme<D: Domain>(supposed: &mut Supposition<'_, D>, planner: &mut HeapPlanner<D>) -> Option<Summit<D>> {
    let summit = climb(supposed.extreme?, |level| {
        supposed.conditions.push(level);
        // Any plan will do.
        let outcome = planner.solve_with(&supposed.query().effort(1), &mut &supposed.answers);
        supposed.conditions.pop();
        outcome.map(drop)
    });
    supposed.conditions.push(summit.condition);
    Some(summit)
}

/// The actions to list, and how many more the search finds. Those of the plan and those touched are always listed.
fn list_actions<D: Domain>(domain: D, question: &Question, plan: &[D::Action]) -> (BTreeSet<usize>, usize) {
    let search = question.search.trim().to_lowercase();
    let is_found = |&index: &usize| nth(domain.actions(), index).to_string().to_lowercase().contains(&search);
    let is_touched = |index: &usize| question.costs.contains_key(index) || question.usable.contains_key(index);
    let (touched, others): (Vec<_>, Vec<_>) = (0..domain.actions().len()).filter(is_found).partition(is_touched);
    let mut listed = BTreeSet::from_iter(indices::<D>(plan));
    listed.extend(question.why_not);
    listed.extend(touched.iter().chain(others.iter().take(MOST_LISTED)));
    let left_out = others.iter().filter(|index| !listed.contains(index)).count();
    (listed, left_out)
}

fn plan_to_json<D: Domain>(supposed: &Supposition<'_, D>, plan: &Plan<D>) -> Result<Json, String> {
    let steps = indices::<D>(plan.actions());
    Ok(json!({ "items": supposed.itemise(plan)?, "steps": steps, "cost": plan.cost() }))
}

/// The first of `rivals` that is another plan at the same cost.
fn find_tie<'a, D: Domain>(
    supposed: &Supposition<'_, D>,
    plan: &Plan<D>,
    rivals: &'a [Vec<usize>],
) -> Option<&'a [usize]> {
    let steps = indices::<D>(plan.actions());
    let mut others = rivals.iter().map(Vec::as_slice).filter(|&rival| rival != steps);
    others.find(|rival| supposed.total_price(rival) == Ok(plan.cost().into()))
}

fn recalled_to_json<D: Domain>(supposed: &Supposition<'_, D>, steps: &[usize]) -> Json {
    match supposed.total_price(steps) {
        Ok(cost) => json!({ "cost": cost, "fault": null }),
        Err(fault) => json!({ "cost": null, "fault": fault }),
    }
}

fn diagnosis_to_json<D: Domain>(supposed: &Supposition<'_, D>, diagnosis: &Diagnosis<D>) -> Json {
    let line = |depth: usize, text: String| json!({ "depth": depth, "text": text });
    let describe = |finding: &Finding<D>| {
        let obstacle = if let Cause::NotAllowed(action) = finding.cause() { supposed.obstacle(action) } else { None };
        let text = obstacle.map_or_else(|| finding.to_string(), |obstacle| format!("{finding}: {}", obstacle.reason()));
        line(finding.depth(), text)
    };
    let mut lines: Vec<_> = diagnosis.findings().iter().map(describe).collect();
    if lines.is_empty() {
        lines.push(line(0, diagnosis.to_string()));
    }
    if diagnosis.is_abridged() {
        lines.push(line(0, "(more findings are left out)".into()));
    }
    lines.into()
}

fn shortfall_to_json<D: Domain>(shortfall: &Shortfall<D>) -> Json {
    let describe = |lack: Lack<D>| json!({ "text": lack.to_string(), "fact": index_of(lack.fact()), "value": value_to_json(lack.value()) });
    json!({ "lacks": shortfall.lacks().map(describe).collect::<Json>(), "isLeast": shortfall.is_least() })
}

fn alternative_to_json<D: Domain>(
    supposed: &Supposition<'_, D>,
    action: D::Action,
    alternative: &Alternative<D>,
) -> Json {
    let mut lines: Vec<_> =
        supposed.answers.with_waypoints(&alternative.to_string()).lines().map(String::from).collect();
    if let Some((first, obstacle)) = lines.first_mut().zip(supposed.obstacle(action)) {
        *first = format!("`{action}` is ruled out in this copy: {}", obstacle.reason());
    }
    lines.into()
}

fn margin<D: Domain>(
    supposed: &Supposition<'_, D>,
    explainer: &mut Explainer<'_, D, impl Storage<D>>,
    action: D::Action,
) -> Option<Json> {
    let flip = |flip: &Flip<D>| match flip {
        Flip::Never => Json::from("never"),
        Flip::At { by, .. } => Json::from(*by),
        _ => Json::from("unknown"),
    };
    let margin = explainer.cost_margin(action).ok()?;
    let text = supposed.answers.with_waypoints(&margin.to_string());
    Some(json!({ "rise": flip(margin.rise()), "cut": flip(margin.cut()), "text": text }))
}
