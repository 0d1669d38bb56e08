//! Holding the plan against the present facts: whether it still works, and what a new tuning or a reload makes it cost.

use super::hooks::ActorPrices;
use super::route::Course;
use super::step::Underway;
use super::waypoint::Prices;
use super::{Actor, Agent, Call, PlanReason};
use crate::__private::Bits;
use crate::{ActionSet, Domain};

impl<D: Domain, T> Agent<D, T> {
    /// The current goal, unless it is in need of a new plan.
    #[inline(always)]
    pub(super) fn planned_goal(&self) -> Option<usize> {
        self.goals.current().filter(|_| self.broken.is_none())
    }

    #[inline(always)]
    pub(super) fn underway(&self) -> Option<Underway<D>> {
        self.step.as_ref().map(|step| Underway { start: step.expected_start(self.bits()), ..step.underway() })
    }

    /// Why `course` does not lead from `state` to its goal, if it does not.
    #[inline(never)]
    pub(super) fn fault(
        &self,
        course: &Course<'_, D>,
        state: D::Bits,
        usable: ActionSet<D>,
        distances: Option<&mut dyn Prices<D>>,
    ) -> Option<PlanReason> {
        course.fault(state, usable, distances, |end| self.is_met(course.goal, end))
    }

    /// The plan's cost, with the steps that are left priced by the present tuning in place of the one in `seen`.
    pub(super) fn retuned_cost(&self) -> u32 {
        let is_retuned = !self.goals.domain.tuned().and(self.seen.xor(self.bits())).is_zero();
        if !is_retuned {
            return self.route.cost;
        }
        self.cost_exchanging(self.cost_left_under(self.seen), self.cost_left_under(self.bits()))
    }

    /// For `goap-load`: prices the steps that are left by its own domain, in place of the one that `earlier` is of.
    #[doc(hidden)]
    pub fn __reprice<U>(&mut self, earlier: &Agent<D, U>) {
        self.route.cost = self.cost_exchanging(earlier.cost_left_under(earlier.seen), self.cost_left_under(self.seen));
    }

    /// The domain's cost for the steps that are left, with the tuning in `tuned`.
    #[inline]
    fn cost_left_under(&self, tuned: D::Bits) -> Option<u32> {
        let retune = |state: D::Bits| state.splice(self.goals.domain.tuned(), tuned);
        let step = self.underway().map(|step| Underway { start: retune(step.start), ..step });
        Course { goal: self.planned_goal()?, step, route: &self.route }.cost(retune(self.bits()))
    }

    /// The plan's cost with `new` in place of `old`, if both are known.
    #[inline]
    fn cost_exchanging(&self, old: Option<u32>, new: Option<u32>) -> u32 {
        old.zip(new).map_or(self.route.cost, |(old, new)| self.route.cost.saturating_sub(old).saturating_add(new))
    }
}

impl<D: Domain, T, A: Actor<D, T> + ?Sized> Call<'_, D, T, A> {
    /// The actions that a plan for `goal` may use now.
    #[inline]
    pub(super) fn usable(&mut self, goal: usize) -> ActionSet<D> {
        let serving = self.domain.goals().get(goal).map_or(ActionSet::all(), |goal| self.actor.actions_for(goal));
        (self.own(serving) & self.agent.allowed) - self.agent.resting()
    }

    #[inline]
    pub(super) fn check_plan(&mut self) {
        self.agent.check_due = false;
        let Some(goal) = self.agent.planned_goal() else { return };
        let usable = self.usable(goal);
        let agent = &mut *self.agent;
        let course = Course { goal, step: agent.underway(), route: &agent.route };
        if let Some(why) = agent.fault(&course, agent.bits(), usable, ActorPrices::of(self.actor).for_journeys()) {
            agent.break_plan(why);
        }
    }
}
