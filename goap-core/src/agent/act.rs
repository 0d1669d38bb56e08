//! A step's life: claim, approach, enter, tick, exit, release.

use super::events::Kind;
use super::step::{Mark, outcome_of};
use super::{Actor, Call, Claim, Intent, Outcome, Phase, PlanReason, Status, Step, StepEnd};
use crate::__private::Bits;
use crate::Domain;
use crate::journeys::Journeys;
use crate::time::nanos;
use core::time::Duration;

impl<D: Domain, T, A: Actor<D, T> + ?Sized> Call<'_, D, T, A> {
    #[inline(always)]
    pub(super) fn act(&mut self, dt: Duration) {
        let unclaimed =
            self.agent.step.as_ref().map_or(self.agent.route.left > 0, |step| step.phase == Phase::Claiming);
        if unclaimed {
            self.claim();
            self.sense_after_claim();
        }
        if let Some(why) = self.run_step(dt) {
            self.settle_step(why, unclaimed);
        }
    }

    /// Ends a step that has run its course. `is_fresh` says that its claim was granted on this tick.
    #[inline(always)]
    pub(super) fn settle_step(&mut self, why: StepEnd, is_fresh: bool) {
        if D::MAY_HAVE_CANDIDATES && self.domain.has_candidates() && why.outcome() == Outcome::Failed {
            self.recover(why, is_fresh);
        } else {
            self.conclude_step(why);
        }
    }

    pub(super) fn start(&mut self) {
        self.claim();
        if self.agent.step.as_ref().is_some_and(|step| step.phase == Phase::Approaching) {
            self.agent.foresee_trip();
            self.enter();
        }
    }

    pub(super) fn end_approach(&mut self) {
        if self.agent.step.as_ref().is_some_and(|step| step.phase == Phase::Approaching) {
            self.enter();
        }
    }

    /// Starts the next step, or asks again for one that waits. Its `requires` is tested here, and again on arrival.
    #[inline(never)]
    pub(super) fn claim(&mut self) {
        let (state, journeys) = (self.agent.bits(), Journeys::of(self.domain));
        let Some(number) = self.agent.unclaimed_action() else { return };
        let way = match journeys {
            Some(journeys) => self.look_ahead(journeys, number),
            None => outcome_of(self.domain, number, state).map(|_| None),
        };
        let agent = &mut *self.agent;
        let Some((action, way)) = self.domain.actions().get(number).zip(way) else {
            return agent.break_plan(PlanReason::FactsChanged);
        };
        if agent.step.is_none() {
            agent.route.advance();
            agent.step.insert(Step::new(action, number, state)).choose(agent.route.candidate(agent.route.left.into()));
            self.emit(Kind::StepStarted, number);
        }
        let claim = if D::MAY_HAVE_CANDIDATES && self.domain.has_candidates() {
            self.claim_candidate()
        } else {
            self.ask_claim().0
        };
        let Some(step) = &mut self.agent.step else { return };
        step.start = state;
        step.set_claimed(state);
        match claim {
            Claim::Nothing => {}
            Claim::Granted(handle) => step.handle = Some(handle),
            Claim::Wait => return,
            Claim::Refused => return self.conclude_step(StepEnd::ClaimRefused),
        }
        (step.phase, step.elapsed) = (Phase::Approaching, 0);
        if journeys.is_some_and(|journeys| !self.set_off(journeys, way)) {
            self.conclude_step(StepEnd::ClaimRefused);
        } else if !self.domain.may_continue(number, state) {
            self.conclude_step(StepEnd::WhileBroken);
        }
    }

    /// The actor's answer for the running step, and the candidate that it is about.
    #[inline(always)]
    pub(super) fn ask_claim(&mut self) -> (Claim<T>, Option<u64>) {
        let Some(step) = &self.agent.step else { return (Claim::Refused, None) };
        let route = &self.agent.route;
        let mut intent = Intent { action: step.action, target: step.target(), candidate: step.candidate(), route };
        (self.actor.claim_step(&mut intent), intent.candidate)
    }

    /// Why the step ends, if it does on this tick.
    #[inline(always)]
    fn run_step(&mut self, dt: Duration) -> Option<StepEnd> {
        let step = self.agent.step.as_mut()?;
        if step.is_interruptible()
            && step.handle.as_ref().is_some_and(|handle| !self.actor.is_present(step.action, handle))
        {
            return Some(StepEnd::TargetLost);
        }
        if step.phase != Phase::Acting {
            step.elapsed = step.elapsed.saturating_add(nanos(dt));
            if step.phase == Phase::Claiming {
                return None;
            }
            match if step.target().is_some() && !step.has_arrived() {
                self.actor.approach(step, dt)
            } else {
                Status::Done
            } {
                Status::Running => return None,
                Status::Failed => return Some(StepEnd::ApproachFailed),
                Status::Done => self.enter().then_some(())?,
            }
        }
        let (state, step) = (self.agent.bits(), self.agent.step.as_mut()?);
        step.elapsed = step.elapsed.saturating_add(nanos(dt));
        if !step.has(Mark::Performed) {
            match self.actor.tick_step(step, dt) {
                Status::Running => {}
                Status::Done => step.mark(Mark::Performed, true),
                Status::Failed => return Some(StepEnd::Failed),
            }
        }
        let is_performed = step.has(Mark::Performed);
        let over =
            step.duration_in(self.domain, state).map_or(is_performed, |duration| step.elapsed >= nanos(duration));
        over.then_some(StepEnd::Done)
    }

    /// False if the step has ended or waits instead.
    #[cfg_attr(not(optimize_for_size), inline(never))]
    fn enter(&mut self) -> bool {
        let may_wait = self.arrive();
        if !self.still_applies() {
            if !may_wait {
                self.lapse();
            }
            return false;
        }
        let Some(step) = &mut self.agent.step else { return true };
        step.begin_acting();
        self.actor.enter_step(step);
        let action = step.number();
        self.emit(Kind::ActionEntered, action);
        true
    }

    /// Ends the step while its goal goes on: with its effects if it is done, and else with its plan.
    #[inline(never)]
    pub(super) fn conclude_step(&mut self, why: StepEnd) {
        let agent = &mut *self.agent;
        if why == StepEnd::Done {
            agent.foresee_trip();
        }
        let (Some(step), before) = (agent.underway(), agent.bits()) else { return };
        match step.completed(before).filter(|_| why == StepEnd::Done) {
            Some((after, _)) => {
                agent.state = self.domain.__unpack(after.splice(self.domain.world_only(), before));
                agent.notice();
                // The plan counted on an effect that only the world can bring about, was never whole, or rests on distances.
                if !agent.bits().same(after) || agent.route.is_partial || Journeys::of(self.domain).is_some() {
                    (agent.check_due, agent.review_due) = (true, true);
                }
            }
            None => agent.break_plan(PlanReason::StepFailed),
        }
        agent.forget_costs();
        self.end_step(why);
    }

    #[inline(never)]
    pub(super) fn end_step(&mut self, why: StepEnd) {
        let Some(step) = &self.agent.step else { return };
        let (action, number) = (step.action, step.number());
        self.close_step(why);
        self.rest_after(action, number, why);
        self.emit(Kind::StepEnded(why), number);
    }

    #[inline(always)]
    pub(super) fn close_step(&mut self, why: StepEnd) {
        self.break_off_trip();
        let Some(step) = &mut self.agent.step else { return };
        if step.phase == Phase::Acting {
            self.actor.exit_step(step, why.outcome());
        }
        self.actor.release(step.action, step.handle.take());
        self.agent.step = None;
    }

    #[inline(always)]
    pub(super) fn rest_after(&mut self, action: D::Action, number: usize, why: StepEnd) {
        let rest = if D::LEAN_AGENTS { 0 } else { nanos(self.actor.rest(action, why.outcome())) };
        if rest > 0 {
            let sharing = self.actor.rests_with(action, why.outcome());
            let mut resting = self.own(sharing).members;
            resting.set(number, true);
            self.agent.rests.set(self.domain, resting, rest);
            (self.agent.check_due, self.agent.review_due, self.agent.is_timing) = (true, true, true);
        }
    }
}

impl<D: Domain, T> super::Step<D, T> {
    /// It goes by the facts on entry, and by the tuning of `state`.
    #[inline(always)]
    fn duration_in(&self, domain: D, state: D::Bits) -> Option<Duration> {
        domain.timing_in(self.number(), self.start.splice(domain.tuned(), state))
    }
}

impl<D: Domain, T> super::Agent<D, T> {
    /// The `duration` of the action that it has entered, for the inspector.
    #[doc(hidden)]
    pub fn __duration(&self) -> Option<Duration> {
        self.step.as_ref().filter(|step| step.phase == Phase::Acting)?.duration_in(self.domain(), self.bits())
    }
}
