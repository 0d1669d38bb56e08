//! What a game can tell an agent. The agent acts on it at its next tick.

use super::allowance::Allowance;
use super::{Agent, Order, Step};
use crate::__private::Bits;
use crate::time::nanos;
use crate::{ActionSet, Domain, Named};
use core::time::Duration;

impl<D: Domain, T> Agent<D, T> {
    /// Stops the build of a program that asks a lean agent for what it has left out.
    const NOT_LEAN: () = assert!(
        !D::LEAN_AGENTS,
        "lean agents have no rests, intervals, requests, orders, weights, effort or limit: remove the option `lean_agents`"
    );

    /// This agent, with [`set_margin`](Self::set_margin).
    #[must_use]
    pub fn with_margin(mut self, margin: u16) -> Self {
        self.set_margin(margin);
        self
    }

    /// This agent, with [`set_interval`](Self::set_interval).
    #[must_use]
    pub fn with_interval(mut self, interval: Duration) -> Self {
        self.set_interval(Some(interval));
        self
    }

    /// This agent, with [`set_actions`](Self::set_actions).
    #[must_use]
    pub fn with_actions(mut self, actions: ActionSet<D>) -> Self {
        self.set_actions(actions);
        self
    }

    /// This agent, with [`set_cost_weight`](Self::set_cost_weight).
    #[must_use]
    pub fn with_cost_weight(mut self, percent: u16) -> Self {
        self.set_cost_weight(percent);
        self
    }

    /// This agent, with [`set_effort`](Self::set_effort).
    #[must_use]
    pub fn with_effort(mut self, expansions: u32) -> Self {
        self.set_effort(expansions);
        self
    }

    /// Its facts, for pushing a change from outside.
    #[inline]
    pub fn state_mut(&mut self) -> &mut D::State {
        self.bind();
        &mut self.state
    }

    /// The running step, for the [stages](Step::stages) of a game that runs actions itself.
    #[inline]
    pub fn step_mut(&mut self) -> Option<&mut Step<D, T>> {
        self.step.as_mut()
    }

    /// A goal displaces the current one only if its priority is higher by more than `margin`.
    pub fn set_margin(&mut self, margin: u16) {
        self.review_due |= margin != self.goals.margin;
        self.goals.margin = margin;
    }

    /// Makes it [`reconsider`](Self::reconsider) each time that `interval` has passed; by default it never does.
    pub fn set_interval(&mut self, interval: Option<Duration>) {
        let () = Self::NOT_LEAN;
        let interval = interval.map_or(0, |interval| nanos(interval).max(1));
        if interval != self.goals.interval {
            (self.goals.interval, self.goals.interval_left, self.is_timing) = (interval, interval, true);
            self.link_optional();
        }
    }

    /// Has its searches settle for the best plan found in about so many `expansions`, as
    /// [`Query::effort`](crate::Query::effort) does. The default gives a good plan soon, and a cheapest one
    /// where that is quick to prove.
    pub fn set_effort(&mut self, expansions: u32) {
        let () = Self::NOT_LEAN;
        self.goals.allowance.effort = expansions.clamp(1, Allowance::PROOF - 1);
        self.link_optional();
    }

    /// For the Bevy plugin, which has to build for any domain: it takes the place of the default.
    #[doc(hidden)]
    pub fn __suggest_effort(&mut self, expansions: u32) {
        if !D::LEAN_AGENTS && self.goals.allowance.effort == Allowance::DEFAULT.effort {
            self.goals.allowance.effort = expansions.clamp(1, Allowance::PROOF - 1);
            self.link_optional();
        }
    }

    /// Has its searches look for a cheapest plan, and settle only if the nodes run out. They then have no limit, unless
    /// one is [set](Self::set_limit).
    pub fn clear_effort(&mut self) {
        if !D::LEAN_AGENTS {
            self.goals.allowance.effort = Allowance::PROOF;
            self.link_optional();
        }
    }

    /// Ends each of its searches after about so many `expansions`, as [`Query::limit`](crate::Query::limit) does.
    ///
    /// By default a search may spend some thousands beyond its effort, and twice as many after each that has reached them.
    pub fn set_limit(&mut self, expansions: u32) {
        let () = Self::NOT_LEAN;
        if expansions.max(1) != self.goals.allowance.limit {
            self.goals.allowance.limit = expansions.max(1);
            self.link_optional();
            self.goals.backoff.left = 0;
            self.doubt_all();
        }
    }

    /// As [`__suggest_effort`](Self::__suggest_effort), for the limit.
    #[doc(hidden)]
    pub fn __suggest_limit(&mut self, expansions: u32) {
        if !D::LEAN_AGENTS && self.goals.allowance.limit == Allowance::DEFAULT.limit {
            self.goals.allowance.limit = expansions.max(1);
            self.link_optional();
        }
    }

