//! The driver of a search with an effort: a plan soon, and then better ones and a rising lower bound.
//!
//! It goes round its stages, and each round is twice as long as the one before. None of that depends on the effort,
//! which only says where to stop. So more effort never gives a dearer plan.

use super::bench::Bench;
use super::cases::CaseSearch;
use super::climb::WITH_PICKS;
use super::dive::Style;
use super::pass::{Pass, Quarry, Stop};
use super::prover::{Answer, Prover, Verdict};
use super::shuffle::Shuffle;
use super::stages::Stages;
use crate::SearchRoute;
use crate::dice::Dice;
use crate::mechanism::Mechanism;
use crate::memory::{Blank, records};
use crate::outlook::Pricing;
use crate::sketch::Taste;

/// Most queries take A* no more than this, and then have a cheapest plan before anything else is tried.
const OPENING: u32 = 24;

/// The same where [dives are in the dark](are_dives_in_the_dark).
const LONG_OPENING: u32 = 128;

/// A task with more links than this gets a shorter opening, and none in a thrifty search. Its bounds are dear, and seldom near
/// enough to prove a plan.
const FEW_LINKS: u32 = 512;

/// A thrifty search goes on from its first plans toward a proof only in a task of so few links, where that takes little time.
const FEWEST_LINKS: u32 = 64;

/// The expansions that a stage gets in the first round. With them an effort of 200 sees every stage once.
const FIRST_QUOTA: u32 = 96;
const LAST_DOUBLING: u8 = 24;

/// Until there is a plan, a dive goes on for so many quotas before it starts again with another whim.
const FIRST_PLAN_PATIENCE: u32 = 4;

/// The bounds are trusted while the best plan costs at most so many eighths of the lower bound. A* is then the better use of
/// time than dives, and otherwise gets only one part in so many.
const TRUSTED_GAP: u64 = 13;
const UNTRUSTED_SHARE: u32 = 16;

/// Where the bounds are good, or the order of the steps matters most, dives get one part in so many.
const SECOND_BEST_SHARE: u32 = 8;

/// In sixteenths of a path's cost, and not included. A dive that counts more is little quicker than A*.
const MOST_THRIFT: u32 = 10;

/// A later dive is like the last one that found a cheaper plan, but each trait changes once in so many.
const ODDS_OF_CHANGE: u32 = 4;

/// In eighths. The weight is lowered after it has found a plan, and raised after it has not.
const FIRST_EXTRA_WEIGHT: u8 = 5;
const MOST_EXTRA_WEIGHT: u8 = 32;

/// A plan of `n` runs has about `n³` orders within one move, and an expansion tries so many of them.
const ORDERS_PER_EXPANSION: u32 = 64;

/// What a shuffle has gained is trimmed and kept this often, since the effort may end before the stage does.
const SHUFFLES_PER_PROPOSAL: u32 = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// A*, for the many queries that take it only a moment.
    Opening,
    /// Choosing the ways to get things, and then a dive with the best of those.
    Climb,
    Bulk,
    /// A greedy search for a plan, or for another way to end the best one.
    Dive,
    Shuffle,
    Cases,
    /// A* with the bound counted more than once, for a plan that is cheaper than the best.
    Weighted,
    /// A* itself, which raises the lower bound.
    Proof,
}

impl Blank for Stage {
    const BLANK: Self = Self::Opening;
}

/// How a driver ends.
pub enum Outcome {
    Proved(Answer),
    /// The effort is spent, or the nodes have run out for all that could still help. The best plan stands, if there is one.
    Unproved,
}

records! {
    pub struct BestSoFar {
        stage: Stage,
        /// The expansions after which the best plan is the answer.
        effort: u32,
        /// The expansions at which this stage began and is to end, and at which this round's dives end.
        began: u32,
        ends: u32,
        dives_end: u32,
        round: u8,
        extra_weight: u8,
        dice: Dice,
        /// Whether this round's dives have run out of nodes with no plan, and whether A* has.
        are_dives_spent: bool,
        is_proof_spent: bool,
        has_dived: bool,
        favourite: Style,
        /// The cost of the best plan when this stage began.
        cost_before: Option<u32>,
    }
}

