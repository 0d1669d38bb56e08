//! The needs' work plus the tour of their places, sharpened by cases.
//!
//! Work and travel are separate costs, so their bounds add. Where a resource has several sources the
//! needs count only what those have in common. But a plan either takes a given source or does not,
//! and in each case more is known, so the lesser of the two cases' bounds is a bound too. The same
//! goes for whether it takes that source once more.

use super::live::Scope;
use super::needs::{Needs, Proof};
use super::precedence::find_visits;
use crate::memory::Blank;
use crate::task::{Goal, fitted, position};
use crate::travel::{Ground, Itineraries, Tours};
use arrayvec::ArrayVec;

/// The most sources that one case takes for granted, and the most decisions that make it. They bound the stack.
const MOST_TAKEN: usize = 32;
const DEEPEST_CASE: u8 = 48;

/// The work of listing a case's visits.
const WORK_PER_VISIT: u32 = 8;

/// How far one goal's bound is followed up.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub cases: u32,
    pub branchings: u32,
    /// No case is taken up once the expansion has had this much work.
    pub work: u32,
}

/// Which choices are followed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// Those that can raise the bound at once.
    Open,
    /// The finest too, as is worth it where few are left.
    Thorough,
    /// It even looks for one where none could raise the bound, to split the query by.
    Splitting,
}

/// The branch and bound over the cases of one state.
pub struct Cases<'c, 'n, 'g, 't, 'x> {
    pub scope: Scope<'c>,
    pub needs: &'c mut Needs<'n>,
    pub tours: &'c mut Tours<'n>,
    pub ground: Ground<'g, 't, 'x>,
    pub state: &'c [u64],
    /// A bound on the work from elsewhere.
    pub least_work: u32,
    /// A bound that is known already, so that a case at or under it ends the inquiry.
    pub known: u64,
    pub depth: Depth,
    pub taken: ArrayVec<u32, MOST_TAKEN>,
    pub left: Allowance,
    pub verdict: Verdict,
}

#[derive(Clone, Copy)]
pub struct Verdict {
    /// The least bound of the cases that are closed.
    pub least: u64,
    /// Whether a greater allowance could raise it.
    pub has_choices: bool,
    /// The choice to split by in the case that has that bound, and whether a cheapest plan is likely to take it.
    pub split: Option<(u32, bool)>,
    /// The work and the places of the last goal, before any choice.
    pub plain: (u64, u64),
}

impl Verdict {
    /// With only the cases under `least` of any interest.
    pub const fn under(least: u64) -> Self {
        Self { least, has_choices: false, split: None, plain: (0, 0) }
    }
}

impl Cases<'_, '_, '_, '_, '_> {
    /// Lowers the verdict to the bound of each goal.
    #[inline]
    pub fn look_into_goals(&mut self, allowance: Allowance) {
        for goal in self.scope.task.goals.all() {
            self.left = allowance;
            self.look_into(goal, 0, 0);
        }
    }

    /// Lowers the verdict to the bound of the present case, which is at least `inherited`.
    fn look_into(&mut self, goal: &Goal, inherited: u64, decisions: u8) {
        if inherited >= self.verdict.least || self.verdict.least <= self.known {
            self.verdict.least = self.verdict.least.min(inherited);
            return;
        }
        let Some(proof) = self.needs.find(self.scope, goal, self.state, &self.taken, self.ground.cx) else { return };
        if decisions == 0 {
            self.verdict.plain = (proof.work, proof.places);
        }
        let journey = self.tours.through(proof.places, position::origin(self.state), &mut self.ground);
        let work = proof.work.clamp(self.least_work.into(), u32::MAX.into());
        let bound = inherited.max(work.saturating_add(journey.into()));
        let split = self.split_of(&proof);
        let choice = if self.depth == Depth::Open { proof.open_choice } else { split.or(proof.repeat_choice) };
        let is_ordered = proof.places.count_ones() > 1 && self.tours.is_worked_out(proof.places, &self.ground);
        self.verdict.has_choices |= choice.is_some() || is_ordered;
        let has_room = self.left.cases >= 2
            && self.ground.cx.work < self.left.work
            && decisions < DEEPEST_CASE
            && !self.taken.is_full();
        let Some(operator) = choice.filter(|_| has_room && bound < self.verdict.least) else {
            let may_rise = is_ordered && bound < self.verdict.least && self.left.branchings > 0;
            let bound = if may_rise { bound.max(self.in_order(goal, proof.places, work, bound)) } else { bound };
            if bound < self.verdict.least {
                self.verdict.least = bound;
                self.verdict.split = split.map(|operator| (operator, Some(operator) == proof.open_choice));
            }
            return;
        };
        self.left.cases -= 2;
        self.take(operator);
        self.look_into(goal, bound, decisions.wrapping_add(1));
        self.take_back();
        self.needs.claims[operator].is_banned = true;
        self.look_into(goal, bound, decisions.wrapping_add(1));
        self.needs.claims[operator].is_banned = false;
    }

    #[inline]
    fn split_of(&self, proof: &Proof) -> Option<u32> {
        let split = proof.circular_choice.or(proof.open_choice).or(proof.spare_choice);
        split.or_else(|| {
            (self.depth == Depth::Splitting).then(|| self.needs.undecided_source(self.scope, self.state))?
        })
    }

    /// `work` and the least travel of the present case, as far as that lifts `bound` toward the other cases'.
    fn in_order(&mut self, goal: &Goal, places: u64, work: u64, bound: u64) -> u64 {
        let travel_in = |total: u64| fitted(total.saturating_sub(work));
        let visits = find_visits(self.scope, self.needs, goal, self.state, &self.taken);
        self.ground.cx.spend((visits.len() as u32).wrapping_mul(WORK_PER_VISIT));
        let mut walks = Itineraries {
            visits: &visits,
            tours: self.tours,
            ground: &mut self.ground,
            least: travel_in(self.verdict.least),
            enough: travel_in(self.known.max(bound)),
            branchings_left: self.left.branchings,
        };
        walks.search(places, position::origin(self.state), travel_in(bound));
        self.left.branchings = walks.branchings_left;
        work.saturating_add(walks.least.into())
    }

    /// Takes the operator that the plan owes, if it has just one. False if no plan can.
    #[inline]
    pub fn take_owed(&mut self) -> bool {
        let Some(owed) = self.scope.task.owed(self.state) else { return true };
        let mut live = owed.numbers().filter(|&operator| self.scope.live.operators.contains(operator));
        let first = live.next();
        first.filter(|_| live.next().is_none()).into_iter().for_each(|only| self.take(only));
        first.is_some()
    }

    pub fn take(&mut self, operator: u32) {
        if self.taken.try_push(operator).is_ok() {
            let claim = &mut self.needs.claims[operator];
            claim.taken = claim.taken.wrapping_add(1);
        }
    }

    fn take_back(&mut self) {
        if let Some(operator) = self.taken.pop() {
            let claim = &mut self.needs.claims[operator];
            claim.taken = claim.taken.wrapping_sub(1);
        }
    }

    /// Leaves no operator taken.
    #[inline]
    pub fn close(mut self) -> Verdict {
        (0..self.taken.len()).for_each(|_| self.take_back());
        self.verdict
    }
}

impl Blank for Allowance {
    const BLANK: Self = Self { cases: 0, branchings: 0, work: 0 };
}
