//! Noticing what has changed, and ending goals. On most ticks nothing has, and this costs little.

use super::events::Kind;
use super::trip::timed;
use super::{Actor, Agent, Call, GoalEnd, Phase, PlanReason, StepEnd};
use crate::__private::Bits;
use crate::journeys::Journeys;
use crate::time::nanos;
use crate::{AnyPlanner, Domain, Storage};
use core::time::Duration;

impl<D: Domain, T, A: Actor<D, T> + ?Sized> Call<'_, D, T, A> {
    #[inline(always)]
    pub(super) fn decide(&mut self, planner: &mut AnyPlanner<D, impl Storage<D>>, dt: Duration) {
        if self.agent.is_timing {
            self.agent.note_pushed_claim();
            self.agent.pass_time(nanos(dt));
        }
        self.sense();
        self.keep_time();
        self.agent.notice_changes();
        if self.agent.while_is_broken() {
            let why = if self.agent.met_goal().is_some() { StepEnd::GoalEnded } else { StepEnd::WhileBroken };
            self.conclude_step(why);
        }
        if self.agent.review_due && self.agent.is_interruptible() {
            self.review(planner);
        }
    }

    /// Inlined in a build for size, where it then shares its stack with the copy of the events.
    #[cfg_attr(optimize_for_size, inline(always))]
    #[cfg_attr(not(optimize_for_size), inline(never))]
    fn review(&mut self, planner: &mut AnyPlanner<D, impl Storage<D>>) {
        let met = self.agent.met_goal().or_else(|| self.heed_game());
        if let Some(goal) = met {
            self.meet(goal);
        }
        self.heed_better_target();
        if self.agent.check_due {
            self.check_plan();
        }
        self.deliberate(planner);
        // One goal is met per tick, and a request or an order that holds already may be next.
        self.agent.review_due |= met.is_some();
    }

    /// Ends what the game has taken back, and gives a goal that it asked for and that holds already.
    #[inline]
    fn heed_game(&mut self) -> Option<usize> {
        let optional = self.agent.optional()?;
        if (optional.is_withdrawn)(&self.agent.goals) {
            self.abandon(GoalEnd::Withdrawn);
        }
        (optional.met_unpursued)(&self.agent.goals, self.agent.bits())
    }

    /// Reports `goal` met. If it is not the current one, that goes on undisturbed.
    #[inline(never)]
    pub(super) fn meet(&mut self, goal: usize) {
        if self.agent.goals.current() == Some(goal) {
            self.abandon(GoalEnd::Met);
        } else {
            self.emit(Kind::GoalStarted, goal);
            self.emit(Kind::GoalEnded(GoalEnd::Met), goal);
        }
        let agent = &mut *self.agent;
        if let Some(optional) = agent.optional() {
            (optional.retire)(&mut agent.goals, goal);
        }
        if goal < self.domain.goals().len() {
            agent.state = self.domain.__unpack(self.domain.then(goal, agent.bits()));
            agent.notice();
        }
    }

    /// Ends the step and its goal.
    #[inline(never)]
    pub(super) fn abandon(&mut self, why: GoalEnd) {
        self.end_step(StepEnd::GoalEnded);
        self.end_goal(why);
    }

    pub(super) fn end_goal(&mut self, why: GoalEnd) {
        let agent = &mut *self.agent;
        (agent.route.left, agent.broken) = (0, None);
        (agent.review_due, agent.goals.is_order_withdrawn) = (true, false);
        if let Some(goal) = agent.goals.current.take() {
            self.emit(Kind::GoalEnded(why), goal.into());
        }
    }
}

impl<D: Domain, T> Agent<D, T> {
    #[inline(never)]
    fn met_goal(&self) -> Option<usize> {
        self.goals.current().filter(|&goal| self.is_met(goal, self.bits()))
    }