    /// Has it weigh each goal's priority against its plan's cost: a cost of 100 takes `percent`
    /// points off the priority, up to 32,767. At the default of zero, costs do not count.
    ///
    /// A goal that could not win even with the cheapest conceivable plan gets no search.
    pub fn set_cost_weight(&mut self, percent: u16) {
        let () = Self::NOT_LEAN;
        if percent != self.goals.cost_weight {
            self.goals.cost_weight = percent;
            self.reconsider();
        }
    }

    /// Limits it to `actions`, such as a `capability`.
    pub fn set_actions(&mut self, actions: ActionSet<D>) {
        if !self.accepts(actions.domain) {
            return;
        }
        let actions = actions.within(self.goals.domain);
        if actions != self.allowed {
            self.allowed = actions;
            self.goals.backoff.left = 0;
            self.doubt_all();
        }
    }

    /// Adds `shift` to the goal's priority, in place of any earlier shift.
    #[inline]
    pub fn set_shift(&mut self, goal: D::Goal, shift: i16) {
        if self.accepts(D::of(goal))
            && let Some(stored) = self.goals.shifts.as_mut().get_mut(goal.__index())
        {
            self.review_due |= shift != *stored;
            *stored = shift;
        }
    }

    /// Keeps `action` out of its plans for `time`, in place of any earlier rest. Zero ends a rest.
    ///
    /// An agent times eight different rests at once, or the domain's `max_rests`. One more shares
    /// the timer nearest to it, and both then last as long as the longer.
    pub fn rest(&mut self, action: D::Action, time: Duration) {
        self.rest_all(ActionSet::empty().with(action), time);
    }

    /// As [`rest`](Self::rest), for all of `actions` on one timer, such as a [family](ActionSet::family).
    pub fn rest_all(&mut self, actions: ActionSet<D>, time: Duration) {
        let () = Self::NOT_LEAN;
        if self.accepts(actions.domain) && !actions.members.is_zero() {
            let domain = self.goals.domain;
            self.rests.set(domain, actions.within(domain).members, nanos(time));
            self.is_timing = true;
            self.doubt_all();
        }
    }

    /// Gives it a goal that was made up at run time, in place of any earlier order.
    ///
    /// The order competes with its other goals by [priority](Order::with_priority), and comes before
    /// any [request](Self::request). It stands until it is met or [cancelled](Self::cancel_order),
    /// also while it is outranked or has no plan. Repeating the standing order changes nothing.
    pub fn set_order(&mut self, order: Order<D>) {
        let () = Self::NOT_LEAN;
        if self.accepts(order.domain) && self.order() != Some(&order) {
            self.cancel_order();
            self.goals.order = order;
            self.link_optional();
            self.review_due = true;
        }
    }

    /// Takes back its order, if it has one.
    pub fn cancel_order(&mut self) {
        self.goals.is_order_withdrawn |= self.is_on_order();
        self.review_due |= self.goals.has_order();
        self.goals.drop_order();
    }

    /// Has it pursue the cheapest of `goals`, whatever their `when` and `priority`, and no others.
    ///
    /// Goals that hold already are passed over; if all do, the first is reported met. The request
    /// stands until one of its goals is met, and the agent then waits for another. Repeating the
    /// standing request changes nothing, and an empty one makes the agent idle.
    pub fn request(&mut self, goals: impl IntoIterator<Item = D::Goal>) {
        let () = Self::NOT_LEAN;
        let mut requested = D::GoalBits::ZERO;
        self.bind();
        for goal in goals {
            if !self.accepts(D::of(goal)) {
                return;
            }
            requested.set(goal.__index(), goal.__index() < self.goals.domain.goals().len());
        }
        if !self.goals.on_request || !requested.same(self.goals.requested) {
            (self.goals.on_request, self.goals.requested, self.goals.to_compare) = (true, requested, requested);
            self.link_optional();
            self.review_due = true;
        }
    }

    /// Undoes [`request`](Self::request): it chooses its goals by priority again.
    pub fn choose_by_priority(&mut self) {
        self.review_due |= self.goals.on_request;
        (self.goals.on_request, self.goals.requested) = (false, Bits::ZERO);
    }

    /// Has it repeat its failed searches and look for a cheaper plan. Call this when something that
    /// only the actor knows has changed, such as a distance. A plan that is no dearer is kept.
    pub fn reconsider(&mut self) {
        self.link_optional();
        self.goals.backoff.left = 0;
        self.goals.reconsider();
        self.doubt_all();
    }

    /// Freezes it: until [`resume`](Self::resume), a tick does nothing. The step keeps its claim.
    pub fn pause(&mut self) {
        self.paused = true;
    }

    /// Lets it go on from where it was paused.
    pub fn resume(&mut self) {
        self.paused = false;
    }

    /// Has it check its plan and repeat its failed searches.
    pub(super) fn doubt_all(&mut self) {
        self.goals.doubted = Bits::FULL;
        (self.review_due, self.check_due) = (true, true);
    }
}
