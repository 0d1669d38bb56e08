//! What observers have been told is under way. It is kept apart from the activities, which a load may overwrite unseen.

use crate::journal::Entry;
use bevy_ecs::prelude::*;
use goap_core::{Agent, Domain, Event, GoalEnd, Phase, StepEnd};

pub(crate) struct Underway<D: Domain> {
    goal: Option<D::Goal>,
    is_on_order: bool,
    step: Option<D::Action>,
    is_acting: bool,
    target: Option<Entity>,
}

impl<D: Domain> Underway<D> {
    pub const NOTHING: Self = Self { goal: None, is_on_order: false, step: None, is_acting: false, target: None };

    /// For a loaded agent, whose beginnings the saved game's observers heard.
    pub fn loaded(agent: &Agent<D>, step: Option<(D::Action, Phase)>, target: Option<Entity>) -> Self {
        let (step, is_acting) = step.map_or((None, false), |(action, phase)| (Some(action), phase == Phase::Acting));
        Self { goal: agent.goal(), is_on_order: agent.is_on_order(), step, is_acting, target }
    }

    pub fn follow(&mut self, entry: &Entry<D>) {
        match entry.event {
            Event::GoalStarted(goal) => self.goal = Some(goal),
            Event::GoalEnded(..) => self.goal = None,
            Event::OrderStarted => self.is_on_order = true,
            Event::OrderEnded(_) => self.is_on_order = false,
            Event::StepStarted(action) => self.step = Some(action),
            Event::ActionEntered(action) => {
                (self.step, self.is_acting, self.target) = (Some(action), true, entry.target)
            }
            Event::StepEnded(..) => (self.step, self.is_acting, self.target) = (None, false, None),
            _ => {}
        }
    }

    #[cfg(feature = "load")]
    pub fn rename(
        &mut self,
        goal: impl Fn(D::Goal) -> Option<D::Goal>,
        action: impl Fn(D::Action) -> Option<D::Action>,
    ) {
        (self.goal, self.step) = (self.goal.and_then(goal), self.step.and_then(action));
    }

    pub fn is_nothing(&self) -> bool {
        self.goal.is_none() && !self.is_on_order && self.step.is_none()
    }

    /// The entries that end it all.
    pub fn endings(self, entity: Entity) -> impl Iterator<Item = Entry<D>> {
        let events = [
            self.step.map(|action| Event::StepEnded(action, StepEnd::Stopped)),
            self.is_on_order.then_some(Event::OrderEnded(GoalEnd::Stopped)),
            self.goal.map(|goal| Event::GoalEnded(goal, GoalEnd::Stopped)),
        ];
        events.into_iter().flatten().map(move |event| Entry {
            entity,
            event,
            target: self.target,
            was_acting: self.is_acting,
        })
    }
}
