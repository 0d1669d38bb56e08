//! Brings agents' events to observers, in order.

use crate::journal::{Entry, Journal};
use crate::underway::Underway;
use crate::{ActionEnded, ActionStarted, AgentEvent, Claims};
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use goap_core::{Domain, Event};
use std::collections::VecDeque;
use std::marker::PhantomData;

/// The entries that observers have yet to hear. All go through it, so that they stay in order even
/// when an observer despawns an agent that has some waiting.
#[derive(Resource, Default)]
pub(crate) struct Outbox<D: Domain> {
    entries: VecDeque<Entry<D>>,
    /// As of the last entry. An agent with nothing under way is left out.
    underway: EntityHashMap<Underway<D>>,
    is_delivering: bool,
}

impl<D: Domain> Outbox<D> {
    pub fn push(&mut self, entries: impl IntoIterator<Item = Entry<D>>) {
        for entry in entries {
            let underway = self.underway.entry(entry.entity).or_insert(Underway::NOTHING);
            underway.follow(&entry);
            if underway.is_nothing() {
                self.underway.remove(&entry.entity);
            }
            self.entries.push_back(entry);
        }
    }

    /// Gives what is under way the ids of a new load.
    #[cfg(feature = "load")]
    pub fn rename(
        &mut self,
        goal: impl Fn(D::Goal) -> Option<D::Goal>,
        action: impl Fn(D::Action) -> Option<D::Action>,
    ) {
        self.underway.values_mut().for_each(|underway| underway.rename(&goal, &action));
    }

    /// Ends what the entity was doing before a load overwrote its activity, and says whether it was doing anything.
    pub fn end_overwritten(&mut self, entity: Entity) -> bool {
        self.underway.remove(&entity).map(|underway| self.entries.extend(underway.endings(entity))).is_some()
    }
}

/// What a system needs to act on a journal.
#[derive(SystemParam)]
pub(crate) struct Post<'w, 's, D: Domain> {
    pub claims: ResMut<'w, Claims<D>>,
    outbox: ResMut<'w, Outbox<D>>,
    commands: Commands<'w, 's>,
}

impl<D: Domain> Post<'_, '_, D> {
    /// Frees the journal's claims, and has its events triggered after the system.
    pub fn send(&mut self, journal: &mut Journal<D>) {
        journal.freed.drain(..).for_each(|target| self.claims.release(target));
        if !journal.entries.is_empty() {
            self.outbox.push(journal.entries.drain(..));
            self.commands.queue(deliver::<D>);
        }
    }

    /// Takes a `loaded` agent in place of whatever the entity was doing.
    pub fn take_up(&mut self, entity: Entity, loaded: Underway<D>) {
        if self.outbox.end_overwritten(entity) {
            self.commands.queue(deliver::<D>);
        }
        if !loaded.is_nothing() {
            self.outbox.underway.insert(entity, loaded);
        }
    }
}

pub(crate) fn deliver<D: Domain>(world: &mut World) {
    // An observer that despawns an agent leads back here. The outer call takes those entries too.
    if world.get_resource_mut::<Outbox<D>>().is_none_or(|mut outbox| std::mem::replace(&mut outbox.is_delivering, true))
    {
        return;
    }
    let round = Round(world, PhantomData::<D>);
    while let Some(entry) = round.0.get_resource_mut::<Outbox<D>>().and_then(|mut outbox| outbox.entries.pop_front()) {
        announce(round.0, entry);
    }
}

/// Ends a delivery, also one that a panic cuts short.
struct Round<'w, D: Domain>(&'w mut World, PhantomData<D>);

impl<D: Domain> Drop for Round<'_, D> {
    fn drop(&mut self) {
        if let Some(mut outbox) = self.0.get_resource_mut::<Outbox<D>>() {
            outbox.is_delivering = false;
        }
    }
}

/// Each trigger is a command of its own, so that an observer's panic goes to Bevy's error handler and spares the rest.
fn announce<D: Domain>(world: &mut World, Entry { entity, event, target, was_acting }: Entry<D>) {
    let mut commands = world.commands();
    commands.trigger(AgentEvent { entity, event });
    match event {
        Event::ActionEntered(action) => commands.trigger(ActionStarted::<D> { entity, action, target }),
        Event::StepEnded(action, reason) if was_acting => {
            commands.trigger(ActionEnded::<D> { entity, action, target, outcome: reason.outcome(), reason });
        }
        _ => {}
    }
    world.flush();
}
