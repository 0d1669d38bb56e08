//! What an agent knows of its goals, and which of them deserves a search.
//!
//! Goals go by their places in `ALL`, and the order is the one after the last.

use super::Order;
use super::allowance::Allowance;
use super::climb::Climb;
use super::failures::{Failures, only};
use super::pauses::{Backoff, Lull, Restarts};
use crate::__private::{Array, Bits};
use crate::Domain;

/// A `then` that has not undone its goal after so many turns is taken never to.
const MOST_REPEATS: u32 = 1_024;

#[derive(Clone)]
// In this order, since a small core reaches only the first bytes of a struct in one instruction.
#[cfg_attr(optimize_for_size, repr(C))]
pub(super) struct Goals<D: Domain> {
    pub current: Option<D::ActionNumber>,
    pub failures: Failures<D>,
    /// Goals whose failure may be out of date. They wait until no search is pending, or else a
    /// hopeless goal in a restless world would keep the planner from those below it.
    pub doubted: D::GoalBits,
    /// What the pending search is for.
    pub searching: D::GoalBits,
    /// Goals to plan for even though the current plan is sound, in case that comes cheaper.
    pub to_compare: D::GoalBits,
    /// The new plan has yet to be compared with those of other requested goals, so no step may start.
    pub provisional: bool,
    /// Of the failures, those that a resting action may have caused.
    pub blocked: D::GoalBits,
    /// Empty unless `on_request`.
    pub requested: D::GoalBits,
    /// The game chooses: only `requested` goals count, by cost instead of priority.
    pub on_request: bool,
    /// The current goal is an order that has since been cancelled or replaced.
    pub is_order_withdrawn: bool,
    /// The actor has ruled something out in the latest search.
    pub was_vetoed: bool,
    pub lull: Lull<D>,
    pub backoff: Backoff<D>,
    pub restarts: Restarts,
    pub margin: u16,
    pub shifts: D::GoalShifts,
    /// Points of priority per 100 of cost.
    pub cost_weight: u16,
    /// The highest score that the goal of the latest search has had since that began.
    pub urgency: i32,
    /// Between reconsiderations, in nanoseconds; zero for never.
    pub interval: u64,
    pub interval_left: u64,
    pub allowance: Allowance,
    /// What each goal's plan is known to take off its priority, at least.
    pub penalties: D::GoalShifts,
    /// Blank if there is none.
    pub order: Order<D>,
    pub climb: Climb,
    pub domain: D,
}

/// The number that the order goes by.
#[inline(always)]
pub(super) fn order_number(domain: impl Domain) -> usize {
    domain.goals().len()
}

/// What can matter to a goal.
pub(super) struct Relevant<D: Domain> {
    pub facts: D::Bits,
    pub actions: D::ActionBits,
}

impl<D: Domain> Goals<D> {
    pub const FRESH: Self = Self {
        current: None,
        on_request: false,
        requested: Bits::ZERO,
        failures: Failures::NONE,
        blocked: Bits::ZERO,
        was_vetoed: false,
        lull: Lull::NONE,
        backoff: Backoff::NONE,
        restarts: Restarts::NONE,
        doubted: Bits::ZERO,
        to_compare: Bits::ZERO,
        provisional: false,
        searching: Bits::ZERO,
        urgency: 0,
        shifts: Array::ZERO,
        margin: 0,
        interval: 0,
        interval_left: 0,
        allowance: Allowance::DEFAULT,
        cost_weight: 0,
        penalties: Array::ZERO,
        order: Order::BLANK,
        is_order_withdrawn: false,
        climb: Climb::START,
        domain: D::ANY,
    };

    #[inline]
    pub fn current(&self) -> Option<usize> {
        self.current.map(Into::into)
    }

    /// The current goal as a set.
    #[inline]
    pub fn pursued(&self) -> D::GoalBits {
        self.current().map_or(Bits::ZERO, only::<D>)
    }

    #[inline]
    pub fn has_order(&self) -> bool {
        !self.order.is_blank()
    }

    /// Forgets the order and all that is known of it.
    pub fn drop_order(&mut self) {
        (self.order, self.climb) = (Order::BLANK, Climb::START);
        let domain = self.domain;
        let Self { failures, backoff, lull, searching, to_compare, .. } = self;
        for set in [&mut failures.goals, &mut backoff.goals, &mut lull.waiting, searching, to_compare] {
            set.set(order_number(domain), false);
        }
        self.failures.errors.clear(only::<D>(order_number(domain)));
        self.restarts.note_answered(order_number(domain));
        self.set_penalty(order_number(domain), 0);
    }

    /// Calls for a fresh look at what each goal would cost.
    #[inline]
    pub fn reconsider(&mut self) {
        (self.to_compare, self.penalties) = (Bits::FULL, Array::ZERO);
    }

    #[inline]
    pub fn shift(&self, goal: usize) -> i16 {
        self.shifts.as_ref().get(goal).copied().unwrap_or(0)
    }

    #[inline]
    pub fn penalty(&self, goal: usize) -> i16 {
        self.penalties.as_ref().get(goal).copied().unwrap_or(0)
    }

