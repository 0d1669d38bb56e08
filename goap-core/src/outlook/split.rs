//! Splitting a query by its recipes: a depth-first branch and bound over the [choices](super::choices) at the start.
//!
//! Each plan falls in one case. A case whose bound is over the ceiling needs no search, and any other is searched
//! without the actions that it bans. There the bounds are near the truth and the demand is small, which they are
//! not while every way to make everything is open at once.

use super::choices::{Allowance, Cases};
use super::set::for_each;
use super::workspace::Source;
use super::{Outlook, Situation, Travel};

pub const DEEPEST_SPLIT: usize = 64;

/// For a case that can be split further, and for one that must otherwise be searched.
const BEFORE_SPLITTING: Allowance = Allowance { most_cases: 0, most_branchings: 16 };
const BEFORE_SEARCHING: Allowance = Allowance { most_cases: 256, most_branchings: 1024 };

#[derive(Clone, Copy)]
pub struct Decision {
    action: u16,
    /// Whether plans run it once more, or no more.
    is_taken: bool,
    /// Whether the other way has been tried.
    is_last: bool,
}

impl Decision {
    pub const BLANK: Self = Self { action: 0, is_taken: false, is_last: false };
}

/// How far the split has got.
#[derive(Clone, Copy)]
pub struct Split {
    /// How many of [`Parts::decisions`](super::workspace::Parts) make the present case.
    depth: u8,
    is_finished: bool,
    /// The obstacles that were known when it began. A new one changes the relaxed problem, so it begins again.
    obstacles: u8,
}

impl Split {
    pub const FRESH: Self = Self { depth: 0, is_finished: false, obstacles: 0 };
}

pub enum Case {
    /// It was ruled out, or split further.
    Passed,
    /// It is to be searched, and then [closed](Outlook::close_case).
    Open,
    /// There are no more.
    None,
}

/// What is made of one case.
struct Verdict {
    is_too_dear: bool,
    /// The action to split it by, and whether a cheapest plan is likely to take it.
    choice: Option<(u32, bool)>,
    /// Those that would have taken as long.
    expansions: u32,
}

impl Outlook<'_> {
    /// Whether some resource has a source that cannot run out, and another beside it.
    pub fn has_alternatives(&self) -> bool {
        self.parts.summary.has_alternatives
    }

    fn decisions(&self) -> &[Decision] {
        self.parts.decisions.get(..self.parts.summary.split.depth.into()).unwrap_or_default()
    }

    /// Looks at the next case, and says for how many expansions that should count.
    pub fn next_case(&mut self, start: Situation<'_>, ceiling: u32, travel: Travel<'_>) -> (Case, u32) {
        self.parts.tours.lengthen();
        let obstacles = self.parts.summary.obstacles;
        if self.parts.summary.split.obstacles != obstacles {
            self.parts.summary.split = Split { obstacles, ..Split::FRESH };
        }
        if self.parts.summary.split.is_finished {
            return (Case::None, 0);
        }
        let (decisions, depth) = (*self.parts.decisions, self.decisions().len());
        let made = decisions.iter().take(depth).map(|decision| (u32::from(decision.action), decision.is_taken));
        let verdict = self.judge(start, made, ceiling, depth < DEEPEST_SPLIT, travel);
        let case = match (verdict.is_too_dear, verdict.choice, self.parts.decisions.get_mut(depth)) {
            (true, ..) => {
                self.close_case();
                Case::Passed
            }
            (false, Some((action, is_taken)), Some(next)) => {
                *next = Decision { action: action as u16, is_taken, is_last: false };
                self.parts.summary.split.depth = depth as u8 + 1;
                Case::Passed
            }
            _ => Case::Open,
        };
        (case, verdict.expansions.saturating_add(1))
    }

    /// Bounds the case in which each action of `decisions` is taken once more, or no more. If it `may_split`,
    /// and has a choice that is worth that, it looks no further.
    fn judge(
        &mut self,
        situation: Situation<'_>,
        decisions: impl Iterator<Item = (u32, bool)> + Clone,
        ceiling: u32,
        may_split: bool,
        travel: Travel<'_>,
    ) -> Verdict {
        let mut cases = Cases::new(situation, 0, ceiling, travel);
        let too_dear = u64::from(ceiling) + 1;
        situation.owed.into_iter().for_each(|owed| self.take(&mut cases, owed));
        for (action, is_taken) in decisions.clone() {
            if is_taken { self.take(&mut cases, action) } else { self.ban(action, true) }
        }
        (cases.least, cases.is_thorough, cases.wants_split) = (too_dear, true, true);
        let mut expansions = self.look_into_goals(&mut cases, BEFORE_SPLITTING);
        let choice = cases.split.filter(|_| may_split && !cases.taken.is_full());
        if cases.least < too_dear && choice.is_none() {
            (cases.least, cases.goal, cases.wants_split) = (too_dear, 0, false);
            expansions = expansions.saturating_add(self.look_into_goals(&mut cases, BEFORE_SEARCHING));
        }
        (0..cases.taken.len()).for_each(|_| self.take_back(&mut cases));
        decisions.for_each(|(action, _)| self.ban(action, false));
        Verdict { is_too_dear: cases.least == too_dear, choice, expansions }
    }

    /// One that is neither taken nor banned, of a resource that the latest needs fell short of until others were taken.
    pub(super) fn undecided_source(&self, state: &[u64]) -> Option<u32> {
        for_each!(resource in self.parts.wanted => {
            let stock = self.stock(resource);
            let (tally, level) = (stock.tally, stock.gauge.level(state));
            if tally.pass == self.parts.summary.pass && tally.spare > 0 && tally.drawn.max(tally.peak.into()) > level.into() {
                let is_undecided = |source: &&Source| {
                    let usage = self.usage(source.action);
                    usage.taken == 0 && !usage.is_banned && self.runs_left(source.action, source.scarce, state) > 0
                };
                if let Some(source) = self.sources(stock.sources).iter().find(is_undecided) {
                    return Some(source.action);
                }
            }
        });
        None
    }

    /// Readies it for a survey of the present case, or of the whole query. Returns the actions to leave out.
    pub fn narrow_to_case(&mut self, is_in_case: bool, owed: Option<u32>) -> impl Iterator<Item = u32> {
        self.parts.summary.is_in_case = is_in_case;
        let outlook = &*self;
        let actions = outlook.decisions().iter().map(|decision| decision.action.into());
        actions.filter(move |&action| outlook.most_runs_in_case(action, owed) == 0)
    }

    /// How often the plans that the search is after can run `action`.
    pub(super) fn most_runs_in_case(&self, action: u32, owed: Option<u32>) -> u32 {
        let made = if self.parts.summary.is_in_case { self.decisions() } else { &[] };
        let about_it = made.iter().filter(|decision| u32::from(decision.action) == action);
        // It is taken some number of times, and then perhaps no more.
        (u32::from(owed == Some(action))..u32::MAX)
            .zip(about_it)
            .find(|(_, decision)| !decision.is_taken)
            .map_or(u32::MAX, |(runs, _)| runs)
    }

    /// Goes on to the next case.
    pub fn close_case(&mut self) {
        let latest = self.decisions().iter().rposition(|decision| !decision.is_last);
        let split = &mut self.parts.summary.split;
        match latest.and_then(|position| Some((position, self.parts.decisions.get_mut(position)?))) {
            Some((position, decision)) => {
                (decision.is_taken, decision.is_last, split.depth) = (!decision.is_taken, true, position as u8 + 1)
            }
            None => split.is_finished = true,
        }
    }
}
