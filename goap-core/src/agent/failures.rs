//! Searches that failed, and why.

use crate::__private::Bits;
use crate::{Domain, PlanError};

/// An error's code is its place here, counted from 1.
const ERRORS: [PlanError; 5] = [
    PlanError::NoPlan,
    PlanError::OutOfNodes,
    PlanError::CostOverflow,
    PlanError::PlanTooLong,
    PlanError::LimitReached,
];

/// An error or none for each goal. Plane `n` holds bit `n` of every goal's code.
#[derive(Clone, Copy)]
pub(super) struct Errors<D: Domain>([D::GoalBits; 3]);

impl<D: Domain> Errors<D> {
    pub const NONE: Self = Self([Bits::ZERO; 3]);

    #[inline(never)]
    pub fn record(&mut self, goal: usize, error: PlanError) {
        let mut code = match error {
            PlanError::NoPlan => 1,
            PlanError::OutOfNodes => 2,
            PlanError::CostOverflow => 3,
            PlanError::PlanTooLong => 4,
            // An agent asks only about its own domain.
            PlanError::LimitReached | PlanError::OtherDomain => 5,
        };
        for plane in &mut self.0 {
            plane.set(goal, code & 1 == 1);
            code >>= 1;
        }
    }

    #[inline]
    pub fn clear(&mut self, goals: D::GoalBits) {
        self.0.iter_mut().for_each(|plane| *plane = plane.without(goals));
    }

    pub fn of(&self, goal: usize) -> Option<PlanError> {
        let code = self.0.iter().rev().fold(0, |code, plane| code << 1 | usize::from(plane.contains(goal)));
        ERRORS.get(code.checked_sub(1)?).copied()
    }

    /// Those that have one.
    #[inline]
    pub fn goals(&self) -> D::GoalBits {
        let [first, second, third] = self.0;
        first.or(second).or(third)
    }
}

/// Goals whose latest search failed, each with its error.
#[derive(Clone, Copy)]
pub(super) struct Failures<D: Domain> {
    pub goals: D::GoalBits,
    /// A goal keeps its error through the next search, until that has a plan.
    pub errors: Errors<D>,
}

impl<D: Domain> Failures<D> {
    pub const NONE: Self = Self { goals: Bits::ZERO, errors: Errors::NONE };

    #[inline]
    pub fn record(&mut self, goal: usize, error: PlanError) {
        self.goals.set(goal, true);
        self.errors.record(goal, error);
    }

    pub fn of(&self, goal: usize) -> Option<PlanError> {
        self.errors.of(goal).filter(|_| self.goals.contains(goal))
    }
}

#[inline]
pub(super) fn only<D: Domain>(goal: usize) -> D::GoalBits {
    let mut set = D::GoalBits::ZERO;
    set.set(goal, true);
    set
}
