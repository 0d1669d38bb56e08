//! Tells the plugin that an agent's components are about to go.

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use goap_core::Domain;
use std::marker::PhantomData;

/// What the plugin does then. It is no observer, since a game that despawns every entity would take that with them.
#[derive(Resource)]
pub(crate) struct OnDeparture<D: Domain>(pub fn(&mut DeferredWorld, Entity), pub PhantomData<D>);

pub(crate) fn on_discard<D: Domain>(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    if let Some(&OnDeparture(wind_up, _)) = world.get_resource::<OnDeparture<D>>() {
        wind_up(&mut world, entity);
    }
}