impl BestSoFar {
    /// `opening` says whether A* has yet to have its first try.
    pub fn new(bench: &Bench<'_, '_>, effort: u32, opening: bool) -> Self {
        let (now, usual) = (bench.now(), OPENING * FEW_LINKS / bench.task.links().max(FEW_LINKS));
        let length = if are_dives_in_the_dark(bench) { LONG_OPENING } else { usual };
        let ends = now.saturating_add(if opening { length } else { 0 });
        Self { effort, began: now, ends, extra_weight: FIRST_EXTRA_WEIGHT, ..Self::BLANK }
    }

    pub fn step(&mut self, bench: &mut Bench<'_, '_>, stages: &mut Stages<'_>) -> Option<Outcome> {
        if bench.is_proved() {
            return Some(Outcome::Proved(Ok(())));
        }
        if bench.best.score.exists && (bench.now() >= self.effort || bench.request.wants_only_state) {
            return Some(Outcome::Unproved);
        }
        if bench.candidate.score.exists {
            stages.trim.step(bench);
            return None;
        }
        // Prices can show that there is no plan, but a thrifty search mostly has one before it would need them.
        let may_be_hopeless = !bench.best.score.exists && (!bench.request.is_thrifty || bench.now() >= FIRST_QUOTA);
        let needs_bounds = may_be_hopeless || matches!(self.stage, Stage::Cases | Stage::Weighted | Stage::Proof);
        match if needs_bounds { bench.price_if_due() } else { Pricing::NothingNew } {
            Pricing::NothingNew => {}
            Pricing::NoPlan => return Some(Outcome::Proved(Err(crate::PlanError::NoPlan))),
            Pricing::HigherBounds => bench.bound_start(),
        }
        // The task may have grown since the opening began.
        let is_over = bench.now() >= self.ends || self.stage == Stage::Opening && forgoes_opening(bench);
        if is_over { self.next_stage(bench, stages) } else { self.work(bench, stages) }
    }

    fn work(&mut self, bench: &mut Bench<'_, '_>, stages: &mut Stages<'_>) -> Option<Outcome> {
        let is_over = match self.stage {
            Stage::Opening | Stage::Proof => match stages.prover.step(bench)? {
                Verdict::Proved(answer) => return Some(Outcome::Proved(answer)),
                Verdict::Above(_) | Verdict::Full(_) => {
                    self.is_proof_spent |= self.stage == Stage::Proof;
                    true
                }
            },
            Stage::Climb => !stages.climb.step(bench) || self.round == 0 && stages.climb.is_at_a_peak(),
            Stage::Bulk | Stage::Dive => self.dive(bench, stages),
            Stage::Shuffle => {
                self.shuffle(bench, stages);
                false
            }
            Stage::Cases => {
                stages.cases.step(bench);
                !stages.cases.can_help(bench)
            }
            Stage::Weighted => self.weigh(bench, &mut stages.prover.pass),
        };
        if is_over {
            self.ends = bench.now();
        }
        None
    }

    /// Returns whether the dive is over.
    fn dive(&mut self, bench: &mut Bench<'_, '_>, stages: &mut Stages<'_>) -> bool {
        let is_bulk = stages.dive.style().taste.uses_picks;
        match stages.dive.step(bench) {
            None => return false,
            Some(Stop::Remade) => return is_bulk,
            Some(Stop::Found(last)) => bench.propose(last, if is_bulk { SearchRoute::Bulk } else { SearchRoute::Dive }),
            Some(Stop::Exhausted | Stop::Full(_)) => {
                self.are_dives_spent |= !bench.best.score.exists && !is_bulk;
                // A dive that got nowhere counts too, so that the dives cannot go round for ever.
                bench.meter.count(&mut bench.cx, u32::MAX);
            }
        }
        true
    }

    fn shuffle(&mut self, bench: &mut Bench<'_, '_>, stages: &mut Stages<'_>) {
        // The slack begins at about the cost of a run, and falls to nothing.
        let (before, run_cost) = (bench.now(), bench.best.score.cost / bench.best.runs.count().max(1));
        let (left, all) = (self.ends.saturating_sub(before).saturating_sub(1), self.ends.saturating_sub(self.began));
        stages.shuffle.step(
            bench,
            &mut self.dice,
            (u64::from(run_cost) * u64::from(left) / u64::from(all.max(1))) as u32,
        );
        if bench.now() >= self.ends || bench.now() / SHUFFLES_PER_PROPOSAL > before / SHUFFLES_PER_PROPOSAL {
            stages.shuffle.propose(bench);
        }
    }

