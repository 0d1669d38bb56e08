//! When a failed search is worth repeating.

use super::Agent;
use super::errand::Answer;
use super::goals::order_number;
use crate::__private::{Bits, DEAD_END};
use crate::journeys::Journeys;
use crate::{Domain, PlanError};

impl<D: Domain, T> Agent<D, T> {
    /// Starts or ends the pauses after a search for `aim`. Only one that `may_be_long` can call for a back-off.
    #[inline(never)]
    pub(super) fn note_answer(&mut self, aim: D::GoalBits, answer: Answer, may_be_long: bool) {
        let goals = &mut self.goals;
        let error = match answer {
            Answer::Pending | Answer::AskAgain => return,
            Answer::Failed(error) => Some(error),
            Answer::Found { .. } | Answer::NoFurther => None,
        };
        let mut is_open = goals.was_vetoed;
        if may_be_long {
            let first = aim.ones().next().unwrap_or(0);
            if matches!(error, Some(PlanError::OutOfNodes | PlanError::LimitReached)) {
                let may_get_further = goals.allowance.limit == 0 && !goals.backoff.is_longest();
                is_open |=
                    error == Some(PlanError::LimitReached) && may_get_further || goals.restarts.are_too_many(first);
                goals.backoff.begin(aim);
                self.is_timing = true;
            } else {
                goals.backoff.goals = goals.backoff.goals.without(aim);
            }
            goals.restarts.note_answered(first);
        }
        match error {
            _ if D::LEAN_AGENTS => {}
            Some(_) => {
                let is_repeat = !goals.failures.errors.goals().and(aim).is_zero();
                goals.lull.begin(aim, is_repeat, is_open);
                self.is_timing = true;
            }
            None => goals.failures.errors.clear(aim),
        }
    }

    /// Doubts those of the `failed` goals that may have a plan, now that the facts are no longer as in `before`.
    #[inline]
    pub(super) fn doubt_failures(&mut self, failed: D::GoalBits, before: D::Bits) {
        let changed = self.bits().xor(before);
        let turned = turned(self.goals.domain, before, self.bits());
        let (idle, nears_an_hour) =
            Journeys::of(self.goals.domain).map_or((Bits::ZERO, false), |each| each.idle_drift(before, self.bits()));
        if nears_an_hour {
            self.goals.lull.hurry();
        }
        let drifted = changed.and(self.goals.domain.amounts()).without(idle);
        for goal in failed.without(self.goals.doubted).ones() {
            // The compiler has not seen the order's conditions.
            let (quiet, mut sudden) = (changed.and(self.goals.domain.quiet()), turned);
            if goal == order_number(self.goals.domain) && !quiet.is_zero() {
                sudden = sudden.or(quiet.and(self.wanted(goal)));
            }
            if self.matters(goal, sudden) || !drifted.is_zero() && self.heed_drift(goal, drifted, before) {
                self.goals.doubted.set(goal, true);
                self.review_due = true;
            }
        }
    }

    /// Whether `goal` is due for a search now that some amounts have `drifted`. It may be put off until the lull ends instead.
    fn heed_drift(&mut self, goal: usize, drifted: D::Bits, before: D::Bits) -> bool {
        if is_hopeless(self.goals.domain, goal, self.bits()) {
            return false;
        }
        if is_hopeless(self.goals.domain, goal, before) {
            return true;
        }
        if self.goals.lull.waiting.contains(goal) || !self.matters(goal, drifted) {
            return false;
        }
        let is_due = self.goals.lull.left == 0;
        self.goals.lull.waiting.set(goal, !is_due);
        is_due
    }

    /// It takes long to find what matters to an order, so that is left until a fact has changed.
    #[inline(always)]
    fn matters(&self, goal: usize, facts: D::Bits) -> bool {
        !facts.is_zero() && !self.relevant(goal).facts.and(facts).is_zero()
    }

    #[inline]
    pub(super) fn doubt(&mut self, goals: D::GoalBits) {
        self.goals.doubted = self.goals.doubted.or(goals);
        self.review_due |= !goals.is_zero();
    }

    /// The resting action for which a goal without a plan may be waiting. Of several, it is the first to wake.
    pub(super) fn awaited(&self, goal: usize) -> Option<usize> {
        self.rests.first_to_wake(self.relevant(goal).actions.and(self.allowed.members))
    }
}

/// Whether the compiler's tables show that no actions at all lead from `state` to a declared goal.
#[inline]
pub(super) fn is_hopeless<D: Domain>(domain: D, goal: usize, state: D::Bits) -> bool {
    goal < domain.goals().len() && domain.estimate(goal, state) == DEAD_END
}

/// The booleans and enums that matter and have changed, and the numbers that have passed a threshold.
#[inline]
fn turned<D: Domain>(domain: D, before: D::Bits, after: D::Bits) -> D::Bits {
    let changed = before.xor(after);
    let mut turned = changed.without(domain.quiet());
    for (test, facts) in domain.tested().enumerate() {
        if !facts.and(changed).is_zero() && domain.passes(test, before) != domain.passes(test, after) {
            turned = turned.or(facts);
        }
    }
    turned
}
