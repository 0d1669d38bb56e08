//! The count of each target's holders.

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use goap_core::Domain;
use std::marker::PhantomData;

/// How many agents of the domain `D` hold each target.
#[derive(Resource, Debug)]
pub struct Claims<D: Domain> {
    holders: EntityHashMap<u32>,
    /// An agent has left with claims that a load had overwritten, so all must be counted again.
    pub(crate) is_stale: bool,
    domain: PhantomData<D>,
}

impl<D: Domain> Claims<D> {
    pub(crate) fn new() -> Self {
        Self { holders: EntityHashMap::new(), is_stale: false, domain: PhantomData }
    }

    /// The number of agents that are using `target`, are on their way to it, or keep it for a goal.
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