    /// Returns whether the pass is over.
    fn weigh(&mut self, bench: &mut Bench<'_, '_>, pass: &mut Pass) -> bool {
        match pass.step(bench) {
            None | Some(Stop::Remade) => return false,
            Some(Stop::Found(last)) => {
                bench.propose(last, SearchRoute::Weighted);
                self.extra_weight = (pass.extra_weight / 2).max(1);
            }
            Some(Stop::Exhausted) => bench.raise_lower_bound(u32::MAX),
            Some(Stop::Full(_)) => {}
        }
        true
    }

    fn quota(&self) -> u32 {
        FIRST_QUOTA << self.round.min(LAST_DOUBLING)
    }

    fn next_stage(&mut self, bench: &mut Bench<'_, '_>, stages: &mut Stages<'_>) -> Option<Outcome> {
        let has_picks = self.leave(bench, stages);
        let Some((stage, expansions)) = self.choose(bench, stages, has_picks) else { return Some(Outcome::Unproved) };
        let is_past_first_plans = !matches!(stage, Stage::Climb | Stage::Bulk | Stage::Shuffle) || self.round > 0;
        let is_good = bench.best.score.exists && !bench.task.has_many_doors();
        if bench.request.is_thrifty && is_past_first_plans && is_good && !trusts_bounds(bench) {
            return Some(Outcome::Unproved);
        }
        (self.stage, self.began, self.ends) = (stage, bench.now(), bench.now().saturating_add(expansions));
        self.cost_before = bench.best.cost();
        // A dive's plan has yet to be trimmed.
        let dive_ceiling = bench.best.cost().map_or(u32::MAX, |best| best.saturating_add(best / 2));
        match stage {
            Stage::Opening | Stage::Climb | Stage::Cases => {}
            Stage::Bulk => stages.dive.begin(Style { taste: WITH_PICKS, ..Style::PLAIN }, dive_ceiling),
            Stage::Dive => stages.dive.begin(self.next_style(bench), dive_ceiling),
            Stage::Shuffle => stages.shuffle.begin(bench),
            Stage::Weighted => {
                stages.prover.pass = Pass::new(Quarry::Cheapest, bench.ceiling());
                stages.prover.pass.extra_weight = self.extra_weight;
                self.extra_weight = self.extra_weight.saturating_add(self.extra_weight / 2 + 1).min(MOST_EXTRA_WEIGHT);
            }
            Stage::Proof => *stages.prover = Prover::under(bench.ceiling()),
        }
        None
    }

    /// Ends the present stage. Returns whether it has left picks that are worth a dive.
    fn leave(&mut self, bench: &mut Bench<'_, '_>, stages: &mut Stages<'_>) -> bool {
        match self.stage {
            Stage::Opening if self.began == self.ends || forgoes_opening(bench) => bench.bound_start(),
            Stage::Opening | Stage::Proof => stages.prover.leave(bench),
            Stage::Climb => return stages.climb.leave(bench),
            Stage::Bulk => stages.climb.note_real_cost(bench.best.cost()),
            Stage::Cases => CaseSearch::leave(bench),
            Stage::Dive if bench.best.cost() != self.cost_before => self.favourite = stages.dive.style(),
            Stage::Dive | Stage::Shuffle | Stage::Weighted => {}
        }
        false
    }

