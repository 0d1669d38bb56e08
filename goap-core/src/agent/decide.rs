//! Noticing what has changed, and ending goals. On most ticks nothing has, and this costs little.

use super::event::Kind;
use super::{Actor, Agent, GoalEnd, Phase, PlanReason, StepEnd, Turn};
use crate::__private::{Bits, List};
use crate::time::nanos;
use crate::{AnyPlanner, Domain, Storage};
use core::time::Duration;

impl<D: Domain, T, A: Actor<D, T> + ?Sized> Turn<'_, D, T, A> {
    #[inline(always)]
    pub(super) fn decide(&mut self, planner: &mut AnyPlanner<D, impl Storage<D>>, dt: Duration) {
        self.actor.sense(&mut self.agent.state);
        self.agent.pass_time(nanos(dt));
        self.agent.notice_changes();
        if self.agent.while_is_broken() {
            let met = self.agent.goals.current().is_some_and(|goal| D::wants(goal, self.agent.bits()));
            self.conclude_step(if met { StepEnd::GoalEnded } else { StepEnd::WhileBroken });
        }
        if self.agent.review_due && self.agent.is_interruptible() {
            self.review(planner);
        }
    }

    #[inline(never)]
    fn review(&mut self, planner: &mut AnyPlanner<D, impl Storage<D>>) {
        let met = self.settle_goal();
        if self.agent.check_due {
            self.check_plan();
        }
        self.deliberate(planner);
        // One goal is met per tick, and a request that holds already may be next.
        self.agent.review_due |= met;
    }

    /// Ends a goal that is met or no longer requested, and says whether one was met.
    #[inline]
    fn settle_goal(&mut self) -> bool {
        let met = self.agent.goals.current().filter(|&goal| D::wants(goal, self.agent.bits()));
        let met = met.or_else(|| if self.agent.goals.on_request { self.follow_request() } else { None });
        met.map(|goal| self.meet(goal)).is_some()
    }

    /// Ends a goal that is no longer requested. If all that are hold already, it starts and gives the first.
    #[inline(never)]
    fn follow_request(&mut self) -> Option<usize> {
        if self.agent.goals.current().is_some_and(|goal| !self.agent.goals.requested.contains(goal)) {
            self.abandon(GoalEnd::Withdrawn);
        }
        let goals = &self.agent.goals;
        let goal = goals.requested.ones().next().filter(|_| goals.unmet_requests(self.agent.bits()).is_zero())?;
        self.start_goal(goal);
        Some(goal)
    }

    #[inline(never)]
    fn meet(&mut self, goal: usize) {
        self.abandon(GoalEnd::Met);
        let agent = &mut *self.agent;
        if agent.goals.requested.contains(goal) {
            agent.goals.requested = Bits::ZERO;
        }
        agent.state = D::__unpack(D::then(goal, agent.bits()));
        agent.notice();
    }

    pub(super) fn start_goal(&mut self, goal: usize) {
        self.agent.goals.current = Some(goal as u16);
        self.emit(Kind::GoalStarted, goal);
    }

    /// Ends the step and its goal.
    pub(super) fn abandon(&mut self, why: GoalEnd) {
        self.end_step(StepEnd::GoalEnded);
        self.end_goal(why);
    }

    pub(super) fn end_goal(&mut self, why: GoalEnd) {
        self.agent.route.clear();
        (self.agent.broken, self.agent.review_due) = (None, true);
        if let Some(goal) = self.agent.goals.current.take() {
            self.emit(Kind::GoalEnded(why), goal.into());
        }
    }
}

impl<D: Domain, T> Agent<D, T> {
    #[inline(always)]
    fn pass_time(&mut self, time: u64) {
        if !self.rests.resting().is_zero() && self.rests.pass(time) {
            (self.goals.doubted, self.review_due) = (Bits::FULL, true);
        }
        if self.interval_left > time {
            self.interval_left = self.interval_left.wrapping_sub(time);
        } else if self.interval > 0 {
            self.interval_left = self.interval;
            self.reconsider();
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
        self.seen = self.bits();
        self.check_due |= self.plan_rests_on(changed);
        self.review_due |= self.check_due || !changed.and(D::WATCHED).is_zero() && self.goals.may_change(self.bits());
        for goal in self.goals.failures.goals.or(self.goals.searching).ones() {
            if D::GOAL_MASKS.get(goal).is_some_and(|masks| !masks.facts.and(changed).is_zero()) {
                self.goals.doubted.set(goal, true);
                self.review_due = true;
            }
        }
    }

    /// Whether the rest of the plan depends on any of `facts`. It does not on those that the running step will overwrite.
    #[inline]
    fn plan_rests_on(&mut self, mut facts: D::Bits) -> bool {
        if facts.and(self.plan_reads).is_zero() {
            return false;
        }
        let Some(goal) = self.goals.current().and_then(|goal| D::GOAL_MASKS.get(goal)) else { return false };
        let reads = |action: usize| D::READS.get(action).copied().unwrap_or(Bits::ZERO);
        let mut read = goal.wanted;
        match &self.step {
            Some(step) if step.phase == Phase::Claiming => read = read.or(reads(step.number())),
            Some(step) => facts = facts.without(step.writes()),
            None => {}
        }
        if !facts.is_zero() {
            self.plan_reads = self.route.iter().fold(read, |read, &action| read.or(reads(action.into())));
        }
        !facts.and(self.plan_reads).is_zero()
    }

    #[inline(always)]
    pub(super) fn while_is_broken(&self) -> bool {
        self.step.as_ref().is_some_and(|step| !D::may_continue(step.number(), self.bits()))
    }

    /// Drops the steps not yet started. The running one goes on, as the next plan may begin with it.
    pub(super) fn break_plan(&mut self, why: PlanReason) {
        self.route.clear();
        (self.broken, self.review_due) = (self.broken.or(Some(why)), true);
    }
}
