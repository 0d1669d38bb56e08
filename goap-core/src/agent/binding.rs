//! Which loaded domain an agent belongs to, and what it does with a value of another. For a compiled domain this is all
//! constants.

use super::events::Kind;
use super::{Actor, Agent, Call};
use crate::__private::Array;
use crate::{ActionSet, Domain};

impl<D: Domain, T> Agent<D, T> {
    /// The domain of the state that it was made with.
    #[inline(always)]
    pub fn domain(&self) -> D {
        if self.goals.domain == D::ANY { D::of_state(self.state) } else { self.goals.domain }
    }

    /// Ties it to the domain of its first state, which `new` cannot do as a `const fn`.
    #[inline(always)]
    pub(super) fn bind(&mut self) {
        if D::IS_LOADED && self.goals.domain == D::ANY {
            self.settle_in(D::of_state(self.state));
        }
    }

    #[cold]
    fn settle_in(&mut self, domain: D) {
        self.keeper = domain.keeper();
        if domain.exists() {
            (self.goals.domain, self.route.domain) = (domain, domain);
            self.allowed = self.allowed.within(domain);
        }
    }

    /// Whether it may take a value of `domain`. If not, its next call reports that.
    #[inline(always)]
    pub(crate) fn accepts(&mut self, domain: D) -> bool {
        self.bind();
        let is_own = domain == self.goals.domain || domain == D::ANY;
        if !is_own {
            self.was_misled.as_mut().fill(1);
        }
        is_own
    }

    /// This agent, with another type of handle.
    #[doc(hidden)]
    pub fn __map_handle<U>(self, map: impl FnOnce(T) -> Option<U>) -> Agent<D, U> {
        Agent {
            step: self.step.map(|step| step.map_handle(map)),
            broken: self.broken,
            review_due: self.review_due,
            check_due: self.check_due,
            paused: self.paused,
            is_timing: self.is_timing,
            state: self.state,
            seen: self.seen,
            goals: self.goals,
            optional: self.optional,
            allowed: self.allowed,
            search_start: self.search_start,
            plan_reads: self.plan_reads,
            route: self.route,
            ticket: self.ticket,
            rests: self.rests,
            offered: self.offered,
            keeper: self.keeper,
            was_misled: self.was_misled,
        }
    }
}

impl<D: Domain, T, A: Actor<D, T> + ?Sized> Call<'_, D, T, A> {
    /// Lets the actor write the agent's facts. A state of another domain is not taken.
    #[inline(always)]
    pub(super) fn sense(&mut self) {
        let before = self.agent.state;
        self.actor.sense(&mut self.agent.state);
        if D::IS_LOADED && !self.agent.accepts(D::of_state(self.agent.state)) {
            self.agent.state = before;
        }
    }

    /// A set from the actor, or no actions if it is of another domain.
    #[inline(always)]
    pub(super) fn own(&mut self, actions: ActionSet<D>) -> ActionSet<D> {
        if self.agent.accepts(actions.domain) { actions } else { ActionSet::empty() }.within(self.domain)
    }

    /// Whether the agent's state means anything to it.
    #[inline(always)]
    pub(super) fn has_own_state(&self) -> bool {
        !D::IS_LOADED || self.domain == D::of_state(self.agent.state)
    }

    #[inline(always)]
    pub(super) fn report_other_domains(&mut self) {
        if D::IS_LOADED && (self.agent.was_misled.as_ref() == [1] || !self.has_own_state()) {
            self.agent.was_misled = Array::ZERO;
            self.emit(Kind::OtherDomain, 0);
        }
    }
}
