//! Testing a step's conditions again when it arrives, apart from what its own claim changed.
//!
//! | The claim's effect on a fact is | It is found by |
//! |---|---|
//! | sensed | sensing just before and just after the claim |
//! | pushed by the game | the first push after the claim, if that breaks the step's conditions |
//! | hidden, as when others take the last free bed later | giving the claim back and sensing, once the conditions fail |

use super::step::{Mark, outcome_of};
use super::{Actor, Agent, Call, Phase, PlanReason, Step, StepEnd};
use crate::__private::Bits;
use crate::journeys::Journeys;
use crate::{Domain, Named};

/// Whether a claim for `action` could change a fact that is tested on arrival.
#[inline]
fn rests_on_world<D: Domain>(domain: D, action: usize) -> bool {
    let has_target = domain.target_code(action).is_some_and(|target| target > 0);
    !domain.targets().is_empty() && has_target && !domain.reads(action).and(domain.sensed()).is_zero()
}

impl<D: Domain, T, A: Actor<D, T> + ?Sized> Call<'_, D, T, A> {
    /// Others may have acted since the agent decided, and their doings must not pass for its claim's.
    #[inline]
    pub(super) fn sense_before_claim(&mut self) {
        if self.agent.unclaimed_action().is_some_and(|action| rests_on_world(self.domain, action)) {
            self.sense();
        }
    }

    #[inline]
    pub(super) fn sense_after_claim(&mut self) {
        let may_have_changed = |step: &Step<D, T>| step.handle.is_some() && rests_on_world(self.domain, step.number());
        if !self.agent.step.as_ref().is_some_and(may_have_changed) {
            return;
        }
        self.sense();
        let agent = &mut *self.agent;
        let Some(step) = &mut agent.step else { return };
        step.set_claimed(D::__pack(agent.state));
        step.mark(Mark::FreshClaim, true);
        agent.is_timing = true;
    }

    /// Whether the step may be entered. If so, its effects go by the facts as they are now.
    #[inline]
    pub(super) fn still_applies(&mut self) -> bool {
        let (state, agent) = (self.agent.bits(), &mut *self.agent);
        // Without targets, a step is entered as soon as it is claimed.
        let Some(step) = agent.step.as_mut().filter(|_| !self.domain.targets().is_empty()) else { return true };
        let (state, journeys) = (step.on_arrival(state), Journeys::of(self.domain));
        let unclaimed = step.without_claim(state);
        if journeys.is_none() && unclaimed.same(step.start) {
            return true;
        }
        let (action, target) = (step.number(), step.target().map(Named::__index));
        let applies = |&start: &D::Bits| {
            outcome_of(self.domain, action, start).is_some()
                && journeys.is_none_or(|journeys| journeys.target(action, &start) == target)
        };
        // A claim may also be what makes a condition hold.
        let Some(start) = [unclaimed, state].into_iter().find(applies) else {
            return false;
        };
        if !start.xor(step.start).and(self.domain.reads(step.number())).is_zero() {
            (agent.check_due, agent.review_due) = (true, true);
        }
        step.start = start;
        true
    }

    /// Ends a step whose conditions have lapsed. It starts again at once if they hold without its claim, so that
    /// no other agent takes what it held.
    #[inline(never)]
    pub(super) fn lapse(&mut self) {
        let Some(step) = &self.agent.step else { return };
        let (number, candidate) = (step.number(), step.candidate());
        let may_be_own_doing = step.handle.is_some() && rests_on_world(self.domain, number);
        self.agent.forget_costs();
        self.end_step(StepEnd::Lapsed);
        if !may_be_own_doing {
            return self.agent.break_plan(PlanReason::FactsChanged);
        }
        self.agent.put_back(number, candidate);
        self.sense();
        self.claim();
        self.sense_after_claim();
    }
}

impl<D: Domain, T> Agent<D, T> {
    /// The action of the step that waits for its claim, or is the next to ask for one.
    #[inline]
    pub(super) fn unclaimed_action(&self) -> Option<usize> {
        match &self.step {
            Some(step) => (step.phase == Phase::Claiming).then(|| step.number()),
            None => self.route.ahead().last().filter(|_| !self.goals.provisional).map(|&next| next.into()),
        }
    }

    /// Runs before the agent senses, when all that is new has been pushed.
    #[inline]
    pub(super) fn note_pushed_claim(&mut self) {
        let state = self.bits();
        let Some(step) =
            self.step.as_mut().filter(|step| !self.goals.domain.targets().is_empty() && step.has(Mark::FreshClaim))
        else {
            return;
        };
        step.mark(Mark::FreshClaim, false);
        let travelled = Journeys::of(self.goals.domain).map_or(Bits::ZERO, Journeys::writes);
        let arrival = step.without_claim(state).splice(travelled, step.expected_start(state));
        if outcome_of(self.goals.domain, step.number(), arrival).is_none() {
            let pushed = self.goals.domain.sensed().without(travelled);
            let claimed = step.claimed().unwrap_or(step.start);
            step.set_claimed(claimed.splice(pushed, state));
        }
    }
}
