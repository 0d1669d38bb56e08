//! What keeps an action out of an agent's plans.

use crate::record::index_of;
use crate::record::snapshot::Snapshot;
use goap_core::Domain;
use serde::Serialize;

/// In JSON it is the label on the action's card.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
pub enum Obstacle {
    #[serde(rename = "not allowed")]
    NotAllowed,
    #[serde(rename = "not for this goal")]
    NotForGoal,
    #[serde(rename = "vetoed")]
    Vetoed,
    #[serde(rename = "resting")]
    Resting,
    #[serde(rename = "switched off")]
    SwitchedOff,
}

impl Obstacle {
    /// What keeps `action` out of the agent's plans, for `goal` or for any.
    pub fn of<D: Domain>(agent: &Snapshot<D>, action: D::Action, goal: Option<D::Goal>) -> Option<Self> {
        let answers = agent.actor_answers.as_ref();
        if !agent.allowed.contains(action) {
            Some(Self::NotAllowed)
        } else if answers.zip(goal).is_some_and(|(answers, goal)| !answers.actions_for(goal).contains(action)) {
            Some(Self::NotForGoal)
        } else if answers.is_some_and(|answers| answers.added_costs[index_of(action)].is_none()) {
            Some(Self::Vetoed)
        } else {
            agent.resting.contains(action).then_some(Self::Resting)
        }
    }

    pub fn reason(self) -> &'static str {
        match self {
            Self::NotAllowed => "the game has limited this agent to other actions",
            Self::NotForGoal => "the actor's `actions_for` leaves it out for this goal",
            Self::Vetoed => "the actor's `added_cost` vetoes it",
            Self::Resting => "it is resting after its last use",
            Self::SwitchedOff => "you have switched it off here",
        }
    }
}
