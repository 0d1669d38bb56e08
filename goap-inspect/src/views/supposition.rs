//! A what-if question, and the agent as the question supposes it to be.

use super::graph::{Focus, Situation, Subject};
use super::obstacle::Obstacle;
use crate::record::actor_answers::ActorAnswers;
use crate::record::change::with_numbers;
use crate::record::key::AgentKey;
use crate::record::order::{Extreme, OrderData};
use crate::record::snapshot::Snapshot;
use crate::record::{index_of, pick};
use goap_core::{Condition, Domain, Query, Value};
use serde::Deserialize;
use serde_json::Value as Json;
use std::collections::BTreeMap;

/// Goals, facts and actions go by their places in the domain's lists.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Question {
    pub agent: AgentKey,
    /// The tick at which the page began to ask. Questions that share it are about one copy of the agent.
    #[serde(default)]
    pub since: u64,
    pub graph: Option<Focus>,
    goal: usize,
    /// What the goal stands for, if it is the number after the last.
    order: Option<OrderData>,
    #[serde(default)]
    facts: BTreeMap<usize, Json>,
    /// Changes to costs.
    #[serde(default)]
    pub costs: BTreeMap<usize, i32>,
    /// Overrides whether the agent may use an action.
    #[serde(default)]
    pub usable: BTreeMap<usize, bool>,
    pub why_not: Option<usize>,
    /// Part of the name of the actions to list.
    #[serde(default)]
    pub search: String,
    /// The plan in the timeline's row that the question began from.
    pub recalled: Option<Vec<usize>>,
    /// The plans that the page has shown, with which the answer may tie.
    #[serde(default)]
    pub rivals: Vec<Vec<usize>>,
}

impl Question {
    /// About an agent as it is.
    pub fn about(goal: usize, order: Option<OrderData>) -> Self {
        Self { goal, order, ..Self::default() }
    }
}

fn set_fact<D: Domain>(state: &mut D::State, index: usize, given: &Json) -> Result<(), String> {
    let fact = pick(D::of_state(*state).facts(), index, "fact")?;
    let number = given.as_i64().and_then(|number| number.try_into().ok()).map(Value::Int);
    let value = number.or(given.as_bool().map(Value::Bool)).or(given.as_str().map(Value::Variant));
    let is_set = value.is_some_and(|value| D::set_value(state, fact, value).is_ok());
    is_set.then_some(()).ok_or_else(|| format!("`{fact}` takes {}, not {given}", D::fact_type(fact)))
}

/// A question, checked against the agent's domain.
pub struct Supposition<'a, D: Domain> {
    pub agent: &'a Snapshot<D>,
    question: &'a Question,
    /// `None` for an order, which wants the conditions and perhaps an extreme.
    goal: Option<D::Goal>,
    pub conditions: Vec<Condition<D>>,
    pub extreme: Option<Extreme<D>>,
    /// The agent's own, to begin with.
    pub effort: Option<u32>,
    pub limit: u32,
    pub state: D::State,
    pub cost_changes: Vec<(D::Action, i32)>,
    pub answers: ActorAnswers<D>,
}

impl<'a, D: Domain> Supposition<'a, D> {
    /// `tuning` has values in place of the agent's own, or is empty.
    pub fn new(agent: &'a Snapshot<D>, question: &'a Question, tuning: &[i32]) -> Result<Self, String> {
        let domain = agent.domain();
        let order = question.order.as_ref().filter(|_| question.goal == domain.goals().len());
        let (goal, conditions, extreme) = match order.map(|order| order.wants(domain)).transpose()? {
            Some(wants) => (None, wants.conditions, wants.extreme),
            None => (Some(pick(domain.goals(), question.goal, "goal")?), Vec::new(), None),
        };
        let mut state = with_numbers::<D>(agent.state, (domain.facts().len()..).zip(tuning.iter().copied()))?;
        for (&fact, given) in &question.facts {
            set_fact::<D>(&mut state, fact, given)?;
        }
        let change = |(&action, &by): (&usize, &i32)| Ok((pick(domain.actions(), action, "action")?, by));
        let cost_changes = question.costs.iter().map(change).collect::<Result<_, String>>()?;
        let mut answers = agent.actor_answers.as_deref().cloned().unwrap_or_else(|| ActorAnswers::none(domain));
        for (&action, _) in question.usable.iter().filter(|(_, usable)| **usable) {
            pick(domain.actions(), action, "action")?;
            answers.added_costs[action].get_or_insert(0);
        }
        Ok(Self {
            agent,
            question,
            goal,
            conditions,
            extreme,
            effort: agent.effort,
            limit: u32::MAX,
            state,
            cost_changes,
            answers,
        })
    }

    /// A veto is left to the hooks, so that an explanation names it as one.
    pub fn query(&self) -> Query<'_, D> {
        let is_allowed = |&action: &D::Action| matches!(self.obstacle(action), None | Some(Obstacle::Vetoed));
        let query = match self.goal {
            Some(goal) => Query::new(self.state, goal),
            None => Query::conditions(self.state, &self.conditions),
        };
        self.effort
            .map_or(query, |effort| query.effort(effort))
            .limit(self.limit)
            .only(self.agent.domain().actions().iter().filter(is_allowed).collect())
    }

    pub fn added_cost(&self, action: usize) -> i64 {
        self.answers.added_costs[action].unwrap_or(0).into()
    }

    pub fn cost_change(&self, action: usize) -> i64 {
        self.question.costs.get(&action).copied().unwrap_or(0).into()
    }

    pub fn is_met(&self, state: D::State) -> bool {
        self.goal.is_none_or(|goal| D::satisfies(state, goal))
            && self.conditions.iter().all(|condition| condition.holds(state))
    }
}

impl<D: Domain> Situation<D> for Supposition<'_, D> {
    fn state(&self) -> D::State {
        self.state
    }

    fn amount(&self, subject: Subject, declared: i64) -> i64 {
        match subject {
            Subject::Action(action) => (declared + self.added_cost(action) + self.cost_change(action)).max(0),
            Subject::Goal(_) => declared,
        }
    }

    fn obstacle(&self, action: D::Action) -> Option<Obstacle> {
        match self.question.usable.get(&index_of(action)) {
            Some(usable) => (!usable).then_some(Obstacle::SwitchedOff),
            None => Obstacle::of(self.agent, action, self.goal),
        }
    }
}
