//! Searches that failed: why, and when they may be tried again.

use super::Agent;
use super::errand::Answer;
use super::goals::only;
use crate::__private::{Bits, DEAD_END};
use crate::{Domain, PlanError};

/// Goals whose latest search failed, each with its error in two bits.
#[derive(Clone, Copy)]
pub(super) struct Failures<D: Domain> {
    pub goals: D::GoalBits,
    codes: [D::GoalBits; 2],
}

impl<D: Domain> Failures<D> {
    pub const NONE: Self = Self { goals: Bits::ZERO, codes: [Bits::ZERO; 2] };

    pub fn record(&mut self, goal: usize, error: PlanError) {
        let code = match error {
            PlanError::NoPlan => [false, false],
            PlanError::OutOfNodes | PlanError::LimitReached => [true, false],
            PlanError::CostOverflow => [false, true],
            PlanError::PlanTooLong => [true, true],
        };
        let goal = only::<D>(goal);
        self.goals = self.goals.or(goal);
        for (plane, bit) in self.codes.iter_mut().zip(code) {
            *plane = if bit { plane.or(goal) } else { plane.without(goal) };
        }
    }

    pub fn of(&self, goal: usize) -> Option<PlanError> {
        self.goals.contains(goal).then(|| match self.codes.map(|plane| plane.contains(goal)) {
            [false, false] => PlanError::NoPlan,
            [true, false] => PlanError::OutOfNodes,
            [false, true] => PlanError::CostOverflow,
            [true, true] => PlanError::PlanTooLong,
        })
    }
}

/// The pause after a search that ran out of nodes, which is the dearest kind and seldom helped by a
/// small change. It counts ticks, as a planner's budget does, and doubles with each such failure.
#[derive(Clone, Copy)]
pub(super) struct Backoff<D: Domain> {
    /// The goals whose latest search ran out.
    pub goals: D::GoalBits,
    pub length: u16,
    pub left: u16,
}

impl<D: Domain> Backoff<D> {
    pub const NONE: Self = Self { goals: Bits::ZERO, length: 0, left: 0 };
    const SHORTEST: u16 = 64;
    const LONGEST: u16 = 2048;

    /// Takes note of how a search for `goals` went.
    #[inline]
    pub fn note(&mut self, goals: D::GoalBits, answer: Answer) {
        match answer {
            Answer::Failed(PlanError::OutOfNodes) => self.begin(goals),
            Answer::Pending | Answer::AskAgain => {}
            _ => self.goals = self.goals.without(goals),
        }
    }

    #[inline]
    fn begin(&mut self, goals: D::GoalBits) {
        let is_repeat = !self.goals.and(goals).is_zero();
        if self.left == 0 {
            self.length =
                if is_repeat { self.length.clamp(Self::SHORTEST, Self::LONGEST / 2) << 1 } else { Self::SHORTEST };
            self.left = self.length;
        }
        self.goals = self.goals.or(goals);
    }

    /// The goals that have to wait.
    #[inline]
    pub fn held(&self) -> D::GoalBits {
        if self.left > 0 { self.goals } else { Bits::ZERO }
    }
}

impl<D: Domain, T> Agent<D, T> {
    /// The resting action for which a goal without a plan may be waiting. Of several, it is the first to wake.
    pub(super) fn awaited(&self, goal: usize) -> Option<usize> {
        self.rests.first_to_wake(self.goals.relevant(goal).actions.and(self.allowed.members))
    }

    /// Whether the compiler's tables show that no actions at all could have served the latest search.
    #[inline]
    pub(super) fn was_hopeless(&self, goal: usize) -> bool {
        goal < D::GOALS.len() && D::estimate(goal, self.search_start) == DEAD_END
    }
}
