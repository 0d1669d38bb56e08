//! The step that an agent is on.

use super::Waypoint;
use crate::__private::{Array, Bits, Id, Leg, Sort, Trip};
use crate::journeys::Journeys;
use crate::{Domain, Named};
use core::fmt;
use core::time::Duration;

/// How far a step has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Phase {
    /// Its claim has not been granted yet.
    Claiming,
    /// The agent is on its way to the target.
    Approaching,
    /// The action has been entered.
    Acting,
}

/// What may be true of a step. They share a byte, since every agent has room for a step.
#[derive(Clone, Copy)]
pub(super) enum Mark {
    Uninterruptible,
    /// The actor has said `Done`, and only the action's `duration` is left to wait out.
    Performed,
    StageBegun,
    /// The game has had no turn yet to push what the claim changed.
    FreshClaim,
}

/// The action, the goal or the order at `place`, in the domain's narrowest integer.
#[inline(always)]
pub(super) fn narrow<D: Domain>(place: usize) -> D::ActionNumber {
    // The mask changes no number, and spares the conversion its test.
    (place & const { (1 << (8 * size_of::<D::ActionNumber>())) - 1 }).try_into().unwrap_or_default()
}

/// One action of a plan as it runs, with the handle that was claimed for it.
#[derive(Clone)]
pub struct Step<D: Domain, T = ()> {
    pub(super) action: D::Action,
    /// The action's place in `ALL`, which takes code to work out.
    number: D::ActionNumber,
    pub(super) handle: Option<T>,
    pub(super) choice: D::StepChoice,
    /// The state from which its effects are computed: as it was before the claim, and then on entry.
    pub(super) start: D::Bits,
    /// `start` with what the claim changed, while it is approaching.
    pub(super) claimed: D::Claimed,
    pub(super) trip: D::Trips,
    pub(super) phase: Phase,
    pub(super) elapsed: u64,
    marks: [u8; 1],
    pub(super) stage: u16,
    pub(super) stage_elapsed: u64,
}

impl<D: Domain, T> Step<D, T> {
    pub(super) fn new(action: D::Action, number: usize, start: D::Bits) -> Self {
        let mut choice = D::StepChoice::ZERO;
        if let Some(target) = Journeys::of(D::of(action)).and_then(|journeys| journeys.target(number, &start)) {
            choice.as_mut().iter_mut().for_each(|choice| choice.target = target as u8);
        }
        Self {
            action,
            number: narrow::<D>(number),
            handle: None,
            choice,
            trip: Array::ZERO,
            start,
            claimed: Array::ZERO,
            phase: Phase::Claiming,
            elapsed: 0,
            marks: Bits::ZERO,
            stage: 0,
            stage_elapsed: 0,
        }
    }

    /// Its action.
    #[inline]
    pub fn action(&self) -> D::Action {
        self.action
    }

    /// The kind of target in the action's `at`.
    #[inline]
    pub fn target(&self) -> Option<D::Target> {
        target_of(self.domain(), self.number(), &self.choice)
    }

    /// What [`Actor::claim`](super::Actor::claim) granted.
    #[inline]
    pub fn handle(&self) -> Option<&T> {
        self.handle.as_ref()
    }

    /// The instance of its target that it is for, by the id under which the actor [offered](super::Offer::add) that.
    #[inline]
    pub fn candidate(&self) -> Option<u64> {
        self.choice.as_ref().first()?.id.get()
    }

    /// How far it has come.
    #[inline]
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// The time it has spent in this phase, counting the tick that is under way.
    pub fn elapsed(&self) -> Duration {
        Duration::from_nanos(self.elapsed)
    }

    /// Whether a change of plan or a lost target may end it now.
    #[inline]
    pub fn is_interruptible(&self) -> bool {
        !self.has(Mark::Uninterruptible)
    }

    /// Begins or ends an uninterruptible stretch, which lasts to the end of this phase at most.
    #[inline]
    pub fn set_interruptible(&mut self, interruptible: bool) {
        self.mark(Mark::Uninterruptible, !interruptible);
    }

    #[inline]
    pub(super) fn has(&self, mark: Mark) -> bool {
        self.marks.contains(mark as usize)
    }

    #[inline]
    pub(super) fn mark(&mut self, mark: Mark, holds: bool) {
        self.marks.set(mark as usize, holds);
    }

    #[inline(always)]
    pub(super) fn domain(&self) -> D {
        D::of(self.action)
    }

    pub(super) fn map_handle<U>(self, map: impl FnOnce(T) -> Option<U>) -> Step<D, U> {
        let Self { action, number, handle, choice, start, claimed, trip, phase, elapsed, marks, stage, stage_elapsed } =
            self;
        let handle = handle.and_then(map);
        Step { action, number, handle, choice, start, claimed, trip, phase, elapsed, marks, stage, stage_elapsed }
    }

