//! Asking the planner, and what to make of its answer.

use super::allowance::Allowance;
use super::errand::{Answer, Errand};
use super::events::Kind;
use super::failures::only;
use super::goals::order_number;
use super::hooks::ActorPrices;
use super::optional::{Contest, Present};
use super::retry::is_hopeless;
use super::route::{Course, Route};
use super::step::narrow;
use super::{Actor, Call, Event, GoalEnd, PlanReason, StepEnd, Waypoint};
use crate::__private::Bits;
use crate::journeys::Journeys;
use crate::query::Aim;
use crate::{AnyPlanner, Domain, Named, Plan, PlanError, Storage};
use core::ops::ControlFlow;

/// The most searches that it takes to find how far a number can go.
const LONGEST_CLIMB: usize = 34;

/// A search among this many situations is short, and needs neither a limit nor a back-off.
const FEW_SITUATIONS: usize = 1_024;

impl<D: Domain, T, A: Actor<D, T> + ?Sized> Call<'_, D, T, A> {
    /// Tries goals, best first, until one has a plan, none is left, or the planner needs more time.
    #[inline]
    pub(super) fn deliberate(&mut self, planner: &mut AnyPlanner<D, impl Storage<D>>) {
        let goals = &mut self.agent.goals;
        goals.provisional = false;
        if goals.searching.is_zero() {
            goals.failures.goals = goals.failures.goals.without(goals.to_retry());
            goals.doubted = goals.doubted.and(goals.failures.goals);
        }
        // Each round rules out its goals or settles what they cost. Hooks that keep changing their
        // answers could unsettle that for ever, so what is left waits for the next tick.
        for _ in 0..self.domain.goals().len().wrapping_mul(2).wrapping_add(LONGEST_CLIMB) {
            let aim = self.aim();
            if aim.is_zero() {
                let goals = &mut self.agent.goals;
                (goals.searching, goals.to_compare) = (Bits::ZERO, Bits::ZERO);
                self.agent.review_due = !goals.to_retry().is_zero();
                return;
            }
            if self.search(planner, aim).is_break() {
                return;
            }
        }
    }

    /// The goals to search for next; none if all is well as it is.
    #[inline(never)]
    fn aim(&mut self) -> D::GoalBits {
        let (state, has_plan) = (self.agent.bits(), self.agent.planned_goal().is_some());
        let (optional, goals) = (self.agent.optional(), &mut self.agent.goals);
        let Some(optional) = optional else {
            let Some(goal) = goals.plain_challenger(state).or(goals.current().filter(|_| !has_plan)) else {
                return Bits::ZERO;
            };
            if !D::LEAN_AGENTS {
                goals.urgency = goals.contention(goal, goals.priority(goal, state));
            }
            return only::<D>(goal);
        };
        let aim = (optional.aim)(goals, state, has_plan);
        (optional.sharing_actions)(aim, &mut |goal| self.usable(goal))
    }

    /// It breaks if no other goal may be tried on this tick.
    #[inline]
    fn search(&mut self, planner: &mut AnyPlanner<D, impl Storage<D>>, aim: D::GoalBits) -> ControlFlow<()> {
        let mut plan = Plan::empty(None);
        match self.ask(planner, aim, &mut plan) {
            Answer::Pending => ControlFlow::Break(()),
            Answer::AskAgain => ControlFlow::Continue(()),
            Answer::Found { is_partial } => self.weigh(&plan, aim, is_partial),
            Answer::Failed(error) => {
                self.fail(aim, error);
                ControlFlow::Continue(())
            }
            Answer::NoFurther => {
                self.meet(order_number(self.domain));
                ControlFlow::Break(())
            }
        }
    }

    /// Not inlined, so that the search's frame is off the stack before its plan is weighed.
    #[inline(never)]
    fn ask(&mut self, planner: &mut AnyPlanner<D, impl Storage<D>>, aim: D::GoalBits, plan: &mut Plan<D>) -> Answer {
        let first = aim.ones().next().unwrap_or(0);
        let usable = self.usable(first);
        let is_new = D::LEAN_AGENTS || !aim.same(self.agent.goals.searching);
        // A search that is only waiting for its turn keeps up with the facts.
        let has_begun = self.agent.ticket.holds_search();
        if is_new || !has_begun {
            self.agent.search_start = self.present();
            self.agent.goals.doubted = self.agent.goals.doubted.without(aim);
        }
        let agent = &mut *self.agent;
        if is_new && !D::LEAN_AGENTS {
            agent.ticket.change_query();
        }
        // Where the planner's size is a constant that rules them out, long searches take no code.
        let may_be_long = self.domain.node_bound().is_none_or(|bound| bound > planner.capacity().min(FEW_SITUATIONS));
        let (optional, searches) = (agent.optional(), planner.searches());
        let mut hooks = agent.hooks(self.actor);
        hooks.offered = agent.offered;
        let errand = Errand {
            start: agent.search_start,
            usable,
            allowance: Allowance::DEFAULT,
            growth: may_be_long.then(|| agent.goals.backoff.growth(aim)),
            urgency: agent.goals.urgency,
            hooks: &mut hooks,
            ticket: &mut agent.ticket,
            plan,
        };
        let answer = match optional {
            _ if may_be_long && agent.goals.restarts.are_too_many(first) => Answer::Failed(PlanError::LimitReached),
            Some(optional) => {
                let present = Present {
                    state: D::__pack(agent.state),
                    resting: agent.rests.resting().and(agent.allowed.members),
                };
                (optional.ask)(&mut agent.goals, aim, present, planner, errand)
            }
            None => errand.run(planner, Aim::One(first)),
        };
        agent.offered = hooks.offered;
        let goals = &mut agent.goals;
        if !D::LEAN_AGENTS {
            goals.was_vetoed = hooks.has_vetoed || goals.was_vetoed && has_begun && !is_new;
        }
        if may_be_long && has_begun && (is_new || planner.searches() != searches) {
            goals.searching.ones().take(1).for_each(|lost| goals.restarts.note_lost(lost));
        }
        goals.searching = if answer == Answer::Pending { aim } else { Bits::ZERO };
        agent.note_answer(aim, answer, may_be_long);
        answer
    }

    /// A sound plan stands even if a fresh search finds none, as when its step holds the last of something.
    #[inline(never)]
    fn fail(&mut self, aim: D::GoalBits, error: PlanError) {
        self.agent.goals.to_compare = self.agent.goals.to_compare.without(aim);
        let spared = self.agent.planned_goal();
        let mut is_current_lost = false;
        for goal in aim.ones().filter(|&goal| Some(goal) != spared) {
            let agent = &mut *self.agent;
            let may_be_blocked = || error == PlanError::NoPlan && !is_hopeless(self.domain, goal, agent.search_start);
            let awaited = agent.awaited(goal).filter(|_| may_be_blocked());
            agent.goals.failures.record(goal, error);
            agent.goals.blocked.set(goal, awaited.is_some());
            is_current_lost |= agent.goals.current() == Some(goal);
            self.events.push_failure(self.domain, goal, error, awaited);
            self.actor.observe(Event::failure(self.domain, goal, error, awaited));
        }
        if !D::LEAN_AGENTS {
            // The facts may have changed while the search was paused. What its own walk has taken is no change.
            let walked =
                Journeys::of(self.domain).map_or(Bits::ZERO, |each| each.writes().without(self.domain.sensed()));
            let before = self.agent.search_start.splice(walked, self.agent.bits());
            self.agent.doubt_failures(aim.and(self.agent.goals.failures.goals), before);
        }
        if is_current_lost {
            self.abandon(GoalEnd::Failed);
        }
    }

    /// Adopts `plan`, unless it came too late to work or loses to a rival. Only then does it continue.
    #[inline(never)]
    fn weigh(&mut self, plan: &Plan<D>, aim: D::GoalBits, is_partial: bool) -> ControlFlow<()> {
        let goal = plan.goal().map_or(order_number(self.domain), Named::__index);
        let Some(mut route) = Route::of(self.domain, plan, &self.agent.offered) else { return ControlFlow::Break(()) };
        route.is_partial |= is_partial;
        let usable = self.usable(goal);
        self.reschedule();
        let (state, running) = (self.present(), self.agent.underway());
        let first: Option<usize> = route.ahead().last().map(|&action| action.into());
        // A plan that begins with the running action keeps that step, if the rest works after it.
        let mut step = running.filter(|step| Some(step.number.into()) == first);
        if Journeys::of(self.domain).is_some() {
            let target = route.later().next().and_then(|(_, to)| to).map(Waypoint::target);
            step = step.filter(|step| step.waypoint().map(Waypoint::target) == target);
        }
        let turns = D::MAY_HAVE_CANDIDATES
            && self.domain.has_candidates()
            && step.take_if(|step| self.is_worth_turning(goal, *step, &mut route)).is_some();
        let agent = &mut *self.agent;
        loop {
            route.left = (route.steps.len() as u16).wrapping_sub(step.is_some().into());
            let course = Course { goal, step, route: &route };
            if agent.fault(&course, state, usable, ActorPrices::of(self.actor).for_journeys()).is_none() {
                break;
            }
            if step.take().is_none() {
                return ControlFlow::Break(());
            }
        }
        if let Some(optional) = agent.optional() {
            let old = agent.planned_goal().map(|goal| Course { goal, step: running, route: &agent.route });
            let contest = Contest { new: Course { goal, step, route: &route }, old, aim, state, turns };
            if !(optional.judge)(&mut agent.goals, &contest, &mut ActorPrices::of(self.actor)) {
                return ControlFlow::Continue(());
            }
        }
        if turns && self.agent.goals.current() == Some(goal) {
            self.end_step(StepEnd::BetterTarget);
        }
        self.make_way(goal, step.is_some());
        (self.agent.route, self.agent.plan_reads) = (route, Bits::FULL);
        self.actor.observe_plan(plan);
        if let Some((cost, lower_bound)) = self.agent.route.doubt() {
            self.events.note_unproved(cost, lower_bound);
            self.actor.observe(Event::Unproved { cost, lower_bound });
        }
        ControlFlow::Break(())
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
            let is_cheaper = self.agent.goals.requested.contains(goal);
            self.end_goal(if is_cheaper { GoalEnd::Undercut } else { GoalEnd::Outranked });
            self.agent.goals.current = Some(narrow::<D>(goal));
            self.emit(Kind::GoalStarted, goal);
            reason = PlanReason::NewGoal;
        }
        self.emit(Kind::Planned(reason), goal);
    }
}
