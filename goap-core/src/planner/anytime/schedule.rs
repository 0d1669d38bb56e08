//! The order of a search's stages when it has an effort, and how many expansions each gets.
//!
//! The schedule does not depend on the effort, which only says where to stop. So more effort never
//! gives a dearer plan. Each round is twice as long as the one before.

use super::dive::Style;
use super::draft::Draft;
use crate::dice::Dice;

/// Most queries take A* no more than this, and then have a cheapest plan before anything else is tried.
const OPENING: u32 = 24;

/// A search for a cheapest plan tries the cases once it has made this many expansions without them.
pub const PATIENCE: u32 = 4096;

const FIRST_ROUND: u32 = 96;
const LAST_DOUBLING: u8 = 24;

/// Until there is a plan, a dive goes on for so many rounds' worth of expansions before it starts again.
const FIRST_PLAN_PATIENCE: u32 = 4;

/// The bounds are trusted while the best plan costs at most so many eighths of the lower bound.
const TRUSTED_GAP: u64 = 13;

/// In sixteenths, and not included.
const MOST_THRIFT: u32 = 10;

/// In eighths.
const FIRST_EXTRA_WEIGHT: u8 = 5;
const MOST_EXTRA_WEIGHT: u8 = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// The search wants a cheapest plan, and nothing less.
    Exact,
    /// A* itself, for the many queries that take it only a moment.
    Opening,
    /// A greedy search for a plan, or for another way to end the best one.
    Dive,
    /// Dropping needless steps from what a dive has found.
    Trim,
    /// Reordering the best plan.
    Shuffle,
    /// A* on each set of recipes that could give a cheaper plan than the best.
    Cases,
    /// A* with the bound counted more than once, for a plan that is cheaper than the best.
    Weighted,
    /// A* itself, which raises the lower bound.
    Proof,
}

/// All that a search with an effort keeps between frames, beside the steps of its drafts.
pub struct Schedule {
    pub stage: Stage,
    /// The expansions after which the best plan is the answer.
    pub effort: u32,
    pub best: Option<Draft>,
    pub current: Draft,
    pub lower_bound: u32,
    /// The expansions at which this stage began and is to end, and at which this round's dives end.
    pub began: u32,
    pub ends: u32,
    dives_end: u32,
    /// The step that [`Stage::Trim`] has got to.
    pub cursor: u32,
    pub dice: Dice,
    pub style: Style,
    pub extra_weight: u8,
    round: u8,
    pub has_travel: bool,
    pub has_alternatives: bool,
    /// Whether the query has no effort, and only comes here for the sake of [`Stage::Cases`].
    pub is_for_proof: bool,
    /// Whether that stage is searching a case, and whether it has had to give up.
    pub is_in_case: bool,
    pub are_cases_spent: bool,
    /// Whether this round's dives and its proof have run out of nodes.
    pub is_dive_spent: bool,
    pub is_proof_spent: bool,
}

impl Schedule {
    pub const EXACT: Self = Self {
        stage: Stage::Exact,
        effort: 0,
        best: None,
        current: Draft::EMPTY,
        lower_bound: 0,
        began: 0,
        ends: 0,
        dives_end: 0,
        cursor: 0,
        dice: Dice::new(0),
        style: Style { whim: 0, is_bold: false, thrift: 0 },
        extra_weight: 0,
        round: 0,
        has_travel: false,
        has_alternatives: false,
        is_for_proof: false,
        is_in_case: false,
        are_cases_spent: false,
        is_dive_spent: false,
        is_proof_spent: false,
    };

    pub fn new(effort: u32, now: u32) -> Self {
        let ends = now.saturating_add(OPENING);
        Self { stage: Stage::Opening, effort, began: now, ends, extra_weight: FIRST_EXTRA_WEIGHT, ..Self::EXACT }
    }

    fn quota(&self) -> u32 {
        FIRST_ROUND << self.round.min(LAST_DOUBLING)
    }

    /// Whether the bounds are near enough to the best plan's cost for A* to be the better use of time.
    fn trusts_bounds(&self) -> bool {
        self.best.is_some_and(|best| u64::from(self.lower_bound) * TRUSTED_GAP >= u64::from(best.cost) * 8)
    }

    /// Goes on to the next stage. False if the nodes have run out for all that could still help.
    pub fn advance(&mut self, now: u32) -> bool {
        let next = if self.is_for_proof { self.next_for_proof(now) } else { self.next_for_effort(now) };
        let Some((stage, expansions)) = next else { return false };
        if stage == Stage::Dive {
            self.style = self.next_style();
        }
        self.enter(stage, now, expansions);
        true
    }

