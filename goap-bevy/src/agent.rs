//! The component that makes an entity an agent.

use crate::Activity;
use crate::journal::dismiss;
use bevy_ecs::prelude::*;
use goap_core::{Agent, Domain};
use std::ops::{Deref, DerefMut};

/// An entity's mind in the domain `D`. It brings an [`Activity`] with it.
///
/// It derefs to an [`Agent`], for `state_mut`, `request`, `pause`, `plan` and the rest. The plugin
/// does the ticking. Despawning the entity, or removing or replacing this component, interrupts
/// the action and frees its claim.
#[derive(Component, Clone, Debug, Default)]
#[component(on_discard = dismiss::<D>)]
#[require(Activity<D> = Activity::idle())]
pub struct GoapAgent<D: Domain>(Agent<D>);

impl<D: Domain> GoapAgent<D> {
    /// An agent that knows `state`, has no goal yet, and may use every action.
    pub const fn new(state: D::State) -> Self {
        Self(Agent::new(state))
    }

    /// Interrupts the step, even an uninterruptible one, and drops the plan, the goal, the order and
    /// any requested goals. Unless it is paused too, the agent starts afresh on the next frame.
    pub fn stop(&mut self) {
        self.0.stop(&mut ());
    }
}

/// For an agent that was configured or loaded. One that is in the middle of a step plans again,
/// since the claim stayed behind.
impl<D: Domain> From<Agent<D>> for GoapAgent<D> {
    fn from(agent: Agent<D>) -> Self {
        Self(agent)
    }
}

impl<D: Domain> Deref for GoapAgent<D> {
    type Target = Agent<D>;

    fn deref(&self) -> &Agent<D> {
        &self.0
    }
}

impl<D: Domain> DerefMut for GoapAgent<D> {
    fn deref_mut(&mut self) -> &mut Agent<D> {
        &mut self.0
    }
}
