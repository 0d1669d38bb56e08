//! What an agent asks of the game's systems, and their answer.

use crate::GoapTarget;
use crate::departure::on_discard;
use bevy_ecs::component::component_clone_ignore;
use bevy_ecs::entity::MapEntities;
use bevy_ecs::prelude::*;
#[cfg(feature = "reflect")]
use bevy_reflect::{ReflectDeserialize, ReflectSerialize, std_traits::ReflectDefault};
use goap_core::{Domain, Phase, Status};

/// What an agent is doing, for the systems that carry it out. Every [`GoapAgent`](crate::GoapAgent) has one.
///
/// A step has up to three phases, and at most one of these questions has an answer at a time. None
/// has one while the agent or `Time<Virtual>` is paused, or once a system has finished the phase.
///
/// | Set | Question | Answer |
/// |---|---|---|
/// | [`Claim`](crate::GoapSet::Claim) | [`seeking`](Self::seeking) | [`choose`](Self::choose), [`wait`](Self::wait), or nothing |
/// | [`Act`](crate::GoapSet::Act) | [`approaching`](Self::approaching) | [`arrive`](Self::arrive) |
/// | [`Act`](crate::GoapSet::Act) | [`action`](Self::action) | [`succeed`](Self::succeed) |
///
/// [`fail`](Self::fail) answers any of them. An answer to a question that is not open does nothing.
///
/// It holds the agent's claims. Save and load it beside the `GoapAgent`, and the running step goes on.
#[derive(Component, Debug)]
// A cloned entity must claim for itself. Bevy would take plain `Ignore` as a reason not to load the component either.
#[component(on_discard = on_discard::<D>, map_entities, clone_behavior = Custom(component_clone_ignore))]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(
    feature = "reflect",
    reflect(opaque, type_path = false, Component, Clone, Debug, Serialize, Deserialize, Default)
)]
pub struct Activity<D: Domain> {
    /// The goal and the step as observers last heard of them. The game can stop or overwrite an
    /// agent at any time, and these are what is then left to wind up.
    pub(crate) goal: Option<D::Goal>,
    pub(crate) is_on_order: bool,
    pub(crate) step: Option<(D::Action, Phase)>,
    pub(crate) claim: Option<Held>,
    /// The kind of target that `claim` is for.
    pub(crate) kind: Option<D::Target>,
    /// The kind of target that the next step needs, from `Decide` until `Begin`.
    pub(crate) sought: Option<D::Target>,
    pub(crate) choice: Choice,
    pub(crate) status: Status,
    pub(crate) paused: bool,
    /// Which planner serves the agent. It stays the same, since a paused search lives there.
    pub(crate) planner: Option<u8>,
    /// It was loaded or cloned. Until the next `Decide` it mirrors nothing, and its claims are not counted.
    pub(crate) is_copy: bool,
    /// Boxed, since systems walk over all activities and few have any.
    pub(crate) ties: Option<Box<Ties<D>>>,
}

/// What binds an agent to targets beyond its step.
#[derive(Clone, Debug)]
pub(crate) struct Ties<D: Domain> {
    /// At most one target of each kind, until the goal ends.
    pub kept: Vec<(D::Target, Held)>,
    /// The kinds that its plans have had to do without, and the frames until it looks for them again.
    pub missed: Vec<D::Target>,
    pub frames_to_wait: u8,
}

impl<D: Domain> Default for Ties<D> {
    fn default() -> Self {
        Self { kept: Vec::new(), missed: Vec::new(), frames_to_wait: 0 }
    }
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub(crate) struct Held {
    pub target: Entity,
    /// It was a `GoapTarget` of the right kind when it was claimed, and is lost if that changes.
    pub listed: bool,
    /// A system chose it or the goal keeps it, so no nearer one takes its place.
    #[cfg_attr(feature = "serde", serde(rename = "pinned"))]
    pub is_pinned: bool,
    /// The goal keeps it when the step is done.
    pub lasts: bool,
}

impl Held {
    #[inline]
    pub fn is_present<D: Domain>(self, entities: &Query<Option<&GoapTarget<D>>>, kind: Option<D::Target>) -> bool {
        let is_of_kind =
            |target: Option<&GoapTarget<D>>| target.zip(kind).is_some_and(|(target, kind)| target.is(kind));
        entities.get(self.target).is_ok_and(|target| !self.listed || is_of_kind(target))
    }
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
            kind: None,
            sought: None,
            choice: Choice::Automatic,
            status: Status::Running,
            paused: false,
            planner: None,
            is_copy: false,
            ties: None,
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

    /// The entity that the goal [keeps](crate::Policy::with_kept_claim) for its steps of this kind.
    pub fn kept(&self, kind: D::Target) -> Option<Entity> {
        self.kept_as(kind).map(|held| held.target)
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

    /// Fails the step. The action [rests](crate::Policy), and the agent looks for another way.
    pub fn fail(&mut self) {
        self.decide(Choice::Refuse);
        if self.action().is_some() || self.approaching().is_some() {
            self.status = Status::Failed;
        }
    }

    pub(crate) fn kept_claims(&self) -> &[(D::Target, Held)] {
        self.ties.as_ref().map_or(&[], |ties| &ties.kept)
    }

    pub(crate) fn kept_as(&self, kind: D::Target) -> Option<Held> {
        self.kept_claims().iter().find(|&&(kept, _)| kept == kind).map(|&(_, held)| held)
    }

    /// An agent counts once among a target's holders, in however many ways it holds it.
    #[inline]
    pub(crate) fn holds(&self, target: Entity) -> bool {
        self.target() == Some(target) || self.kept_claims().iter().any(|(_, held)| held.target == target)
    }

    /// Each target that it holds, once.
    pub(crate) fn holdings(&self) -> impl Iterator<Item = Entity> {
        let all = || self.kept_claims().iter().map(|(_, held)| held.target).chain(self.target());
        all()
            .enumerate()
            .filter(move |&(place, target)| !all().take(place).any(|each| each == target))
            .map(|(_, target)| target)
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

impl<D: Domain> Default for Activity<D> {
    fn default() -> Self {
        Self::idle()
    }
}

/// A clone is as good as a save: it has the claims, and asks nothing of systems until the plugin has taken it up.
impl<D: Domain> Clone for Activity<D> {
    fn clone(&self) -> Self {
        Self { claim: self.claim, status: self.status, ties: self.ties.clone(), is_copy: true, ..Self::idle() }
    }
}

impl<D: Domain> MapEntities for Activity<D> {
    fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
        let kept = self.ties.iter_mut().flat_map(|ties| &mut ties.kept).map(|(_, held)| held);
        kept.chain(&mut self.claim).for_each(|held| held.target = mapper.get_mapped(held.target));
    }
}