    /// One good plan, and then the cases and plain A* in turns, since either may be far quicker than the other.
    fn next_for_proof(&mut self, now: u32) -> Option<(Stage, u32)> {
        let turn = PATIENCE << self.round.min(LAST_DOUBLING / 2);
        Some(match self.stage {
            Stage::Exact | Stage::Opening => self.begin_round(now),
            _ if self.best.is_none() || self.is_proof_spent && self.are_cases_spent => return None,
            Stage::Trim => (Stage::Shuffle, self.quota().min(self.worthwhile_shuffles())),
            Stage::Cases if !self.is_proof_spent => {
                self.round = self.round.saturating_add(1);
                (Stage::Proof, turn.saturating_mul(2))
            }
            _ if self.are_cases_spent => (Stage::Proof, u32::MAX),
            _ => (Stage::Cases, if self.is_proof_spent { u32::MAX } else { turn.saturating_mul(2) }),
        })
    }

    fn next_for_effort(&mut self, now: u32) -> Option<(Stage, u32)> {
        let quota = self.quota();
        let bounded = if self.trusts_bounds() { quota } else { quota / 16 };
        Some(match self.stage {
            Stage::Exact | Stage::Opening => self.begin_round(now),
            Stage::Dive | Stage::Trim if self.has_time_to_dive(now) => {
                (Stage::Dive, self.dives_end.saturating_sub(now))
            }
            Stage::Dive | Stage::Trim if self.best.is_none() && self.is_dive_spent => (Stage::Proof, u32::MAX),
            // A dive that has stalled starts again with another whim. Where the dives' plans are too long, A* gets a turn.
            Stage::Dive if self.current == Draft::EMPTY && self.best.is_none() => self.next_round(now),
            Stage::Dive | Stage::Trim if self.best.is_none() => (Stage::Proof, quota),
            Stage::Dive | Stage::Trim if self.has_travel => {
                (Stage::Shuffle, (quota / 2).min(self.worthwhile_shuffles()))
            }
            Stage::Shuffle if self.has_alternatives && !self.are_cases_spent && !self.trusts_bounds() => {
                (Stage::Cases, quota / 2)
            }
            Stage::Dive | Stage::Trim | Stage::Shuffle | Stage::Cases => (Stage::Weighted, bounded),
            Stage::Weighted => (Stage::Proof, bounded / 2),
            Stage::Proof if self.is_proof_spent => return None,
            Stage::Proof => self.next_round(now),
        })
    }

    pub fn enter(&mut self, stage: Stage, now: u32, expansions: u32) {
        (self.stage, self.began, self.ends, self.cursor) = (stage, now, now.saturating_add(expansions), 0);
    }

    fn next_round(&mut self, now: u32) -> (Stage, u32) {
        self.round = self.round.saturating_add(1);
        self.begin_round(now)
    }

    fn begin_round(&mut self, now: u32) -> (Stage, u32) {
        (self.dives_end, self.is_dive_spent) = (now.saturating_add(self.quota()), false);
        (Stage::Dive, self.quota().saturating_mul(if self.best.is_some() { 1 } else { FIRST_PLAN_PATIENCE }))
    }

    /// Where the bounds are good, or the order of the steps matters most, dives get an eighth of their time.
    fn has_time_to_dive(&self, now: u32) -> bool {
        let is_second_best = self.best.is_some() && (self.has_travel || self.trusts_bounds());
        let spared = if is_second_best { self.quota() - self.quota() / 8 } else { 0 };
        !self.is_dive_spent && now.saturating_add(spared) < self.dives_end
    }

    /// A short plan has few orders to try.
    fn worthwhile_shuffles(&self) -> u32 {
        self.best.map_or(0, |best| best.length.saturating_pow(3) / 256).max(1)
    }

    fn next_style(&mut self) -> Style {
        match (self.stage, self.best) {
            (Stage::Exact | Stage::Opening, _) => Style { whim: 0, is_bold: true, thrift: 0 },
            (_, None) => Style { whim: 1 + self.dice.roll(1 << 16), is_bold: self.dice.roll(2) == 0, thrift: 0 },
            _ => Style {
                whim: 1 + self.dice.roll(1 << 16),
                is_bold: self.dice.roll(4) == 0,
                thrift: self.dice.roll(MOST_THRIFT) as u8,
            },
        }
    }

    /// A weight that has found a plan is lowered, and one that has not is raised.
    pub fn reweigh(&mut self, has_found: bool) {
        self.extra_weight = match has_found {
            true => (self.extra_weight / 2).max(1),
            false => self.extra_weight.saturating_add(self.extra_weight / 2 + 1).min(MOST_EXTRA_WEIGHT),
        };
    }
}
