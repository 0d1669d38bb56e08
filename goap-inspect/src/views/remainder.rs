//! How far what is left of an unproved plan may be from the cheapest.
//!
//! The bound from when the plan was made says nothing once the world has moved on, so this searches again.

use super::json::indices;
use super::supposition::{Question, Supposition};
use crate::record::order::OrderData;
use crate::record::scene::AgentRecord;
use goap_core::{Domain, HeapPlanner};
use serde_json::{Value as Json, json};

/// A view waits for the search, so it is a short one.
const EFFORT: u32 = 32;
const LIMIT: u32 = 512;
const NODES: usize = 4_096;

/// `None` if the steps that are left do not reach the goal from the agent's facts.
pub fn describe<D: Domain>(record: &AgentRecord, tick: u64) -> Option<Json> {
    let agent = record.typed::<D>();
    let question = Question::about(agent.goal_number()?, agent.order.as_ref().map(|it| OrderData::of(&it.order)));
    let supposed = Supposition::new(agent, &question, &[]).ok().filter(|it| it.extreme.is_none())?;
    let cost = supposed.total_price(&indices::<D>(&agent.plan)).ok()?;
    let query = supposed.query().effort(EFFORT).limit(LIMIT);
    let plan = HeapPlanner::<D>::with_nodes(NODES).ok()?.solve_with(&query, &mut &supposed.answers);
    let lower_bound = plan.ok().map(|plan| plan.lower_bound());
    Some(
        json!({ "tick": tick, "cost": cost, "lowerBound": lower_bound, "hasGameCosts": agent.actor_answers.is_some() }),
    )
}
