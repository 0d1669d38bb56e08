//! What an agent knows of its goals, and which of them deserves a search.

use super::Agent;
use crate::__private::{Array, Bits};
use crate::{Domain, Named, PlanError};

/// Goals whose latest search failed, each with its error in two bits.
#[derive(Clone, Copy)]
pub(super) struct Failures<D: Domain> {
    pub goals: D::GoalBits,
    codes: [D::GoalBits; 2],
}

impl<D: Domain> Failures<D> {
    pub const NONE: Self = Self { goals: Bits::ZERO, codes: [Bits::ZERO; 2] };

    pub fn record(&mut self, goals: D::GoalBits, error: PlanError) {
        let code = match error {
            PlanError::NoPlan => [false, false],
            PlanError::OutOfNodes => [false, true],
            PlanError::CostOverflow => [true, false],
            PlanError::PlanTooLong => [true, true],
        };
        self.goals = self.goals.or(goals);
        for (plane, bit) in self.codes.iter_mut().zip(code) {
            *plane = if bit { plane.or(goals) } else { plane.without(goals) };
        }
    }

    pub fn of(&self, goal: usize) -> Option<PlanError> {
        self.goals.contains(goal).then(|| match self.codes.map(|plane| plane.contains(goal)) {
            [false, false] => PlanError::NoPlan,
            [false, true] => PlanError::OutOfNodes,
            [true, false] => PlanError::CostOverflow,
            [true, true] => PlanError::PlanTooLong,
        })
    }
}

#[derive(Clone)]
pub(super) struct Goals<D: Domain> {
    pub current: Option<u16>,
    /// The game chooses: only `requested` goals count, by cost instead of priority.
    pub on_request: bool,
    pub requested: D::GoalBits,
    pub failures: Failures<D>,
    /// Goals whose failure may be out of date. They wait until no search is pending, or else a
    /// hopeless goal in a restless world would keep the planner from those below it.
    pub doubted: D::GoalBits,
    /// Goals to plan for even though the current plan is sound, in case that comes cheaper.
    pub to_compare: D::GoalBits,
    /// The new plan has yet to be compared with those of other requested goals, so no step may start.
    pub provisional: bool,
    /// What the pending search is for.
    pub searching: D::GoalBits,
    pub shifts: D::GoalShifts,
    pub margin: u16,
}

impl<D: Domain> Goals<D> {
    pub const FRESH: Self = Self {
        current: None,
        on_request: false,
        requested: Bits::ZERO,
        failures: Failures::NONE,
        doubted: Bits::ZERO,
        to_compare: Bits::ZERO,
        provisional: false,
        searching: Bits::ZERO,
        shifts: Array::ZERO,
        margin: 0,
    };

    #[inline]
    pub fn current(&self) -> Option<usize> {
        self.current.map(usize::from)
    }

    /// The current goal as a set.
    #[inline]
    pub fn pursued(&self) -> D::GoalBits {
        self.current().map_or(Bits::ZERO, only::<D>)
    }

    #[inline]
    pub fn shift(&self, goal: usize) -> i16 {
        self.shifts.as_ref().get(goal).copied().unwrap_or(0)
    }

    #[inline]
    pub fn priority(&self, goal: usize, state: D::Bits) -> i32 {
        D::rank(goal, state).saturating_add(self.shift(goal).into())
    }

    /// The requested goals that `state` does not meet.
    pub fn unmet_requests(&self, state: D::Bits) -> D::GoalBits {
        let mut unmet = self.requested;
        self.requested.ones().for_each(|goal| unmet.set(goal, !D::wants(goal, state)));
        unmet
    }

    /// Those of them that may have a plan.
    #[inline]
    pub fn open_requests(&self, state: D::Bits) -> D::GoalBits {
        self.unmet_requests(state).without(self.failures.goals)
    }

    /// Whether a review might end or displace the goal. Bare metal saves the flash, and always reviews.
    #[inline(always)]
    pub fn may_change(&self, state: D::Bits) -> bool {
        cfg!(target_os = "none")
            || self.on_request
            || self.current().is_some_and(|goal| D::wants(goal, state))
            || self.challenger(state).is_some()
    }

    /// The goal of highest priority among those that may displace the current one. A pending search
    /// goes on while its goal is any of them, so that priorities that seesaw cannot keep it from ending.
    #[inline]
    pub fn challenger(&self, state: D::Bits) -> Option<usize> {
        let bar = self.current().map(|goal| self.priority(goal, state).saturating_add(self.margin.into()));
        let passed_over = self.failures.goals.or(self.pursued());
        let mut best = None;
        for goal in 0..D::GOALS.len() {
            if passed_over.contains(goal) || !D::when(goal, state) || D::wants(goal, state) {
                continue;
            }
            let priority = self.priority(goal, state);
            if bar.is_some_and(|bar| priority <= bar) {
                continue;
            }
            if self.searching.contains(goal) {
                return Some(goal);
            }
            if best.is_none_or(|(_, highest)| priority > highest) {
                best = Some((goal, priority));
            }
        }
        best.map(|(goal, _)| goal)
    }
}

#[inline]
pub(super) fn only<D: Domain>(goal: usize) -> D::GoalBits {
    let mut set = D::GoalBits::ZERO;
    set.set(goal, true);
    set
}

/// Why an agent is, or is not, pursuing a goal. It prints as a phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Standing {
    /// It is the current goal.
    Pursued,
    /// The game chooses the goals, and has not asked for this one.
    NotRequested,
    /// Its `wants` holds already.
    Satisfied,
    /// Its `when` does not hold.
    NotRelevant,
    /// A search for it is waiting for the planner's budget.
    Searching,
    /// Its latest search failed. It is tried again when a fact that matters to it changes, when a
    /// rest ends, or on [`reconsider`](Agent::reconsider).
    SearchFailed(PlanError),
    /// Its priority is no higher than the current goal's.
    Outranked,
    /// Its priority is higher than the current goal's, but not by more than the switch margin.
    WithinMargin,
    /// It is requested, but had no cheaper plan than the current goal when they were last compared.
    NotCheaper,
    /// It would be tried, but the current step is uninterruptible.
    Deferred,
    /// Nothing speaks against it, and the agent has yet to weigh it.
    Due,
}

impl<D: Domain, T> Agent<D, T> {
    /// Why the agent is, or is not, pursuing `goal`.
    pub fn standing(&self, goal: D::Goal) -> Standing {
        let (goals, goal, state) = (&self.goals, goal.__index(), self.bits());
        let lead = goals
            .current()
            .map(|current| i64::from(goals.priority(goal, state)).wrapping_sub(goals.priority(current, state).into()));
        match (goals.failures.of(goal), lead) {
            _ if goal >= D::GOALS.len() => Standing::NotRelevant,
            _ if goals.current() == Some(goal) => Standing::Pursued,
            _ if goals.on_request && !goals.requested.contains(goal) => Standing::NotRequested,
            _ if D::wants(goal, state) => Standing::Satisfied,
            _ if !goals.on_request && !D::when(goal, state) => Standing::NotRelevant,
            _ if goals.searching.contains(goal) => Standing::Searching,
            (Some(error), _) => Standing::SearchFailed(error),
            (_, Some(_)) if goals.on_request && !goals.to_compare.contains(goal) => Standing::NotCheaper,
            (_, Some(..=0)) if !goals.on_request => Standing::Outranked,
            (_, Some(lead)) if !goals.on_request && lead <= goals.margin.into() => Standing::WithinMargin,
            _ if !self.is_interruptible() => Standing::Deferred,
            _ => Standing::Due,
        }
    }
}
