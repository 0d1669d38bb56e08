//! A copy of an agent, which the server reads at its leisure.

use crate::card::Subject;
use crate::catalog::{index_of, indices, state_to_json};
use crate::costs::Costs;
use crate::graph::Graph;
use crate::what_if::{self, Question};
use goap_core::explain::{ActionDefinition, GoalDefinition};
use goap_core::{ActionSet, Agent, Domain, Phase, Standing, Value};
use serde::Serialize;
use serde_json::{Value as Json, json};
use std::time::Duration;

pub const VETOED: &str = "vetoed";

/// What an agent is up to, in a word.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Activity {
    Acting,
    Moving,
    Waiting,
    Planning,
    Idle,
    /// It has no goal, because those that it would pursue have no plan.
    Stuck,
    Paused,
}

impl Activity {
    fn of<D: Domain, T>(agent: &Agent<D, T>) -> Self {
        let has_failed = |&goal| matches!(agent.standing(goal), Standing::SearchFailed(_));
        match agent.step().map(|step| step.phase()) {
            _ if agent.is_paused() => Self::Paused,
            Some(Phase::Claiming) => Self::Waiting,
            Some(Phase::Approaching) => Self::Moving,
            None if agent.is_searching() => Self::Planning,
            None if agent.goal().is_none() && D::GOALS.iter().any(has_failed) => Self::Stuck,
            None if agent.goal().is_none() => Self::Idle,
            _ => Self::Acting,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Acting => "acting",
            Self::Moving => "moving",
            Self::Waiting => "waiting",
            Self::Planning => "planning",
            Self::Idle => "idle",
            Self::Stuck => "stuck",
            Self::Paused => "paused",
        }
    }
}

/// A [`Snapshot`] of any domain. Goals, actions and facts go by their places in the domain's lists.
pub trait Mind: Send + Sync {
    fn goal(&self) -> Option<usize>;
    fn action(&self) -> Option<usize>;
    fn activity(&self) -> Activity;
    fn value(&self, fact: usize) -> Value<'static>;
    fn is_detailed(&self) -> bool;
    fn detail(&self, graph: Option<&Graph>) -> Json;
    fn what_if(&self, question: &Question, graph: Option<&Graph>) -> Result<Json, String>;
}

pub struct Snapshot<D: Domain> {
    pub state: D::State,
    goal: Option<D::Goal>,
    plan: Vec<D::Action>,
    cost: u32,
    step: Option<(Phase, Duration)>,
    activity: Activity,
    allowed: ActionSet<D>,
    resting: ActionSet<D>,
    /// Each goal's priority and standing, if the agent is reported in detail.
    standings: Option<Vec<(i32, Standing)>>,
    pub costs: Option<Box<Costs<D>>>,
}

impl<D: Domain> Snapshot<D> {
    pub fn of<T>(agent: &Agent<D, T>, is_detailed: bool) -> Self {
        let standing = |&goal| (agent.priority(goal), agent.standing(goal));
        Self {
            state: agent.state(),
            goal: agent.goal(),
            plan: agent.plan().collect(),
            cost: agent.plan_cost(),
            step: agent.step().map(|step| (step.phase(), step.elapsed())),
            activity: Activity::of(agent),
            allowed: agent.actions(),
            resting: agent.resting(),
            standings: is_detailed.then(|| D::GOALS.iter().map(standing).collect()),
            costs: None,
        }
    }