    #[inline(always)]
    pub(super) fn number(&self) -> usize {
        self.number.into()
    }

    #[inline]
    pub(super) fn waypoint(&self) -> Option<Waypoint<D>> {
        Some(Waypoint::new(self.target()?, self.candidate()))
    }

    #[inline(always)]
    pub(super) fn choose(&mut self, candidate: Option<u64>) {
        let target = self.target().map_or(0, Named::__index) as u8;
        self.choice.as_mut().iter_mut().for_each(|choice| (choice.id, choice.target) = (Id::new(candidate), target));
    }

    #[inline]
    pub(super) fn set_claimed(&mut self, state: D::Bits) {
        self.claimed.as_mut().fill(state);
    }

    /// The state that its claim left, if that changed a fact and it has yet to be entered.
    #[inline]
    pub(super) fn claimed(&self) -> Option<D::Bits> {
        let claimed = self.claimed.as_ref().first().copied();
        claimed.filter(|claimed| self.phase == Phase::Approaching && !claimed.same(self.start))
    }

    /// `state` as it would be without its own claim: a count is put back, and any other fact restored if it has not changed again.
    pub(super) fn without_claim(&self, mut state: D::Bits) -> D::Bits {
        let Some(claimed) = self.claimed() else { return state };
        for (field, kind) in self.domain().fields() {
            let (before, after, now) = (field.get(&self.start), field.get(&claimed), field.get(&state));
            let value = match kind {
                Sort::Int { low, high } => now.saturating_add(before.saturating_sub(after)).max(low).min(high),
                _ if now == after => before,
                _ => now,
            };
            field.set(&mut state, value);
        }
        state
    }

    pub(super) fn begin_acting(&mut self) {
        (self.phase, self.elapsed, self.marks) = (Phase::Acting, 0, Bits::ZERO);
        (self.stage, self.stage_elapsed) = (0, 0);
        self.mark(Mark::Uninterruptible, self.domain().uninterruptible(self.number()));
    }

    #[inline(always)]
    pub(super) fn underway(&self) -> Underway<D> {
        Underway {
            domain: self.domain(),
            start: self.start,
            number: self.number,
            phase: self.phase,
            choice: self.choice,
            trip: self.trip,
        }
    }
}

/// As much of a running step as a plan rests on.
#[derive(Clone, Copy)]
pub(super) struct Underway<D: Domain> {
    pub domain: D,
    pub start: D::Bits,
    pub number: D::ActionNumber,
    pub phase: Phase,
    pub choice: D::StepChoice,
    pub trip: D::Trips,
}

#[inline(always)]
fn target_of<D: Domain>(domain: D, action: usize, choice: &D::StepChoice) -> Option<D::Target> {
    let first = usize::from(domain.target_code(action)?).checked_sub(1)?;
    let picked = Journeys::of(domain).and(choice.as_ref().first());
    domain.targets().get(picked.map_or(first, |choice| choice.target.into()))
}

impl<D: Domain> Underway<D> {
    #[inline]
    pub fn waypoint(&self) -> Option<Waypoint<D>> {
        let candidate = self.choice.as_ref().first().and_then(|choice| choice.id.get());
        Some(Waypoint::new(target_of(self.domain, self.number.into(), &self.choice)?, candidate))
    }

    /// The facts that its effects will overwrite, whatever happens to them meanwhile.
    #[inline]
    pub fn overwrites(&self) -> D::Bits {
        self.domain.written(self.number.into(), self.start).without(self.domain.world_only())
    }

    /// `state` with the effects that the step promises, and the step's cost.
    #[inline]
    pub fn completed(&self, state: D::Bits) -> Option<(D::Bits, u32)> {
        let state = match (Journeys::of(self.domain), self.trip.as_ref()) {
            (Some(journeys), _) if self.phase == Phase::Approaching => state.splice(journeys.writes(), self.start),
            (Some(journeys), [Trip { leg: Leg::Foreseen, .. }]) => journeys.later(state, self.start),
            _ => state,
        };
        let start = if self.phase == Phase::Claiming { state } else { self.start };
        let (after, cost) = outcome_of(self.domain, self.number.into(), start)?;
        let written = self.domain.written(self.number.into(), start);
        Some((state.splice(written, after), cost))
    }
}

/// Not `#[inline]` as `outcome` is, so that a build for size has one copy of a domain's action code.
pub(super) fn outcome_of<D: Domain>(domain: D, action: usize, state: D::Bits) -> Option<(D::Bits, u32)> {
    domain.outcome(action, state)
}

impl<D: Domain, T: fmt::Debug> fmt::Debug for Step<D, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Step")
            .field("action", &self.action)
            .field("handle", &self.handle)
            .field("phase", &self.phase)
            .field("elapsed", &self.elapsed())
            .finish_non_exhaustive()
    }
}