    /// The next stage, and its expansions.
    fn choose(&mut self, bench: &Bench<'_, '_>, stages: &Stages<'_>, has_picks: bool) -> Option<(Stage, u32)> {
        let (now, uses) = (bench.now(), |mechanism| bench.cx.mechanisms.has(mechanism));
        let (has_plan, trusts_bounds) = (bench.best.score.exists, trusts_bounds(bench));
        let can_shuffle =
            has_plan && !bench.best.score.is_cut && bench.outlook.tours.has_travel() && uses(Mechanism::Shuffling);
        let dive_share = if trusts_bounds || can_shuffle { SECOND_BEST_SHARE } else { 1 };
        let mut stage = match self.stage {
            Stage::Opening if !has_plan => Stage::Dive,
            Stage::Dive if !has_plan && self.are_dives_spent => Stage::Proof,
            Stage::Dive if self.dives_end == 0 => Stage::Climb,
            Stage::Dive if now < self.dives_end => Stage::Dive,
            ended => self.follow(ended, bench, dive_share)?,
        };
        loop {
            let quota = self.quota();
            let bounded = if trusts_bounds { quota } else { quota / UNTRUSTED_SHARE };
            let expansions = match stage {
                Stage::Climb if bench.has_recipes() && uses(Mechanism::Climbing) => quota / 2,
                Stage::Bulk if has_picks => quota / 4,
                Stage::Dive if has_plan && bench.request.is_thrifty && can_shuffle && !trusts_bounds => 0,
                Stage::Dive if has_plan => self.dives_end.saturating_sub(now),
                Stage::Dive => quota.saturating_mul(FIRST_PLAN_PATIENCE),
                Stage::Shuffle if can_shuffle => {
                    let orders = bench.best.runs.count().saturating_pow(3) / ORDERS_PER_EXPANSION;
                    (quota / 2).min(orders.saturating_add(Shuffle::expansions_for_aids(bench))).max(1)
                }
                Stage::Cases if stages.cases.can_help(bench) && can_shuffle && !trusts_bounds => quota / 2,
                Stage::Weighted if has_plan && uses(Mechanism::Weighting) => bounded,
                Stage::Proof if !has_plan && self.are_dives_spent => u32::MAX,
                Stage::Proof if !has_plan && !self.is_proof_spent && are_dives_in_the_dark(bench) => {
                    quota.saturating_mul(FIRST_PLAN_PATIENCE)
                }
                Stage::Proof if !has_plan && bench.notes.has_met_long_plan => quota,
                Stage::Proof if has_plan && !self.is_proof_spent => bounded / 2,
                _ => 0,
            };
            if expansions > 0 {
                return Some((stage, expansions));
            }
            stage = self.follow(stage, bench, dive_share)?;
        }
    }

    /// The stage that follows `stage` in a round, or `None` if no later round could help.
    fn follow(&mut self, stage: Stage, bench: &Bench<'_, '_>, dive_share: u32) -> Option<Stage> {
        Some(match stage {
            Stage::Opening => Stage::Climb,
            Stage::Climb => Stage::Bulk,
            Stage::Bulk => {
                self.dives_end = bench.now().saturating_add(self.quota() / dive_share).max(1);
                Stage::Dive
            }
            Stage::Dive => Stage::Shuffle,
            Stage::Shuffle => Stage::Cases,
            Stage::Cases => Stage::Weighted,
            Stage::Weighted => Stage::Proof,
            Stage::Proof if self.is_proof_spent && self.are_dives_hopeless(bench) => return None,
            Stage::Proof => {
                (self.round, self.are_dives_spent) = (self.round.saturating_add(1), false);
                Stage::Climb
            }
        })
    }

    fn are_dives_hopeless(&self, bench: &Bench<'_, '_>) -> bool {
        let has_had_its_turn = self.are_dives_spent || bench.notes.has_met_long_plan;
        !bench.best.score.exists && has_had_its_turn || self.round >= LAST_DOUBLING
    }

    fn next_style(&mut self, bench: &Bench<'_, '_>) -> Style {
        if !core::mem::replace(&mut self.has_dived, true) {
            return Style::PLAIN;
        }
        let dice = &mut self.dice;
        let taste = Taste { whim: 1 + dice.roll(u16::MAX.into()), uses_picks: false };
        if !bench.best.score.exists {
            return Style { taste, is_bold: dice.roll(2) == 0, pursues: dice.roll(2) == 0, ..Style::BLANK };
        }
        // One in five sets off from the start.
        let runs = bench.best.runs.count();
        let kept_runs = dice.roll(runs.saturating_add(runs / 4)).saturating_sub(runs / 4);
        let mut changes = || dice.roll(ODDS_OF_CHANGE) == 0;
        let (is_bold, pursues) = (self.favourite.is_bold ^ changes(), self.favourite.pursues ^ changes());
        Style { taste, is_bold, pursues, thrift: dice.roll(MOST_THRIFT) as u8, kept_runs }
    }
}

/// A sketch knows nothing of what journeys use up. So in a small task A* is as likely to find a first plan, and gets as long.
fn are_dives_in_the_dark(bench: &Bench<'_, '_>) -> bool {
    bench.task.summary.has_journeys && bench.task.links() <= FEW_LINKS
}

fn forgoes_opening(bench: &Bench<'_, '_>) -> bool {
    bench.request.is_thrifty && bench.task.links() > FEW_LINKS
}

fn trusts_bounds(bench: &Bench<'_, '_>) -> bool {
    (!bench.request.is_thrifty || bench.task.links() <= FEWEST_LINKS)
        && bench.best.cost().is_some_and(|best| u64::from(bench.notes.lower_bound) * TRUSTED_GAP >= u64::from(best) * 8)
}