    #[inline(never)]
    fn pass_time(&mut self, time: u64) {
        let is_resting = !self.rests.resting().is_zero();
        if is_resting && self.rests.pass(time) {
            (self.goals.doubted, self.review_due) = (Bits::FULL, true);
        }
        self.review_due |= self.goals.backoff.tick();
        self.is_timing = is_resting || self.goals.backoff.left > 0 || self.goals.interval > 0;
        if !D::LEAN_AGENTS {
            let due = self.goals.lull.tick();
            self.doubt(due);
            self.is_timing |= self.goals.lull.left > 0;
        }
        if self.optional().is_some_and(|optional| (optional.pass_interval)(&mut self.goals, time)) {
            self.doubt_all();
        }
    }

    /// Marks what the facts that changed since the last look put in doubt.
    #[inline(always)]
    pub(super) fn notice_changes(&mut self) {
        if !self.bits().same(self.seen) {
            self.notice();
        }
    }

    #[inline]
    pub(super) fn notice(&mut self) {
        let changed = self.bits().xor(self.seen);
        if D::MAY_BE_TUNED && !self.goals.domain.tuned().and(changed).is_zero() {
            self.route.cost = self.retuned_cost();
            // A paused search starts afresh when its start changes.
            self.search_start = self.bits();
            self.reconsider();
        }
        if !self.goals.failures.goals.is_zero() {
            self.doubt_failures(self.goals.failures.goals, self.seen);
        }
        self.seen = self.bits();
        self.check_due |= self.plan_rests_on(changed);
        self.review_due |= self.check_due || self.goals.may_change(changed, self.bits(), self.optional().is_some());
    }

    /// Whether the rest of the plan depends on any of `facts`. It does not on those that the running step will overwrite.
    /// A build for size saves the flash, and checks the plan after any change.
    #[inline]
    fn plan_rests_on(&mut self, mut facts: D::Bits) -> bool {
        if cfg!(optimize_for_size) {
            return true;
        }
        if facts.and(self.plan_reads).is_zero() {
            return false;
        }
        let Some(goal) = self.goals.current() else { return false };
        let domain = self.goals.domain;
        let journeys = Journeys::of(domain);
        if let Some(journeys) = journeys.filter(|_| self.step.as_ref().is_some_and(|step| step.trip().is_some())) {
            facts = facts.without(timed(domain, journeys));
        }
        let is_ahead = |phase| phase == Phase::Claiming || journeys.is_some() && phase == Phase::Approaching;
        let unbegun = self.step.as_ref().filter(|step| is_ahead(step.phase)).map(|step| step.number());
        if unbegun.is_none()
            && let Some(step) = self.underway()
        {
            facts = facts.without(step.overwrites());
        }
        // A clock may be all that has changed, and in a wide domain it takes long to find what a plan reads.
        if facts.and(self.plan_reads).is_zero() {
            return false;
        }
        let read = self.wanted(goal).or(journeys.map_or(Bits::ZERO, Journeys::reads));
        let read = unbegun.map_or(read, |action| read.or(domain.reads(action)));
        self.plan_reads = self.route.ahead().iter().fold(read, |read, &action| read.or(domain.reads(action.into())));
        !facts.and(self.plan_reads).is_zero()
    }

    #[inline(always)]
    pub(super) fn while_is_broken(&self) -> bool {
        self.step.as_ref().is_some_and(|step| !self.goals.domain.may_continue(step.number(), self.bits()))
    }

    /// A step has ended, so what the other goals would cost is out of date.
    #[inline(always)]
    pub(super) fn forget_costs(&mut self) {
        if let Some(optional) = self.optional() {
            self.review_due |= (optional.forget_costs)(&mut self.goals);
        }
    }

    /// Drops the steps not yet started. The running one goes on, as the next plan may begin with it.
    pub(super) fn break_plan(&mut self, why: PlanReason) {
        self.route.left = 0;
        (self.broken, self.review_due) = (self.broken.or(Some(why)), true);
    }
}