    /// What keeps `action` out of the agent's plans, for `goal` or for any.
    pub fn obstacle(&self, action: D::Action, goal: Option<D::Goal>) -> Option<&'static str> {
        let costs = self.costs.as_ref();
        [
            (!self.allowed.contains(action), "not allowed"),
            (
                costs.zip(goal).is_some_and(|(costs, goal)| !costs.actions_for(goal).contains(action)),
                "not for this goal",
            ),
            (costs.is_some_and(|costs| costs.added[index_of(D::ACTIONS, action)].is_none()), VETOED),
            (self.resting.contains(action), "resting"),
        ]
        .into_iter()
        .find_map(|(applies, obstacle)| applies.then_some(obstacle))
    }

    fn standing_to_json(&self, goal: D::Goal, priority: i32, standing: Standing) -> Json {
        let reason = match GoalDefinition::<D>::of(goal).when().find(|condition| !condition.holds(self.state)) {
            Some(condition) if standing == Standing::NotRelevant => format!("waits for `{condition}`"),
            _ => standing.to_string(),
        };
        json!({ "priority": priority, "reason": reason, "failed": matches!(standing, Standing::SearchFailed(_)) })
    }
}

/// How one card of a graph stands in a state.
#[derive(Serialize)]
pub struct Reading {
    /// One for each of the card's conditions.
    holds: Vec<bool>,
    /// The action's cost or the goal's priority.
    amount: i64,
    obstacle: Option<&'static str>,
}

/// `amount` may replace the figure that the domain gives.
pub fn readings<D: Domain>(
    graph: &Graph,
    state: D::State,
    amount: impl Fn(Subject, i64) -> i64,
    obstacle: impl Fn(D::Action) -> Option<&'static str>,
) -> Vec<Reading> {
    let read = |subject: Subject| {
        let (own, obstacle) = match subject {
            Subject::Action(index) => {
                (ActionDefinition::<D>::of(D::ACTIONS[index]).cost(), obstacle(D::ACTIONS[index]))
            }
            Subject::Goal(index) => (GoalDefinition::<D>::of(D::GOALS[index]).priority(), None),
        };
        let holds = subject.conditions::<D>().map(|(_, condition)| condition.holds(state)).collect();
        Reading { holds, amount: amount(subject, own.value(state)), obstacle }
    };
    graph.subjects().map(read).collect()
}

impl<D: Domain> Mind for Snapshot<D> {
    fn goal(&self) -> Option<usize> {
        self.goal.map(|goal| index_of(D::GOALS, goal))
    }

    fn action(&self) -> Option<usize> {
        self.plan.first().map(|&action| index_of(D::ACTIONS, action))
    }

    fn activity(&self) -> Activity {
        self.activity
    }

    fn value(&self, fact: usize) -> Value<'static> {
        D::value(self.state, D::FACTS[fact])
    }

    fn is_detailed(&self) -> bool {
        self.standings.is_some()
    }

    fn detail(&self, graph: Option<&Graph>) -> Json {
        let goals = self.standings.as_ref().map(|standings| {
            let each = D::GOALS.iter().zip(standings);
            each.map(|(&goal, &(priority, standing))| self.standing_to_json(goal, priority, standing)).collect::<Json>()
        });
        let step = self.step.zip(self.plan.first()).map(|((phase, elapsed), &action)| {
            let duration = D::duration(action).filter(|_| phase == Phase::Acting).map(|time| time.as_secs_f64());
            let target = D::target(action).map(|target| target.to_string());
            json!({ "phase": phase.to_string(), "elapsed": elapsed.as_secs_f64(), "duration": duration, "target": target })
        });
        let amount = |subject, own| match (subject, &self.standings, &self.costs) {
            (Subject::Goal(goal), Some(standings), _) => standings[goal].0.into(),
            (Subject::Action(action), _, Some(costs)) => own + i64::from(costs.added[action].unwrap_or(0)),
            _ => own,
        };
        json!({
            "facts": state_to_json::<D>(self.state),
            "plan": indices::<D>(&self.plan),
            "cost": self.cost,
            "step": step,
            "goals": goals,
            "resting": indices::<D>(&self.resting.iter().collect::<Vec<_>>()),
            "readings": graph.map(|graph| readings::<D>(graph, self.state, amount, |action| self.obstacle(action, self.goal))),
        })
    }

    fn what_if(&self, question: &Question, graph: Option<&Graph>) -> Result<Json, String> {
        what_if::answer(self, question, graph)
    }
}
