//! Winds up an agent that leaves the game.

use crate::departure::OnDeparture;
use crate::journal::{Journal, Scribe};
use crate::outbox::{Outbox, deliver};
use crate::{Activity, Claims, GoapAgent};
use bevy_ecs::entity_disabling::DefaultQueryFilters;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use goap_core::{Domain, Outcome};
use std::marker::PhantomData;

#[cfg(bevy_0_19)]
type AddAny = Add;
#[cfg(not(bevy_0_19))]
type AddAny = Add<()>;

/// Watches for despawning and removal, for `Disabled`, and for the game's own disabling components so far.
pub(crate) fn watch_departures<D: Domain>(world: &mut World) {
    world.insert_resource(OnDeparture::<D>(dismiss::<D>, PhantomData));
    let disabling: Vec<_> = world.resource::<DefaultQueryFilters>().disabling_ids().collect();
    if !disabling.is_empty() {
        world.spawn(disabling.into_iter().fold(Observer::new(on_disable::<D>), Observer::with_component));
    }
}

/// The agent keeps its goal, order and request for when it is back.
fn on_disable<D: Domain>(disabled: On<AddAny>, mut world: DeferredWorld) {
    let was_in_play = world.get::<Activity<D>>(disabled.entity).is_some_and(|activity| !activity.is_copy);
    dismiss::<D>(&mut world, disabled.entity);
    if was_in_play && let Some(mut agent) = world.get_mut::<GoapAgent<D>>(disabled.entity) {
        agent.finish_on_the_way(Outcome::Interrupted);
    }
}

fn dismiss<D: Domain>(world: &mut DeferredWorld, entity: Entity) {
    let Some(mut activity) = world.get_mut::<Activity<D>>(entity) else { return };
    let (mut journal, is_copy) = (Journal::default(), activity.is_copy);
    if !is_copy {
        activity.sought = None;
        Scribe { entity, activity: &mut activity, journal: &mut journal }.wind_up(None, false);
    }
    let Some(mut outbox) = world.get_resource_mut::<Outbox<D>>() else { return };
    outbox.push(journal.entries);
    let was_overwritten = is_copy && outbox.end_overwritten(entity);
    world.commands().queue(deliver::<D>);
    if let Some(mut claims) = world.get_resource_mut::<Claims<D>>() {
        journal.freed.into_iter().for_each(|target| claims.release(target));
        claims.is_stale |= was_overwritten;
    }
}
