//! Splitting a query by its recipes: a depth-first branch and bound over the [choices](super::choices) at the start.
//!
//! Each plan falls in one case. A case whose bound is over the ceiling needs no search, and any other is searched
//! without the operators that it bans. There the bounds are near the truth and the demand is small, which they are
//! not while every way to make everything is open at once.

use super::choices::{Allowance, Cases, Depth, Verdict};
use crate::memory::records;
use crate::task::Task;

/// Few queries have more choices than this, and each level doubles the cases.
const DEEPEST_SPLIT: usize = 64;

/// For a case that can be split further, and for one that must otherwise be searched, which takes far longer than any bound.
const BEFORE_SPLITTING: Allowance = Allowance { cases: 0, branchings: 16, work: 0 };
const BEFORE_SEARCHING: Allowance = Allowance { cases: 256, branchings: 1024, work: 32_768 };

records! {
    struct Decision {
        operator: u16,
        /// Whether plans run it once more, or no more.
        is_taken: bool,
        /// Whether the other way has been tried.
        is_last: bool,
    }

    /// How far the split has got.
    pub struct Split {
        decisions: [Decision; DEEPEST_SPLIT],
        /// How many of them make the present case.
        depth: u8,
        is_finished: bool,
    }
}

pub enum Case {
    /// It was ruled out, or split further.
    Passed,
    /// It is to be searched, and then [closed](Split::close_case).
    Open,
    /// There are no more.
    None,
}

impl Split {
    pub fn restart(&mut self) {
        (self.depth, self.is_finished) = (0, false);
    }

    fn decisions(&self) -> &[Decision] {
        self.decisions.get(..self.depth.into()).unwrap_or_default()
    }

    /// Looks at the next case. `cases` are those of the start, and know that no plan over their `known` is of interest.
    pub(super) fn next_case(&mut self, cases: Cases<'_, '_, '_, '_, '_>) -> Case {
        if self.is_finished {
            return Case::None;
        }
        let too_dear = cases.known.saturating_add(1);
        let verdict = self.judge(cases, too_dear);
        match (verdict.least == too_dear, verdict.split, self.decisions.get_mut(usize::from(self.depth))) {
            (true, ..) => self.close_case(),
            (false, Some((operator, is_taken)), Some(next)) => {
                *next = Decision { operator: operator as u16, is_taken, is_last: false };
                self.depth = self.depth.wrapping_add(1);
            }
            _ => return Case::Open,
        }
        Case::Passed
    }

    /// Bounds the present case. If that can be split, and has a choice that is worth it, it looks no further.
    fn judge(&self, mut cases: Cases<'_, '_, '_, '_, '_>, too_dear: u64) -> Verdict {
        cases.take_owed();
        for decision in self.decisions() {
            match decision.is_taken {
                true => cases.take(decision.operator.into()),
                false => cases.needs.claims[decision.operator.into()].is_banned = true,
            }
        }
        (cases.verdict, cases.depth) = (Verdict::under(too_dear), Depth::Splitting);
        cases.look_into_goals(BEFORE_SPLITTING);
        let may_split = usize::from(self.depth) < DEEPEST_SPLIT && !cases.taken.is_full();
        let split = cases.verdict.split.filter(|_| may_split);
        if cases.verdict.least < too_dear && split.is_none() {
            (cases.verdict, cases.depth) = (Verdict::under(too_dear), Depth::Thorough);
            cases.look_into_goals(BEFORE_SEARCHING);
        }
        self.decisions().iter().for_each(|decision| cases.needs.claims[decision.operator.into()].is_banned = false);
        Verdict { split, ..cases.close() }
    }

    /// How often the plans of the present case can run `operator`.
    pub(super) fn most_runs(&self, task: &Task<'_>, operator: u32) -> u32 {
        let about_it = self.decisions().iter().filter(|decision| u32::from(decision.operator) == operator);
        // It is taken some number of times, and then perhaps no more.
        let mut counted = (u32::from(task.operators[operator].is_owed)..u32::MAX).zip(about_it);
        counted.find(|(_, decision)| !decision.is_taken).map_or(u32::MAX, |(runs, _)| runs)
    }

    /// Goes on to the next case.
    pub fn close_case(&mut self) {
        let latest = self.decisions().iter().rposition(|decision| !decision.is_last);
        match latest.and_then(|position| Some((position, self.decisions.get_mut(position)?))) {
            Some((position, decision)) => {
                (decision.is_taken, decision.is_last, self.depth) = (!decision.is_taken, true, position as u8 + 1)
            }
            None => self.is_finished = true,
        }
    }
}
