//! Turns what agents do into changes of their activities, freed claims and triggered events.

use crate::{ActionEnded, ActionStarted, Activity, AgentEvent, Claims};
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_ecs::world::DeferredWorld;
use goap_core::{Agent, Domain, Event, Events, GoalEnd, Outcome, Phase, Status, StepEnd};
use std::collections::VecDeque;

/// An event, with what was true of the step just before it.
pub(crate) struct Entry<D: Domain> {
    entity: Entity,
    event: Event<D>,
    target: Option<Entity>,
    was_acting: bool,
}

/// Writes down one agent's events.
pub(crate) struct Scribe<'a, 'w, D: Domain> {
    pub entity: Entity,
    pub activity: &'a mut Mut<'w, Activity<D>>,
    pub entries: &'a mut Vec<Entry<D>>,
}

impl<D: Domain> Scribe<'_, '_, D> {
    #[inline]
    pub fn record(&mut self, events: &Events<D>) {
        if !events.is_empty() {
            events.iter().for_each(|event| self.note(event));
        }
    }

    /// Catches up with a game that has stopped, replaced or loaded the agent.
    #[inline]
    pub fn reconcile(&mut self, agent: &mut Agent<D>) {
        let step = agent.step().map(|step| (step.action(), step.phase()));
        if step != self.activity.step
            || (agent.goal(), agent.is_on_order()) != (self.activity.goal, self.activity.is_on_order)
        {
            self.start_over(agent);
        }
    }

    #[cold]
    fn start_over(&mut self, agent: &mut Agent<D>) {
        agent.finish(&mut (), Outcome::Interrupted);
        self.wind_up(agent.goal(), agent.is_on_order());
    }

    /// Ends the step that observers know of, and takes them to `next_goal` or to an order.
    fn wind_up(&mut self, next_goal: Option<D::Goal>, is_on_order: bool) {
        let step_end = self.activity.step.map(|(action, _)| Event::StepEnded(action, StepEnd::Stopped));
        step_end.into_iter().for_each(|event| self.note(event));
        if self.activity.is_on_order && !is_on_order {
            self.note(Event::OrderEnded(GoalEnd::Stopped));
        }
        if self.activity.goal != next_goal {
            let goal_end = self.activity.goal.map(|goal| Event::GoalEnded(goal, GoalEnd::Stopped));
            goal_end.into_iter().chain(next_goal.map(Event::GoalStarted)).for_each(|event| self.note(event));
        }
        if is_on_order && !self.activity.is_on_order {
            self.note(Event::OrderStarted);
        }
    }

    fn note(&mut self, event: Event<D>) {
        let activity = &mut **self.activity;
        let was_acting = matches!(activity.step, Some((_, Phase::Acting)));
        self.entries.push(Entry { entity: self.entity, event, target: activity.target(), was_acting });
        match event {
            Event::GoalStarted(goal) => activity.goal = Some(goal),
            Event::GoalEnded(..) => activity.goal = None,
            Event::OrderStarted => activity.is_on_order = true,
            Event::OrderEnded(_) => activity.is_on_order = false,
            Event::StepStarted(action) => activity.step = Some((action, Phase::Claiming)),
            Event::ActionEntered(action) => {
                (activity.step, activity.status) = (Some((action, Phase::Acting)), Status::Running);
            }
            Event::StepEnded(..) => (activity.step, activity.claim, activity.status) = (None, None, Status::Running),
            _ => {}
        }
    }
}

/// The entries that observers have yet to hear. All go through it, so that they stay in order even
/// when an observer despawns an agent that has some waiting.
#[derive(Resource, Default)]
pub(crate) struct Outbox<D: Domain> {
    entries: VecDeque<Entry<D>>,
    is_delivering: bool,
}

/// What a system needs to act on entries.
#[derive(SystemParam)]
pub(crate) struct Journal<'w, 's, D: Domain> {
    pub claims: ResMut<'w, Claims<D>>,
    outbox: ResMut<'w, Outbox<D>>,
    commands: Commands<'w, 's>,
}

impl<D: Domain> Journal<'_, '_, D> {
    /// Frees the claims that `entries` end, and moves them to the outbox.
    #[inline]
    pub fn post(&mut self, entries: &mut Vec<Entry<D>>) {
        if entries.is_empty() {
            return;
        }
        if self.outbox.entries.is_empty() {
            self.commands.queue(deliver::<D>);
        }
        freed(entries).for_each(|target| self.claims.release(target));
        self.outbox.entries.extend(entries.drain(..));
    }
}

fn freed<D: Domain>(entries: &[Entry<D>]) -> impl Iterator<Item = Entity> {
    entries.iter().filter(|entry| matches!(entry.event, Event::StepEnded(..))).filter_map(|entry| entry.target)
}

/// The hook for an agent that goes away.
pub(crate) fn dismiss<D: Domain>(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let Some(mut activity) = world.get_mut::<Activity<D>>(entity) else { return };
    let mut entries = Vec::new();
    activity.sought = None;
    Scribe { entity, activity: &mut activity, entries: &mut entries }.wind_up(None, false);
    if let Some(mut claims) = world.get_resource_mut::<Claims<D>>() {
        freed(&entries).for_each(|target| claims.release(target));
    }
    if let Some(mut outbox) = world.get_resource_mut::<Outbox<D>>() {
        outbox.entries.extend(entries);
        world.commands().queue(deliver::<D>);
    }
}

fn deliver<D: Domain>(world: &mut World) {
    // An observer that despawns an agent leads back here. The outer call takes those entries too.
    if world.get_resource_mut::<Outbox<D>>().is_none_or(|mut outbox| std::mem::replace(&mut outbox.is_delivering, true))
    {
        return;
    }
    while let Some(mut outbox) = world.get_resource_mut::<Outbox<D>>() {
        let Some(entry) = outbox.entries.pop_front() else {
            outbox.is_delivering = false;
            return;
        };
        announce(world, entry);
    }
}

fn announce<D: Domain>(world: &mut World, Entry { entity, event, target, was_acting }: Entry<D>) {
    world.trigger(AgentEvent { entity, event });
    match event {
        Event::ActionEntered(action) => world.trigger(ActionStarted::<D> { entity, action, target }),
        Event::StepEnded(action, reason) if was_acting => {
            world.trigger(ActionEnded::<D> { entity, action, target, outcome: reason.outcome(), reason });
        }
        _ => {}
    }
    world.flush();
}
