//! Winds up an agent that leaves the game.

use crate::journal::{Journal, Scribe};
use crate::outbox::{Outbox, deliver};
use crate::{Activity, Claims, GoapAgent};
use bevy_ecs::entity_disabling::DefaultQueryFilters;
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use goap_core::{Domain, Outcome};

pub(crate) fn on_discard<D: Domain>(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    dismiss::<D>(&mut world, entity);
}

/// Watches for `Disabled`, and for the game's own disabling components so far.
pub(crate) fn watch_disabling<D: Domain>(world: &mut World) {
    let disabling: Vec<_> = world.resource::<DefaultQueryFilters>().disabling_ids().collect();
    if !disabling.is_empty() {
        world.spawn(Observer::new(on_disable::<D>).with_components(disabling));
    }
}

/// The agent keeps its goal, order and request for when it is back.
fn on_disable<D: Domain>(disabled: On<Add<()>>, mut world: DeferredWorld) {
    if dismiss::<D>(&mut world, disabled.entity)
        && let Some(mut agent) = world.get_mut::<GoapAgent<D>>(disabled.entity)
    {
        agent.finish(&mut (), Outcome::Interrupted);
    }
}

/// Whether the entity was an agent in play.
fn dismiss<D: Domain>(world: &mut DeferredWorld, entity: Entity) -> bool {
    let Some(mut activity) = world.get_mut::<Activity<D>>(entity).filter(|activity| !activity.is_copy) else {
        return false;
    };
    let mut journal = Journal::default();
    activity.sought = None;
    Scribe { entity, activity: &mut activity, journal: &mut journal }.wind_up(None, false);
    if let Some(mut claims) = world.get_resource_mut::<Claims<D>>() {
        journal.freed.into_iter().for_each(|target| claims.release(target));
    }
    if let Some(mut outbox) = world.get_resource_mut::<Outbox<D>>() {
        outbox.entries.extend(journal.entries);
        world.commands().queue(deliver::<D>);
    }
    true
}
