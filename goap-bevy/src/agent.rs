//! The component that makes an entity an agent.

use crate::Activity;
use crate::departure::on_discard;
use crate::odometer::Odometer;
use crate::seniority::Seniority;
use bevy_ecs::entity::MapEntities;
use bevy_ecs::prelude::*;
#[cfg(feature = "reflect")]
use bevy_reflect::{ReflectDeserialize, ReflectSerialize, std_traits::ReflectDefault};
use goap_core::{Agent, Domain, Outcome, Phase, Waypoint};
use std::ops::{Deref, DerefMut};

/// An entity's mind in the domain `D`. It brings an [`Activity`] with it.
///
/// It derefs to an [`Agent`], for `state_mut`, `request`, `pause`, `plan` and the rest. The plugin
/// does the ticking. Despawning or disabling the entity, or removing or replacing this component,
/// interrupts the action and frees its claims.
///
/// The plugin marks it changed only when the agent has an event or is granted a target, and not for
/// the mere passing of time.
#[derive(Component, Clone, Debug, Default)]
#[component(on_discard = on_discard::<D>, map_entities)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent, bound = ""))]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(
    feature = "reflect",
    reflect(opaque, type_path = false, Component, Clone, Debug, Serialize, Deserialize, Default)
)]
#[require(Activity<D> = Activity::idle(), Seniority = Seniority::next())]
pub struct GoapAgent<D: Domain> {
    agent: Agent<D>,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) odometer: Odometer,
}

impl<D: Domain> GoapAgent<D> {
    /// An agent that knows `state`, has no goal yet, and may use every action.
    pub const fn new(state: D::State) -> Self {
        Self { agent: Agent::new(state), odometer: Odometer { left: 0 } }
    }

    /// Interrupts the step, even an uninterruptible one, and drops the plan, the goal, the order and
    /// any requested goals. Unless it is paused too, the agent starts afresh on the next frame.
    pub fn stop(&mut self) {
        self.agent.stop(&mut self.odometer);
    }

    /// For each step of its [`plan`](Agent::plan), the target that the plan chose among its kind's candidates.
    pub fn planned_targets(&self) -> impl Iterator<Item = Option<Entity>> {
        self.waypoints().map(|waypoint| Entity::try_from_bits(waypoint?.candidate()?))
    }

    /// Begins or ends a stretch in which no change of plan and no lost target ends the running step.
    /// It lasts to the end of the approach, or of the action, at most.
    pub fn set_interruptible(&mut self, interruptible: bool) {
        if let Some(step) = self.agent.step_mut().filter(|step| step.phase() != Phase::Claiming) {
            step.set_interruptible(interruptible);
        }
    }

    /// The kind of target of the running step, or else of the next. A fact may have picked it.
    #[inline]
    pub(crate) fn next_kind(&self) -> Option<D::Target> {
        self.next_waypoint().map(Waypoint::target)
    }

    #[inline]
    pub(crate) fn next_waypoint(&self) -> Option<Waypoint<D>> {
        self.waypoints().next().flatten()
    }

    pub(crate) fn finish_on_the_way(&mut self, outcome: Outcome) {
        self.agent.finish(&mut self.odometer, outcome);
    }
}

impl<D: Domain> MapEntities for GoapAgent<D> {
    fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
        self.agent
            .map_candidates(|id| Entity::try_from_bits(id).map_or(id, |entity| mapper.get_mapped(entity).to_bits()));
    }
}

/// For an agent that was configured or loaded. One that is in the middle of a step plans again,
/// unless its [`Activity`] is loaded with it.
impl<D: Domain> From<Agent<D>> for GoapAgent<D> {
    fn from(agent: Agent<D>) -> Self {
        Self { agent, odometer: Odometer::default() }
    }
}

impl<D: Domain> Deref for GoapAgent<D> {
    type Target = Agent<D>;

    fn deref(&self) -> &Agent<D> {
        &self.agent
    }
}

impl<D: Domain> DerefMut for GoapAgent<D> {
    fn deref_mut(&mut self) -> &mut Agent<D> {
        &mut self.agent
    }
}
