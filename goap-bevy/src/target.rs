//! Targets, and the claims on them.

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use goap_core::Domain;
use std::marker::PhantomData;

/// Offers an entity to the actions whose `at` names its kind.
///
/// Despawning the entity, or removing this component, fails the steps that have claimed it, unless
/// they are uninterruptible or have succeeded already.
#[derive(Component, Clone, Copy, Debug)]
pub struct GoapTarget<D: Domain> {
    kind: D::Target,
    capacity: u32,
    pub(crate) has_line: bool,
}

impl<D: Domain> GoapTarget<D> {
    /// A target that any number of agents can use at once.
    pub const fn new(kind: D::Target) -> Self {
        Self { kind, capacity: u32::MAX, has_line: false }
    }

    /// This target, for at most `agents` at a time, counting those on their way to it.
    #[must_use]
    pub const fn with_capacity(mut self, agents: u32) -> Self {
        self.capacity = agents;
        self
    }

    /// This target, worth waiting for. An agent that finds all of its kind full then waits its turn,
    /// where otherwise its step would fail.
    #[must_use]
    pub const fn with_line(mut self) -> Self {
        self.has_line = true;
        self
    }

    /// Its kind.
    pub const fn kind(&self) -> D::Target {
        self.kind
    }

    /// How many agents can claim it at once.
    pub const fn capacity(&self) -> u32 {
        self.capacity
    }
}

/// How many agents of the domain `D` hold each target.
#[derive(Resource, Debug)]
pub struct Claims<D: Domain> {
    holders: EntityHashMap<u32>,
    domain: PhantomData<D>,
}

impl<D: Domain> Claims<D> {
    pub(crate) fn new() -> Self {
        Self { holders: EntityHashMap::new(), domain: PhantomData }
    }

    /// The number of agents that are using `target` or on their way to it.
    #[inline]
    pub fn count(&self, target: Entity) -> u32 {
        self.holders.get(&target).copied().unwrap_or(0)
    }

    pub(crate) fn take(&mut self, target: Entity) {
        *self.holders.entry(target).or_default() += 1;
    }

    pub(crate) fn release(&mut self, target: Entity) {
        match self.holders.get_mut(&target) {
            Some(count @ 2..) => *count -= 1,
            _ => drop(self.holders.remove(&target)),
        }
    }
}
