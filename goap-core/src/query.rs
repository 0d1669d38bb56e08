//! A question for the planner.

use crate::__private::{Bits, Workspace};
use crate::domain::common;
use crate::mechanism::{Mechanism, Mechanisms};
use crate::{ActionSet, Condition, Domain, Named};

/// Where to start, what to reach, and with which actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Query<'a, D: Domain> {
    pub(crate) start: D::Bits,
    pub(crate) aim: Aim<'a, D>,
    pub(crate) actions: ActionSet<D>,
    pub(crate) effort: Option<u32>,
    pub(crate) limit: u32,
    pub(crate) is_lenient: bool,
    pub(crate) is_thrifty: bool,
    pub(crate) urgency: i32,
    pub(crate) mechanisms: Mechanisms,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aim<'a, D: Domain> {
    One(usize),
    Cheapest(D::GoalBits),
    Conditions(&'a [Condition<D>]),
}

impl<'a, D: Domain> Query<'a, D> {
    /// Asks for a plan that reaches `goal`.
    #[inline]
    pub fn new(start: D::State, goal: D::Goal) -> Self {
        Self::aimed(common(start, goal), D::__pack(start), Aim::One(goal.__index()))
    }

    /// Asks for the cheapest plan that reaches any of `goals`. [`Plan::goal`](crate::Plan::goal)
    /// tells which it is.
    pub fn cheapest_of(start: D::State, goals: impl IntoIterator<Item = D::Goal>) -> Self {
        let (mut domain, mut set) = (D::of_state(start), D::GoalBits::ZERO);
        for goal in goals {
            domain = domain.join(D::of(goal));
            set.set(goal.__index(), goal.__index() < domain.goals().len());
        }
        Self::aimed(domain, D::__pack(start), Aim::cheapest(set))
    }

    /// Asks for a plan after which all of `conditions` hold.
    pub fn conditions(start: D::State, conditions: &'a [Condition<D>]) -> Self {
        let domain = conditions.iter().fold(D::of_state(start), |domain, condition| domain.join(condition.domain));
        Self::aimed(domain, D::__pack(start), Aim::Conditions(conditions))
    }

    /// Allows only those actions that are in `actions` too.
    #[must_use]
    pub fn only(self, actions: ActionSet<D>) -> Self {
        Self { actions: self.actions & actions, ..self }
    }

    /// Settles for the best plan that is found in about so many `expansions`. If there is none by then,
    /// the search goes on to its first plan, a proof that there is none, its [`limit`](Self::limit), or the end of
    /// its nodes.
    ///
    /// More effort never gives a dearer plan. [`Plan::lower_bound`](crate::Plan::lower_bound) says how
    /// far from the cheapest it may be.
    #[must_use]
    pub fn effort(self, expansions: u32) -> Self {
        Self { effort: Some(expansions), ..self }
    }

    /// Ends the search after about so many `expansions`, plan or no plan. With an [`effort`](Self::effort) the answer
    /// is then the best plan so far. If there is none, or no effort, it is
    /// [`LimitReached`](crate::PlanError::LimitReached).
    #[must_use]
    pub fn limit(self, expansions: u32) -> Self {
        Self { limit: expansions, ..self }
    }

    /// As an agent asks that has not been given an effort. It settles for a good plan soon where no proof is in sight.
    #[inline(always)]
    pub(crate) fn thrifty(self, is_thrifty: bool) -> Self {
        Self { is_thrifty: D::Workspace::EXISTS && is_thrifty, ..self }
    }

    /// For the benchmark that measures what each mechanism earns.
    #[doc(hidden)]
    #[must_use]
    pub fn __without(self, mechanism: Mechanism) -> Self {
        Self { mechanisms: self.mechanisms.without(mechanism), ..self }
    }

    /// As an agent asks. It takes a good plan in place of [`OutOfNodes`](crate::PlanError::OutOfNodes), and
    /// the beginning of one in place of [`PlanTooLong`](crate::PlanError::PlanTooLong). A paused search
    /// of less `urgency` gives way to it.
    #[inline(always)]
    pub(crate) fn lenient(self, urgency: i32) -> Self {
        Self { is_lenient: true, urgency, ..self }
    }

    #[inline(always)]
    pub(crate) fn domain(&self) -> D {
        self.actions.domain
    }

    #[inline]
    pub(crate) fn aimed(domain: D, start: D::Bits, aim: Aim<'a, D>) -> Self {
        Self {
            start,
            aim,
            actions: ActionSet::__all_of(domain),
            effort: None,
            limit: u32::MAX,
            is_lenient: false,
            is_thrifty: false,
            urgency: 0,
            mechanisms: Mechanisms::ALL,
        }
    }
}

impl<D: Domain> Aim<'_, D> {
    /// A set of one goal is that goal, whose exact table may then be walked.
    pub fn cheapest(goals: D::GoalBits) -> Self {
        let mut members = goals.ones();
        match (members.next(), members.next()) {
            (Some(goal), None) => Self::One(goal),
            _ => Self::Cheapest(goals),
        }
    }

    #[inline]
    pub fn goals(&self) -> D::GoalBits {
        let mut goals = D::GoalBits::ZERO;
        match *self {
            Self::One(goal) => goals.set(goal, true),
            Self::Cheapest(set) => goals = set,
            Self::Conditions(_) => {}
        }
        goals
    }

    /// The facts and the actions that can matter.
    #[inline]
    pub fn relevant(&self, domain: D) -> (D::Bits, D::ActionBits) {
        let widen = |(facts, actions): (D::Bits, D::ActionBits), goal: usize| {
            domain.goal_masks(goal).map_or((facts, actions), |goal| (goal.facts.or(facts), goal.actions.or(actions)))
        };
        match *self {
            Self::One(goal) => widen((Bits::ZERO, Bits::ZERO), goal),
            Self::Conditions(_) => (Bits::FULL, Bits::FULL),
            _ => self.goals().ones().fold((Bits::ZERO, Bits::ZERO), widen),
        }
    }

    #[inline(always)]
    pub fn is_met(&self, domain: D, state: D::Bits) -> bool {
        match *self {
            Self::One(goal) => wants(domain, goal, state),
            Self::Conditions(conditions) => conditions.iter().all(|condition| condition.test(&state)),
            _ => self.goals().ones().any(|goal| wants(domain, goal, state)),
        }
    }

    /// The first of its goals that `state` meets, given that it meets one.
    #[inline]
    pub fn goal_met(&self, domain: D, state: D::Bits) -> Option<D::Goal> {
        let goal = match *self {
            Self::One(goal) => goal,
            Self::Conditions(_) => return None,
            _ => self.goals().ones().find(|&goal| wants(domain, goal, state))?,
        };
        domain.goals().get(goal)
    }
}

/// On bare metal, the planner's one copy of the goals' conditions.
#[cfg_attr(not(optimize_for_size), inline(always))]
fn wants<D: Domain>(domain: D, goal: usize, state: D::Bits) -> bool {
    domain.wants(goal, state)
}
