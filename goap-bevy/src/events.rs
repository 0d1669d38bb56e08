//! What observers hear.

use bevy_ecs::prelude::*;
use goap_core::{Domain, Event, Outcome, StepEnd};

/// An agent has reached its target, if it needs one, and started an action. One [`ActionEnded`] will follow.
#[derive(EntityEvent, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ActionStarted<D: Domain> {
    /// The agent.
    pub entity: Entity,
    /// The action.
    pub action: D::Action,
    /// The target that it claimed.
    pub target: Option<Entity>,
}

/// An action that had started is over, and its claim is free. The agent or the target may be gone by now.
#[derive(EntityEvent, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ActionEnded<D: Domain> {
    /// The agent.
    pub entity: Entity,
    /// The action.
    pub action: D::Action,
    /// The target that it had claimed.
    pub target: Option<Entity>,
    /// How it ended.
    pub outcome: Outcome,
    /// Why it ended.
    pub reason: StepEnd,
}

/// Anything that an agent did: goals taken up and met, plans, failed searches, and steps.
#[derive(EntityEvent, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AgentEvent<D: Domain> {
    /// The agent.
    pub entity: Entity,
    /// What it did. It prints as a line for a log. The prelude calls its type `GoapEvent`.
    pub event: Event<D>,
}