    pub fn set_penalty(&mut self, goal: usize, penalty: i16) {
        if let Some(stored) = self.penalties.as_mut().get_mut(goal) {
            *stored = penalty;
        }
    }

    /// The priority of a declared goal.
    #[inline]
    pub fn priority(&self, goal: usize, state: D::Bits) -> i32 {
        self.domain.rank(goal, state).saturating_add(self.shift(goal).into())
    }

    /// The priority of a declared goal or of the order.
    pub fn any_priority(&self, goal: usize, state: D::Bits) -> i32 {
        if goal == order_number(self.domain) { self.order.priority() } else { self.priority(goal, state) }
    }

    /// The priority less the penalty: what goals compete by.
    pub fn score(&self, goal: usize, state: D::Bits) -> i32 {
        self.any_priority(goal, state).saturating_sub(self.penalty(goal).into())
    }

    /// The score that a goal has to pass to displace the current one.
    #[inline]
    pub fn bar(&self, score: impl Fn(usize) -> i32) -> Option<i32> {
        self.current().map(|goal| score(goal).saturating_add(self.margin.into()))
    }

    /// The failed goals that are due for another search.
    #[inline]
    pub fn to_retry(&self) -> D::GoalBits {
        self.doubted.and(self.failures.goals).without(self.backoff.held())
    }

    /// Whether a review might end or displace the goal, now that the facts in `changed` are as in
    /// `state`. A build for size saves the flash, and always reviews.
    #[inline(always)]
    pub fn may_change(&self, changed: D::Bits, state: D::Bits, has_optional: bool) -> bool {
        if cfg!(optimize_for_size) {
            return true;
        }
        let is_watched = !changed.and(self.domain.watched()).is_zero();
        match has_optional {
            true if self.has_order() || self.is_order_withdrawn => true,
            true if self.on_request || self.cost_weight > 0 => is_watched,
            _ if !is_watched => false,
            _ => self.current().is_some_and(|goal| self.domain.wants(goal, state)) || self.has_challenger(state),
        }
    }

    /// Whether there is a [`plain_challenger`](Self::plain_challenger). Priorities are read only if a goal is open.
    #[inline(always)]
    fn has_challenger(&self, state: D::Bits) -> bool {
        let priority = |goal| self.priority(goal, state);
        let mut bar = None;
        (0..self.domain.goals().len()).any(|goal| {
            self.is_open(goal, state) && Some(priority(goal)) > *bar.get_or_insert_with(|| self.bar(priority))
        })
    }

    /// Whether a declared goal is wanted, may have a plan, and is not the current one.
    #[inline(always)]
    fn is_open(&self, goal: usize, state: D::Bits) -> bool {
        self.domain.when(goal, state)
            && !self.is_satisfied(goal, state)
            && self.current() != Some(goal)
            && !self.failures.goals.contains(goal)
    }

    /// Whether nothing is left to do for a declared goal. One that holds has yet to be met if its `then` would end its `when`, or undo
    /// its `wants`, at once or by using up a surplus. What `then` does to a sensed fact does not count, since the world may well put that back.
    #[inline(always)]
    pub fn is_satisfied(&self, goal: usize, mut state: D::Bits) -> bool {
        let domain = self.domain;
        if domain.is_one_off(goal) && domain.when(goal, state) {
            return false;
        }
        for _ in 0..MOST_REPEATS {
            if !domain.wants(goal, state) {
                return false;
            }
            let after = domain.then(goal, state).splice(domain.sensed(), state);
            if after.same(state)
                || domain.goal_masks(goal).is_none_or(|masks| after.xor(state).and(masks.wanted).is_zero())
            {
                break;
            }
            state = after;
        }
        true
    }

    /// The [`challenger`](Self::challenger) of an agent without an order, to which costs do not matter.
    #[inline(always)]
    pub fn plain_challenger(&self, state: D::Bits) -> Option<usize> {
        self.challenger(state, |goal| self.priority(goal, state))
    }

    #[inline(always)]
    pub fn is_searching_for(&self, goal: usize) -> bool {
        !D::LEAN_AGENTS && self.searching.contains(goal)
    }

    /// What a goal with this score competes by for a search. One that is pending yields only to a score
    /// above any that it has had, so that priorities that seesaw cannot keep it from ending.
    #[inline(always)]
    pub fn contention(&self, goal: usize, score: i32) -> i32 {
        if self.is_searching_for(goal) { score.max(self.urgency) } else { score }
    }

    /// The declared goal of highest score among those that may displace the current one.
    #[inline(always)]
    pub fn challenger(&self, state: D::Bits, score: impl Fn(usize) -> i32) -> Option<usize> {
        let bar = self.bar(&score);
        let mut best = None;
        for goal in 0..self.domain.goals().len() {
            if !self.is_open(goal, state) {
                continue;
            }
            let score = score(goal);
            if bar.is_some_and(|bar| score <= bar) {
                continue;
            }
            let score = self.contention(goal, score);
            if best.is_none_or(|(_, highest)| score > highest || score == highest && self.is_searching_for(goal)) {
                best = Some((goal, score));
            }
        }
        best.map(|(goal, _)| goal)
    }
}
