//! What an agent takes of the planner.

use super::index_of;
use super::key::AgentKey;
use goap_core::{Agent, Domain, Event, PlanError, Standing};
use serde::{Deserialize, Serialize};

/// What is counted: searches by outcome, ticks spent waiting for one, and expansions.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
pub enum Item {
    Plans,
    NoPlan,
    Blocked,
    OutOfNodes,
    LimitReached,
    OtherFailures,
    Waits,
    Expansions,
}

pub const ITEMS: usize = Item::Expansions as usize + 1;

#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Toll {
    pub agent: AgentKey,
    /// An order goes by the number after the last goal's.
    pub goal: Option<usize>,
    pub item: Item,
    pub amount: u32,
}

impl Toll {
    /// The search that `event` tells of, if any.
    pub fn of_event<D: Domain>(agent: AgentKey, domain: D, event: Event<D>) -> Option<Self> {
        let failure = |error| match error {
            PlanError::NoPlan => Item::NoPlan,
            PlanError::OutOfNodes => Item::OutOfNodes,
            PlanError::LimitReached => Item::LimitReached,
            _ => Item::OtherFailures,
        };
        let order = domain.goals().len();
        let (goal, item) = match event {
            Event::Planned(goal, _) => (index_of(goal), Item::Plans),
            Event::SearchFailed(goal, error) => (index_of(goal), failure(error)),
            Event::GoalBlocked(goal, _) => (index_of(goal), Item::Blocked),
            Event::OrderPlanned(_) => (order, Item::Plans),
            Event::OrderSearchFailed(error) => (order, failure(error)),
            Event::OrderBlocked(_) => (order, Item::Blocked),
            _ => return None,
        };
        Some(Self { agent, goal: Some(goal), item, amount: 1 })
    }

    /// One tick's wait, if the agent has a search under way.
    pub fn of_wait<D: Domain, T>(key: AgentKey, agent: &Agent<D, T>) -> Option<Self> {
        agent.is_searching().then(|| {
            let standings = agent.domain().goals().iter().map(|goal| agent.standing(goal));
            let goal = standings.chain(agent.order_standing()).position(|standing| standing == Standing::Searching);
            Self { agent: key, goal: goal.or_else(|| goal_number(agent)), item: Item::Waits, amount: 1 }
        })
    }
}

/// The goal or the order that the agent is on.
pub fn goal_number<D: Domain, T>(agent: &Agent<D, T>) -> Option<usize> {
    agent.goal().map(index_of).or(agent.is_on_order().then_some(agent.domain().goals().len()))
}
