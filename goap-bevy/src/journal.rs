//! Turns what agents do into changes of their activities, freed claims and events to trigger.

use crate::activity::Held;
use crate::{Activity, GoapAgent};
use bevy_ecs::prelude::*;
use goap_core::{Domain, Event, Events, GoalEnd, Outcome, Phase, Status, StepEnd};

/// An event, with what was true of the step just before it.
pub(crate) struct Entry<D: Domain> {
    pub entity: Entity,
    pub event: Event<D>,
    pub target: Option<Entity>,
    pub was_acting: bool,
}

/// What some agents have done, on its way to the [`Post`](crate::outbox::Post).
#[derive(Default)]
pub(crate) struct Journal<D: Domain> {
    pub entries: Vec<Entry<D>>,
    pub freed: Vec<Entity>,
}

/// Writes down one agent's events.
pub(crate) struct Scribe<'a, 'w, D: Domain> {
    pub entity: Entity,
    pub activity: &'a mut Mut<'w, Activity<D>>,
    pub journal: &'a mut Journal<D>,
}

impl<D: Domain> Scribe<'_, '_, D> {
    /// Makes one `call` on the agent, which counts as a change only if it has events.
    #[inline]
    pub fn call(
        &mut self,
        agent: &mut Mut<GoapAgent<D>>,
        call: impl FnOnce(&mut GoapAgent<D>, &Activity<D>) -> Events<D>,
    ) {
        let events = call(agent.bypass_change_detection(), self.activity);
        self.record(agent, &events);
    }

    #[inline]
    pub fn record(&mut self, agent: &mut Mut<GoapAgent<D>>, events: &Events<D>) {
        if !events.is_empty() {
            agent.set_changed();
            events.iter().for_each(|event| self.note(event));
        }
    }

    /// Catches up with a game that has stopped, replaced or loaded the agent.
    #[inline]
    pub fn reconcile(&mut self, agent: &mut Mut<GoapAgent<D>>) {
        let step = agent.step().map(|step| (step.action(), step.phase()));
        if step != self.activity.step
            || (agent.goal(), agent.is_on_order()) != (self.activity.goal, self.activity.is_on_order)
        {
            self.start_over(agent);
        }
    }

    #[cold]
    fn start_over(&mut self, agent: &mut GoapAgent<D>) {
        agent.finish_on_the_way(Outcome::Interrupted);
        self.wind_up(agent.goal(), agent.is_on_order());
    }

    /// Ends the step that observers know of, and takes them to `next_goal` or to an order.
    pub fn wind_up(&mut self, next_goal: Option<D::Goal>, is_on_order: bool) {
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

    #[inline(never)]
    fn note(&mut self, event: Event<D>) {
        let activity = &mut **self.activity;
        let was_acting = matches!(activity.step, Some((_, Phase::Acting)));
        self.journal.entries.push(Entry { entity: self.entity, event, target: activity.target(), was_acting });
        match event {
            Event::GoalStarted(goal) => activity.goal = Some(goal),
            Event::GoalEnded(..) => activity.goal = None,
            Event::OrderStarted => activity.is_on_order = true,
            Event::OrderEnded(_) => activity.is_on_order = false,
            Event::StepStarted(action) => activity.step = Some((action, Phase::Claiming)),
            Event::ActionEntered(action) => {
                (activity.step, activity.status) = (Some((action, Phase::Acting)), Status::Running);
            }
            Event::StepEnded(_, why) => self.end_step(why.outcome()),
            _ => {}
        }
        if self.activity.goal.is_none() && !self.activity.is_on_order {
            self.let_go(|_, _| true);
        }
    }

    fn end_step(&mut self, outcome: Outcome) {
        (self.activity.step, self.activity.status) = (None, Status::Running);
        let Some(held) = self.activity.claim else { return };
        match (outcome, self.activity.kind.take()) {
            (Outcome::Done, Some(kind)) if held.lasts => {
                self.let_go(|kept, _| kept == kind);
                self.activity.ties.get_or_insert_default().kept.push((kind, held));
            }
            (Outcome::Failed, Some(kind)) => self.let_go(|kept, other| (kept, other.target) == (kind, held.target)),
            _ => {}
        }
        self.activity.claim = None;
        self.free(held.target);
    }

    /// Gives up the kept claims that `is_over` names.
    fn let_go(&mut self, is_over: impl Fn(D::Target, Held) -> bool) {
        while let Some(ties) = &mut self.activity.ties
            && let Some(place) = ties.kept.iter().position(|&(kind, held)| is_over(kind, held))
        {
            let (_, held) = ties.kept.remove(place);
            self.free(held.target);
        }
    }

    fn free(&mut self, target: Entity) {
        if !self.activity.holds(target) {
            self.journal.freed.push(target);
        }
    }
}
