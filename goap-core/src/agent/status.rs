//! What a game can ask an agent.

use super::{Agent, Order, Step, Waypoint};
use crate::__private::Bits;
use crate::{ActionSet, Domain, Named, Plan};
use core::fmt;
use core::time::Duration;

impl<D: Domain, T> Agent<D, T> {
    /// Its facts.
    #[inline]
    pub fn state(&self) -> D::State {
        self.state
    }

    /// The goal it is pursuing; `None` also while it is [on its order](Self::is_on_order).
    #[inline]
    pub fn goal(&self) -> Option<D::Goal> {
        self.domain().goals().get(self.goals.current()?)
    }

    /// The order that stands, whether or not the agent is on it now.
    pub fn order(&self) -> Option<&Order<D>> {
        self.goals.has_order().then_some(&self.goals.order)
    }

    /// Whether its plan is for an order, and not for one of the domain's goals.
    #[inline]
    pub fn is_on_order(&self) -> bool {
        self.goals.current() == Some(self.domain().goals().len())
    }

    /// The action of the running step or, between steps, of the next.
    #[inline]
    pub fn action(&self) -> Option<D::Action> {
        self.plan().next()
    }

    /// The running step, with its phase and its handle.
    #[inline]
    pub fn step(&self) -> Option<&Step<D, T>> {
        self.step.as_ref()
    }

    /// What is left of its plan, from [`action`](Self::action) on.
    #[inline]
    pub fn plan(&self) -> impl Iterator<Item = D::Action> {
        let later = self.route.ahead().iter().rev().filter_map(|&action| self.domain().actions().get(action.into()));
        self.step.iter().map(Step::action).chain(later)
    }

    /// Where each action of [`plan`](Self::plan) happens, or `None` for one without a target.
    pub fn waypoints(&self) -> impl Iterator<Item = Option<Waypoint<D>>> {
        self.step.iter().map(Step::waypoint).chain(self.route.later().map(|(_, waypoint)| waypoint))
    }

    /// The whole of the plan that its latest `Planned` or `OrderPlanned` event announced, even if
    /// that has since run or failed. A save keeps only the steps that had not started.
    pub fn latest_plan(&self) -> Plan<D> {
        let mut plan = self.route.to_plan(self.goal());
        plan.cost = self.plan_cost();
        plan
    }

    /// What the whole of its latest plan costs. A new tuning or a hot reload prices the steps that are left afresh.
    pub fn plan_cost(&self) -> u32 {
        self.retuned_cost()
    }

    /// No plan cost less than this when its latest was made. It equals [`plan_cost`](Self::plan_cost)
    /// if that plan is proved to be a cheapest one.
    #[inline]
    pub fn plan_lower_bound(&self) -> u32 {
        self.plan_cost().saturating_sub(self.route.slack)
    }

    /// Whether it will plan again when its latest plan has run: that is the beginning of one longer
    /// than `max_steps`, or it raises or lowers a number.
    #[inline]
    pub fn is_plan_partial(&self) -> bool {
        self.route.is_partial
    }

    /// The [effort](Self::set_effort) of its searches, or `None` if they look for a cheapest plan.
    #[inline]
    pub fn effort(&self) -> Option<u32> {
        self.goals.allowance.effort().filter(|_| !D::LEAN_AGENTS)
    }

    /// The facts from which its latest search started, which a step may have changed since.
    pub fn searched_from(&self) -> D::State {
        self.domain().__unpack(self.search_start)
    }

    /// The goal's `priority` in its state, plus the shift.
    pub fn priority(&self, goal: D::Goal) -> i32 {
        self.domain().join(D::of(goal)).rank(goal.__index(), self.bits()).saturating_add(self.shift(goal).into())
    }

    /// What [`set_shift`](Self::set_shift) adds to the goal's priority.
    pub fn shift(&self, goal: D::Goal) -> i16 {
        if D::of(goal) == self.domain() { self.goals.shift(goal.__index()) } else { 0 }
    }

    /// Its switch margin.
    pub fn margin(&self) -> u16 {
        self.goals.margin
    }

    /// What [`set_cost_weight`](Self::set_cost_weight) set.
    pub fn cost_weight(&self) -> u16 {
        self.goals.cost_weight
    }

    /// The time between its reconsiderations.
    pub fn interval(&self) -> Option<Duration> {
        (self.goals.interval > 0).then(|| Duration::from_nanos(self.goals.interval))
    }

    /// The goals of the standing [`request`](Self::request), or `None` if it chooses by priority.
    pub fn requested(&self) -> Option<impl Iterator<Item = D::Goal> + use<D, T>> {
        let domain = self.domain();
        let goals = self.goals.requested.ones().filter_map(move |goal| domain.goals().get(goal));
        self.goals.on_request.then_some(goals)
    }

    /// The actions it is limited to, resting or not.
    pub fn actions(&self) -> ActionSet<D> {
        self.allowed.within(self.domain())
    }

    /// The actions that are resting.
    #[inline]
    pub fn resting(&self) -> ActionSet<D> {
        ActionSet { members: self.rests.resting(), domain: self.domain() }
    }

    /// How much longer `action` rests; zero if it does not.
    pub fn rest_left(&self, action: D::Action) -> Duration {
        let resting = self.resting().contains(action);
        Duration::from_nanos(if resting { self.rests.left(action.__index()) } else { 0 })
    }

    /// Whether it is waiting for the planner's budget.
    pub fn is_searching(&self) -> bool {
        !self.goals.searching.is_zero()
    }

    /// Whether it is paused.
    pub fn is_paused(&self) -> bool {
        self.paused
    }
}

impl<D: Domain, T: fmt::Debug> fmt::Debug for Agent<D, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        struct Plan<'a, D: Domain, T>(&'a Agent<D, T>);
        impl<D: Domain, T> fmt::Debug for Plan<'_, D, T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_list().entries(self.0.plan()).finish()
            }
        }

        f.debug_struct("Agent")
            .field("state", &self.state)
            .field("goal", &self.goal())
            .field("order", &self.order())
            .field("plan", &Plan(self))
            .field("step", &self.step)
            .field("resting", &self.resting())
            .finish_non_exhaustive()
    }
}
