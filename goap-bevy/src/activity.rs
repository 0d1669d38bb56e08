//! What an agent asks of the game's systems, and their answer.

use crate::journal::dismiss;
use bevy_ecs::prelude::*;
use goap_core::{Domain, Phase, Status};

/// What an agent is doing, for the systems that carry it out. Every [`GoapAgent`](crate::GoapAgent) has one.
///
/// A step has up to three phases, and at most one of these questions has an answer at a time. None
/// has one while the agent is paused, or once a system has finished the phase.
///
/// | Set | Question | Answer |
/// |---|---|---|
/// | [`Claim`](crate::GoapSet::Claim) | [`seeking`](Self::seeking) | [`choose`](Self::choose), [`wait`](Self::wait), or nothing |
/// | [`Act`](crate::GoapSet::Act) | [`approaching`](Self::approaching) | [`arrive`](Self::arrive) |
/// | [`Act`](crate::GoapSet::Act) | [`action`](Self::action) | [`succeed`](Self::succeed) |
///
/// [`fail`](Self::fail) answers any of them. An answer to a question that is not open does nothing.
#[derive(Component, Debug)]
#[component(on_discard = dismiss::<D>)]
pub struct Activity<D: Domain> {
    /// The goal and the step as observers last heard of them. The game can stop or overwrite an
    /// agent at any time, and these are what is then left to wind up.
    pub(crate) goal: Option<D::Goal>,
    pub(crate) is_on_order: bool,
    pub(crate) step: Option<(D::Action, Phase)>,
    pub(crate) claim: Option<Held>,
    /// The kind of target that the next step needs, from `Decide` until `Begin`.
    pub(crate) sought: Option<D::Target>,
    pub(crate) choice: Choice,
    pub(crate) status: Status,
    pub(crate) paused: bool,
    /// Which planner serves the agent. It stays the same, since a paused search lives there.
    pub(crate) planner: Option<u8>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Held {
    pub target: Entity,
    /// It was a `GoapTarget` of the right kind when it was claimed, and is lost if that changes.
    pub listed: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Choice {
    Automatic,
    Entity(Entity),
    Wait,
    Refuse,
}

impl<D: Domain> Activity<D> {
    pub(crate) const fn idle() -> Self {
        Self {
            goal: None,
            is_on_order: false,
            step: None,
            claim: None,
            sought: None,
            choice: Choice::Automatic,
            status: Status::Running,
            paused: false,
            planner: None,
        }
    }

    /// The action to perform now. The agent is at its [`target`](Self::target), if it has one.
    #[inline]
    pub fn action(&self) -> Option<D::Action> {
        self.open(Phase::Acting)
    }

    /// Whether `action` is the one to perform now.
    #[inline]
    pub fn is(&self, action: D::Action) -> bool {
        self.action() == Some(action)
    }

    /// The entity to move towards now.
    #[inline]
    pub fn approaching(&self) -> Option<Entity> {
        self.open(Phase::Approaching).and(self.target())
    }

    /// The kind of target that the agent is about to claim for its [next action](goap_core::Agent::action).
    #[inline]
    pub fn seeking(&self) -> Option<D::Target> {
        self.sought.filter(|_| matches!(self.choice, Choice::Automatic))
    }

    /// The entity that the step has claimed. It stays the same until the step ends.
    #[inline]
    pub fn target(&self) -> Option<Entity> {
        self.claim.map(|held| held.target)
    }

    /// Picks the target in the plugin's place. Any entity will do, with or without a
    /// [`GoapTarget`](crate::GoapTarget). If it is full, the agent seeks again on the next frame.
    pub fn choose(&mut self, target: Entity) {
        self.decide(Choice::Entity(target));
    }

    /// Puts off the choice of a target until the next frame.
    pub fn wait(&mut self) {
        self.decide(Choice::Wait);
    }

    /// Ends the approach. The action starts at the end of this frame's [`Act`](crate::GoapSet::Act).
    pub fn arrive(&mut self) {
        if self.approaching().is_some() {
            self.status = Status::Done;
        }
    }

    /// Ends the action, so that its effects apply. One with a `duration` needs no such call, and
    /// waits out its time after one.
    pub fn succeed(&mut self) {
        if self.action().is_some() {
            self.status = Status::Done;
        }
    }

    /// Fails the step. The action rests for a second, and the agent looks for another way.
    pub fn fail(&mut self) {
        self.decide(Choice::Refuse);
        if self.action().is_some() || self.approaching().is_some() {
            self.status = Status::Failed;
        }
    }

    fn decide(&mut self, choice: Choice) {
        if self.seeking().is_some() {
            self.choice = choice;
        }
    }

    #[inline]
    fn open(&self, phase: Phase) -> Option<D::Action> {
        let (action, current) = self.step?;
        (current == phase && self.status == Status::Running && !self.paused).then_some(action)
    }
}
