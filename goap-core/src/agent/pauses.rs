//! How long an agent waits before it repeats a failed search. Pauses count ticks, as a planner's budget does.

use crate::__private::Bits;
use crate::Domain;

/// The pause after a search that ran out of nodes or reached its limit, which is the dearest kind and seldom
/// helped by a small change. It doubles with each such failure.
#[derive(Clone, Copy)]
pub(super) struct Backoff<D: Domain> {
    /// The goals whose latest search ran out.
    pub goals: D::GoalBits,
    pub length: u16,
    pub left: u16,
}

impl<D: Domain> Backoff<D> {
    pub const NONE: Self = Self { goals: Bits::ZERO, length: 0, left: 0 };
    /// A second at 60 ticks a second, and half a minute.
    const SHORTEST: u16 = 64;
    const LONGEST: u16 = 2048;

    #[inline]
    pub fn begin(&mut self, goals: D::GoalBits) {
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

    /// 1 if `goals` have not run out, and twice as much for each time that they have, up to a most.
    #[inline]
    pub fn growth(&self, goals: D::GoalBits) -> u32 {
        let length = if self.goals.and(goals).is_zero() { 0 } else { self.length };
        (length / (Self::SHORTEST / 2)).max(1).into()
    }

    #[inline]
    pub fn is_longest(&self) -> bool {
        self.length >= Self::LONGEST
    }

    /// Lets a tick pass, and says whether the pause has ended with it.
    #[inline]
    pub fn tick(&mut self) -> bool {
        let Some(left) = self.left.checked_sub(1) else { return false };
        self.left = left;
        left == 0
    }
}

/// The pause before a search that only *may* go otherwise: an amount has drifted, or a veto may have lifted.
/// There is none after the first few failures, and then it doubles.
#[derive(Clone, Copy)]
pub(super) struct Lull<D: Domain> {
    /// The goals to search for when it ends.
    pub waiting: D::GoalBits,
    /// The rounds of failures since a goal last failed for the first time.
    pub strikes: u8,
    pub left: u8,
}

impl<D: Domain> Lull<D> {
    pub const NONE: Self = Self { waiting: Bits::ZERO, strikes: 0, left: 0 };
    /// A game that pushes a few facts one after another is answered at once.
    const FREE_STRIKES: u8 = 3;
    /// 8 ticks, since nothing says that a veto will lift soon.
    const STRIKES_OF_VETO: u8 = Self::FREE_STRIKES + 3;
    /// 64 ticks, which is as long as an agent stands still once it has a plan to find.
    const MOST_STRIKES: u8 = Self::FREE_STRIKES + 6;
    const IN_A_HURRY: u8 = 4;

    /// Takes note that a search for `goals` has failed. If it `is_open`, it is repeated though no fact changes.
    #[inline]
    pub fn begin(&mut self, goals: D::GoalBits, is_repeat: bool, is_open: bool) {
        let mut strikes = if is_repeat { self.strikes.wrapping_add((self.left == 0).into()) } else { 0 };
        if is_open {
            (strikes, self.waiting) = (strikes.max(Self::STRIKES_OF_VETO), self.waiting.or(goals));
        }
        self.strikes = strikes.min(Self::MOST_STRIKES);
        // A pause that is running is never made longer, or one goal's failures could put off another for ever.
        let length = 1 << self.strikes.saturating_sub(Self::FREE_STRIKES);
        if self.left == 0 || length < self.left {
            self.left = length;
        }
    }

    /// For an agent that could sleep through its only chance to set off.
    pub fn hurry(&mut self) {
        self.left = self.left.min(Self::IN_A_HURRY);
    }

    /// Lets a tick pass, and gives the goals whose wait has ended with it.
    #[inline]
    pub fn tick(&mut self) -> D::GoalBits {
        if self.left > 1 {
            self.left -= 1;
            return Bits::ZERO;
        }
        self.left = 0;
        core::mem::replace(&mut self.waiting, Bits::ZERO)
    }
}

/// How often the search for one goal has been begun and then lost, with no answer in between.
#[derive(Clone, Copy)]
pub(super) struct Restarts {
    /// The low byte of its number, which is enough to tell it from the goals that interrupt it.
    goal: u8,
    count: u8,
}

impl Restarts {
    pub const NONE: Self = Self { goal: 0, count: 0 };
    /// More than the planner's queue ever takes from one search.
    const MOST: u8 = 6;

    #[inline]
    pub fn note_lost(&mut self, goal: usize) {
        *self = Self { goal: goal as u8, count: self.of(goal).saturating_add(1) };
    }

    #[inline]
    pub fn note_answered(&mut self, goal: usize) {
        if self.goal == goal as u8 {
            self.count = 0;
        }
    }

    #[inline]
    pub fn are_too_many(&self, goal: usize) -> bool {
        self.of(goal) >= Self::MOST
    }

    #[inline]
    fn of(&self, goal: usize) -> u8 {
        if self.goal == goal as u8 { self.count } else { 0 }
    }
}
