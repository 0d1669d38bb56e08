//! The chosen agent: its plan, its step, how each goal stands, and its facts.

use super::graph::{Graph, Situation, Subject};
use super::json::{indices, nth, state_to_json};
use super::obstacle::Obstacle;
use super::price::is_worth_naming;
use crate::record::order::OrderData;
use crate::record::snapshot::{AnySnapshot, Progress, Snapshot, ToldStanding};
use goap_core::explain::{ActionDefinition, Effect, GoalDefinition};
use goap_core::{Domain, FactType, Waypoint};
use serde_json::{Value as Json, json};

pub fn describe<D: Domain>(agent: &Snapshot<D>, graph: Option<&Graph>) -> Json {
    let goals = agent.is_detailed.then(|| {
        let each = agent.domain().goals().iter().zip(&agent.standings);
        let declared = each.map(|(goal, (priority, stance))| (*priority, with_reason(agent, goal, stance.tell())));
        let order = agent.order.iter().map(|it| (it.order.priority(), it.stance.tell()));
        declared.chain(order).map(standing_to_json).collect::<Json>()
    });
    let candidate = |(&action, place): (&D::Action, &Option<Waypoint<D>>)| {
        place.filter(|&it| is_worth_naming(action, it)).map(|it| it.to_string())
    };
    json!({
        "facts": state_to_json::<D>(agent.state),
        "tuning": agent.tuning(),
        "plan": indices::<D>(&agent.plan),
        "places": agent.plan.iter().zip(&agent.waypoints).map(candidate).collect::<Json>(),
        "sites": agent.waypoints.iter().flatten().map(|waypoint| waypoint.to_string()).collect::<Json>(),
        "stops": (1..).zip(&agent.waypoints).filter_map(|(step, place)| place.and(Some(step))).collect::<Vec<u32>>(),
        "cost": agent.cost,
        "lowerBound": agent.lower_bound(),
        "step": agent.progress().map(|step| step_to_json(agent, step)),
        "goals": goals,
        "order": agent.order.as_ref().map(|it| OrderData::of(&it.order)),
        "resting": indices::<D>(&agent.resting.iter().collect::<Vec<_>>()),
        "readings": graph.map(|graph| graph.read(agent)),
    })
}

impl<D: Domain> Situation<D> for Snapshot<D> {
    fn state(&self) -> D::State {
        self.state
    }

    fn amount(&self, subject: Subject, declared: i64) -> i64 {
        match (subject, &self.actor_answers) {
            (Subject::Goal(goal), _) => self.standings.get(goal).map_or(declared, |&(priority, _)| priority.into()),
            (Subject::Action(action), Some(answers)) => declared + i64::from(answers.added_costs[action].unwrap_or(0)),
            _ => declared,
        }
    }

    fn obstacle(&self, action: D::Action) -> Option<Obstacle> {
        Obstacle::of(self, action, self.goal)
    }
}

fn step_to_json<D: Domain>(agent: &Snapshot<D>, step: Progress) -> Json {
    let declared = || D::target(nth(agent.domain().actions(), step.action));
    let target = agent.waypoints.first().map_or_else(declared, |place| place.map(Waypoint::target));
    json!({
        "phase": step.phase.to_string(),
        "elapsed": step.elapsed.as_secs_f64(),
        "duration": step.duration.map(|duration| duration.as_secs_f64()),
        "target": target.map(|target| target.to_string()),
    })
}

fn standing_to_json((priority, standing): (i32, ToldStanding)) -> Json {
    json!({ "priority": priority, "reason": standing.text, "failed": standing.has_no_plan })
}

fn with_reason<D: Domain>(agent: &Snapshot<D>, goal: D::Goal, standing: ToldStanding) -> ToldStanding {
    match GoalDefinition::<D>::of(goal).when().find(|condition| !condition.holds(agent.state)) {
        Some(condition) if standing.awaits_when => {
            ToldStanding { text: format!("waits for `{condition}`"), ..standing }
        }
        _ => standing,
    }
}

/// What the running step is to bring about and has not: the sensed facts, which are up to the world, if it has any.
pub fn awaited<D: Domain>(agent: &Snapshot<D>) -> Vec<String> {
    let Some(&action) = agent.plan.first() else { return Vec::new() };
    let after = D::apply(agent.state, action);
    let is_pending = |effect: &Effect<D>| {
        after.is_none_or(|after| D::value(after, effect.fact()) != D::value(agent.state, effect.fact()))
    };
    let pending = ActionDefinition::<D>::of(action).effects().filter(is_pending);
    let (sensed, others): (Vec<_>, Vec<_>) = pending.partition(|effect| D::is_sensed(effect.fact()));
    let describe = |effect: Effect<D>| match D::fact_type(effect.fact()) {
        FactType::Bool if effect.value().holds(agent.state) => effect.fact().to_string(),
        FactType::Bool => format!("!{}", effect.fact()),
        _ => effect.to_string(),
    };
    if sensed.is_empty() { others } else { sensed }.into_iter().map(describe).collect()
}
