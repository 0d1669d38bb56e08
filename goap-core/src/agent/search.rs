//! Asking the planner, and what to make of its answer.

use super::actor::Costs;
use super::event::Kind;
use super::goals::only;
use super::route::{Course, route_of};
use super::{Actor, Event, GoalEnd, PlanReason, StepEnd, Turn};
use crate::__private::{Bits, List};
use crate::query::Aim;
use crate::{AnyPlanner, Domain, Named, Plan, PlanError, Query, Storage};
use core::task::Poll;

impl<D: Domain, T, A: Actor<D, T> + ?Sized> Turn<'_, D, T, A> {
    /// Tries goals, best first, until one has a plan, none is left, or the planner needs more time.
    #[inline]
    pub(super) fn deliberate(&mut self, planner: &mut AnyPlanner<D, impl Storage<D>>) {
        let goals = &mut self.agent.goals;
        goals.provisional = false;
        if goals.searching.is_zero() {
            goals.failures.goals = goals.failures.goals.without(goals.doubted);
            goals.doubted = Bits::ZERO;
        }
        // Each round rules out its goals, or settles their comparison, so this ends.
        loop {
            let aim = self.aim();
            if aim.is_zero() {
                let goals = &mut self.agent.goals;
                (goals.searching, goals.to_compare) = (Bits::ZERO, Bits::ZERO);
                self.agent.review_due = !goals.doubted.and(goals.failures.goals).is_zero();
                return;
            }
            if !self.search(planner, aim) {
                return;
            }
        }
    }

    /// The goals to search for next; none if all is well as it is.
    #[inline(never)]
    fn aim(&mut self) -> D::GoalBits {
        let (goals, state) = (&self.agent.goals, self.agent.bits());
        let unsettled = if self.has_sound_plan() { goals.to_compare } else { Bits::FULL };
        if !goals.on_request {
            return goals.challenger(state).map_or(goals.pursued().and(unsettled), only::<D>);
        }
        let mut aim = goals.open_requests(state).and(unsettled);
        // One search has one set of actions, so goals with other limits take their turns.
        let mut shared = None;
        for goal in aim.ones() {
            let usable = self.usable(goal);
            aim.set(goal, *shared.get_or_insert(usable) == usable);
        }
        aim
    }

    #[inline(always)]
    fn has_sound_plan(&self) -> bool {
        self.agent.goals.current.is_some() && self.agent.broken.is_none()
    }

    /// Whether other goals may be tried on this tick.
    #[inline]
    fn search(&mut self, planner: &mut AnyPlanner<D, impl Storage<D>>, aim: D::GoalBits) -> bool {
        let mut plan = Plan::empty(None);
        match self.ask(planner, aim, &mut plan) {
            Poll::Pending => false,
            Poll::Ready(Ok(())) => self.weigh(&plan, aim) == Some(false),
            Poll::Ready(Err(error)) => {
                self.fail(aim, error);
                true
            }
        }
    }

    /// Not inlined, so that the search's frame is off the stack before its plan is weighed.
    #[inline(never)]
    fn ask(
        &mut self,
        planner: &mut AnyPlanner<D, impl Storage<D>>,
        aim: D::GoalBits,
        plan: &mut Plan<D>,
    ) -> Poll<Result<(), PlanError>> {
        let usable = self.usable(aim.ones().next().unwrap_or(0));
        let agent = &mut *self.agent;
        if !(agent.search_begun && aim.same(agent.goals.searching)) {
            (agent.search_start, agent.search_begun) = (agent.bits(), false);
            agent.goals.doubted = agent.goals.doubted.without(aim);
        }
        let query = Query { start: agent.search_start, aim: Aim::cheapest(aim), actions: usable };
        let searches = planner.searches();
        let answer = planner.advance_into(&query, &mut Costs::of(self.actor), &mut agent.ticket, plan);
        agent.search_begun |= planner.searches() != searches;
        agent.goals.searching = if answer.is_pending() { aim } else { Bits::ZERO };
        answer
    }

    /// A sound plan stands even if a fresh search finds none, as when its step holds the last of something.
    #[inline(never)]
    fn fail(&mut self, aim: D::GoalBits, error: PlanError) {
        let pursued = self.agent.goals.pursued();
        let failed = if self.has_sound_plan() { aim.without(pursued) } else { aim };
        self.agent.goals.to_compare = self.agent.goals.to_compare.without(aim);
        self.agent.goals.failures.record(failed, error);
        self.events.push_failures(failed, error);
        for &goal in failed.ones().filter_map(|goal| D::GOALS.get(goal)) {
            self.actor.observe(Event::SearchFailed(goal, error));
        }
        if !failed.and(pursued).is_zero() {
            self.abandon(GoalEnd::Failed);
        }
    }

    /// Adopts `plan` unless it competes with a sound plan that is no dearer, and says whether it did.
    /// `None` if it came too late to work.
    #[inline(never)]
    fn weigh(&mut self, plan: &Plan<D>, aim: D::GoalBits) -> Option<bool> {
        let (goal, mut route) = (plan.goal()?.__index(), route_of::<D>(plan.actions())?);
        let (usable, sound) = (self.usable(goal), self.has_sound_plan());
        let (agent, state) = (&*self.agent, self.agent.bits());
        let (&first, later) = route.split_last()?;
        let mut course = Course { goal, step: agent.step.as_ref(), route: later };
        let keeps_step =
            course.step.is_some_and(|step| step.number() == first.into()) && course.follow(state, usable).is_ok();
        if !keeps_step {
            course = Course { goal, step: None, route: &route };
            course.follow(state, usable).ok()?;
        }
        let rival = agent.goals.current().filter(|&current| sound && (current == goal || agent.goals.on_request));
        let wins = rival.is_none_or(|goal| {
            let old = Course { goal, step: agent.step.as_ref(), route: &agent.route };
            course.price(state, self.actor).unwrap_or(u32::MAX) < old.price(state, self.actor).unwrap_or(u32::MAX)
        });
        let goals = &mut self.agent.goals;
        goals.to_compare =
            if sound { goals.to_compare } else { Bits::FULL }.and(goals.open_requests(state)).without(aim);
        if wins {
            goals.provisional = !goals.to_compare.is_zero();
            if keeps_step {
                route.take_last();
            }
            self.make_way(goal, keeps_step);
            (self.agent.route, self.agent.plan_reads, self.agent.cost) = (route, Bits::FULL, plan.cost());
        }
        Some(wins)
    }

    /// Ends whatever a new plan for `goal` replaces, and announces the plan.
    #[inline]
    fn make_way(&mut self, goal: usize, keeps_step: bool) {
        let same_goal = self.agent.goals.current() == Some(goal);
        if !keeps_step {
            self.end_step(if same_goal { StepEnd::Replanned } else { StepEnd::GoalEnded });
        }
        let mut reason = self.agent.broken.take().unwrap_or(PlanReason::Cheaper);
        if !same_goal {
            self.end_goal(if self.agent.goals.on_request { GoalEnd::Undercut } else { GoalEnd::Outranked });
            self.start_goal(goal);
            reason = PlanReason::NewGoal;
        }
        self.emit(Kind::Planned(reason), goal);
    }
}
