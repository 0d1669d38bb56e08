//! Questions for the planner.

use crate::boundary::{given, list, read};
use crate::domain::Load;
use crate::hooks::{Game, GoapHooks};
use crate::ids::{GoapAction, GoapFact, GoapGoal};
use crate::state::GoapState;
use crate::status::{Fallible, GoapStatus};
use crate::{Agent, Domain};
use goap_core::{ActorHooks, Condition, Query};

/// How a condition compares a fact with its value.
#[repr(u32)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GoapRelation {
    /// `==`
    Equals = 0,
    /// `!=`
    Differs = 1,
    /// `>=`, for an integer.
    AtLeast = 2,
    /// `<=`, for an integer.
    AtMost = 3,
    /// As high as plans can take it, whatever the value. Only for the first condition of an order.
    Highest = 4,
    /// As low as plans can take it, whatever the value. Only for the first condition of an order.
    Lowest = 5,
}

/// A demand on one fact.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct GoapCondition {
    /// The fact.
    pub fact: GoapFact,
    /// A `GoapRelation`.
    pub relation: u32,
    /// What it is compared with.
    pub value: i32,
}

/// Where to start, what to reach, and how. Zero is each field's default. Give it goals or conditions, and not both.
#[repr(C)]
pub struct GoapQuery {
    /// The facts at the start.
    pub start: *const GoapState,
    /// The plan reaches the cheapest of these.
    pub goals: *const GoapGoal,
    /// How many there are.
    pub goal_count: usize,
    /// The plan makes all of these hold.
    pub conditions: *const GoapCondition,
    /// How many there are.
    pub condition_count: usize,
    /// The actions that it may take, or null for all.
    pub actions: *const GoapAction,
    /// How many there are.
    pub action_count: usize,
    /// The game's costs and candidates, or null.
    pub hooks: *const GoapHooks,
    /// Settles for the best plan that is found in about so many expansions. With 0 the plan is a cheapest one.
    pub effort: u32,
    /// Ends the search after about so many expansions, plan or no plan. With 0 there is no limit.
    pub limit: u32,
}

impl GoapCondition {
    pub(crate) fn relation(self) -> Fallible<GoapRelation> {
        use GoapRelation::{AtLeast, AtMost, Differs, Equals, Highest, Lowest};
        let found =
            [Equals, Differs, AtLeast, AtMost, Highest, Lowest].into_iter().find(|&it| it as u32 == self.relation);
        found.ok_or_else(|| GoapStatus::OutOfRange.because(format_args!("{} is no relation", self.relation)))
    }

    pub(crate) fn within(self, load: &Load) -> Fallible<Condition<Domain>> {
        let fact = load.name(self.fact)?;
        let value = || {
            let mut state = load.domain().state();
            state.set_number(fact, self.value).and_then(|()| state.get(fact))
        };
        let condition = match self.relation()? {
            GoapRelation::Equals => value().and_then(|value| Condition::equals(fact, value)),
            GoapRelation::Differs => value().and_then(|value| Condition::differs(fact, value)),
            GoapRelation::AtLeast => Condition::at_least(fact, self.value),
            GoapRelation::AtMost => Condition::at_most(fact, self.value),
            GoapRelation::Highest | GoapRelation::Lowest => {
                let message = "only the first condition of an order can ask for the highest or the lowest";
                return Err(GoapStatus::OutOfRange.because(message));
            }
        };
        condition.map_err(|error| GoapStatus::of_value(fact, error))
    }
}

/// A query that has been checked.
pub(crate) struct Question<'a> {
    pub load: &'a Load,
    pub query: Query<'a, Domain>,
    pub hooks: Option<ActorHooks<'a, Domain, (), Game<'a>>>,
}

pub(crate) unsafe fn ask(query: *const GoapQuery, answer: impl FnOnce(Question<'_>) -> Fallible) -> Fallible {
    let asked = unsafe { given(query, "query") }?;
    let (load, start) = unsafe { read(asked.start) }.map(|facts| (facts.load.clone(), facts.state))?;
    let goals = unsafe { list(asked.goals, asked.goal_count, "goals") }?;
    let conditions = unsafe { list(asked.conditions, asked.condition_count, "conditions") }?;
    if goals.is_empty() == conditions.is_empty() {
        return Err(GoapStatus::OutOfRange.because("give the query goals or conditions, and not both"));
    }
    let conditions: Vec<_> = conditions.iter().map(|condition| condition.within(&load)).collect::<Fallible<_>>()?;
    let mut query = match goals {
        [] => Query::conditions(start, &conditions),
        _ => Query::cheapest_of(start, load.names(goals)?),
    };
    query = query.only(unsafe { load.action_set(asked.actions, asked.action_count) }?);
    if asked.effort > 0 {
        query = query.effort(asked.effort);
    }
    if asked.limit > 0 {
        query = query.limit(asked.limit);
    }
    let callbacks = unsafe { GoapHooks::copied(asked.hooks) };
    let mut game = Game::new(&load, &callbacks);
    let hooks = if asked.hooks.is_null() { None } else { Some(Agent::new(start).hooks(&mut game)) };
    answer(Question { load: &load, query, hooks })
}
