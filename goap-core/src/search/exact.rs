//! The driver of a search for a cheapest plan.
//!
//! Nearly every query ends in its first pass of A*. One that stalls among many recipes, or runs out of nodes, finds some
//! plan, since no dearer path is then worth a node. It goes on with the cases and with A* in turns, since either may be
//! far quicker than the other, and last with ceilings that rise from the lower bound.

use super::bench::Bench;
use super::best_so_far::{BestSoFar, Outcome};
use super::cases::CaseSearch;
use super::prover::{Prover, Verdict};
use super::stages::Stages;
use crate::PlanError;
use crate::memory::{Blank, records};
use crate::outlook::Pricing;

/// A* has stalled after so many expansions, since few queries that it answers take more. The first turn of the cases is twice that.
const PATIENCE: u32 = 4096;

/// What it spends on a good plan, and the most that it spends on any.
const SEEKING_EFFORT: u32 = 500;
const MOST_SEEKING: u32 = 4096;

/// The cases use few nodes however many they are, so they are given up after so many expansions.
const MOST_FOR_CASES: u32 = 1 << 17;

/// About as many nodes as a hard search adds with each expansion. An agent takes a good plan where a search would have filled its nodes.
const NODES_PER_EXPANSION: u32 = 8;

/// Once the nodes have run out, the ceiling on cost is raised this many times before giving up.
pub const MOST_RETRIES: u8 = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    First,
    Seeking,
    Cases,
    Proof,
    /// Most nodes were dearer than the plan and never expanded, so under a lower ceiling the rest may fit.
    Capped,
}

impl Blank for Phase {
    const BLANK: Self = Self::First;
}

records! {
    pub struct Exact {
        phase: Phase,
        seeker: BestSoFar,
        /// The expansions at which this phase ends, and after which the cases get no more turns.
        ends: u32,
        cases_end: u32,
        turn: u32,
        /// Where A* has run out of nodes, the total at which it did.
        full_at: Option<u32>,
        retries: u8,
    }
}

impl Exact {
    pub fn step(&mut self, bench: &mut Bench<'_, '_>, stages: &mut Stages<'_>) -> Option<Outcome> {
        if bench.is_proved() {
            return Some(Outcome::Proved(Ok(())));
        }
        if self.phase == Phase::Seeking {
            return self.seek(bench, stages);
        }
        if bench.candidate.score.exists {
            stages.trim.step(bench);
            return None;
        }
        match bench.price_if_due() {
            Pricing::NothingNew => {}
            Pricing::NoPlan => return Some(Outcome::Proved(Err(PlanError::NoPlan))),
            Pricing::HigherBounds => stages.prover.pass.restart(),
        }
        match self.phase {
            Phase::First if bench.now() >= PATIENCE && can_split(bench) => self.begin_seeking(bench, stages),
            Phase::Cases if bench.now() < self.ends && stages.cases.can_help(bench) => stages.cases.step(bench),
            Phase::Cases => return self.next_turn(bench, stages),
            Phase::Proof if bench.now() >= self.ends => return self.next_turn(bench, stages),
            _ => return self.prove(bench, stages),
        }
        None
    }

    fn prove(&mut self, bench: &mut Bench<'_, '_>, stages: &mut Stages<'_>) -> Option<Outcome> {
        match (stages.prover.step(bench)?, self.phase) {
            (Verdict::Proved(answer), _) => Some(Outcome::Proved(answer)),
            (Verdict::Above(least), _) => self.retry(bench, stages, least),
            (Verdict::Full(_), Phase::Capped) => Some(Outcome::Unproved),
            (Verdict::Full(_), Phase::First) if bench.could_use_tables() && !*bench.specialiser.enforces_all => {
                bench.use_tables();
                *stages.prover = Prover::under(u32::MAX);
                None
            }
            (Verdict::Full(total), phase) => {
                self.full_at = Some(total);
                if phase != Phase::First {
                    return self.next_turn(bench, stages);
                }
                self.begin_seeking(bench, stages);
                None
            }
        }
    }

    fn begin_seeking(&mut self, bench: &mut Bench<'_, '_>, stages: &mut Stages<'_>) {
        let now = bench.now();
        let for_cases =
            if bench.request.is_lenient { bench.nodes.capacity() / NODES_PER_EXPANSION } else { MOST_FOR_CASES };
        if self.full_at.is_none() {
            stages.prover.leave(bench);
        }
        *stages.prover = Prover::under(u32::MAX);
        (self.phase, self.ends, self.cases_end) =
            (Phase::Seeking, now.saturating_add(MOST_SEEKING), now.saturating_add(for_cases));
        (self.seeker, self.turn) = (BestSoFar::new(bench, now.saturating_add(SEEKING_EFFORT), false), PATIENCE);
    }

    fn seek(&mut self, bench: &mut Bench<'_, '_>, stages: &mut Stages<'_>) -> Option<Outcome> {
        match if bench.now() < self.ends { self.seeker.step(bench, stages)? } else { Outcome::Unproved } {
            Outcome::Proved(answer) => Some(Outcome::Proved(answer)),
            Outcome::Unproved => {
                // A plan with its first pass behind it has yet to be tried as a ceiling.
                self.full_at = self.full_at.filter(|_| !bench.best.score.exists);
                self.next_turn(bench, stages)
            }
        }
    }

    fn next_turn(&mut self, bench: &mut Bench<'_, '_>, stages: &mut Stages<'_>) -> Option<Outcome> {
        let now = bench.now();
        CaseSearch::leave(bench);
        let has_cases = stages.cases.can_help(bench) && now < self.cases_end;
        if bench.request.is_lenient && bench.best.score.exists && !has_cases {
            return Some(Outcome::Unproved);
        }
        if has_cases && (self.phase != Phase::Cases || self.full_at.is_some()) {
            self.turn = self.turn.saturating_mul(2);
            (self.phase, self.ends) = (Phase::Cases, now.saturating_add(self.turn).min(self.cases_end));
        } else if let Some(total) = self.full_at {
            return self.retry(bench, stages, total);
        } else {
            (self.phase, self.ends) = (Phase::Proof, if has_cases { now.saturating_add(self.turn) } else { u32::MAX });
            *stages.prover = Prover::under(bench.ceiling());
        }
        None
    }

    fn retry(&mut self, bench: &Bench<'_, '_>, stages: &mut Stages<'_>, ceiling: u32) -> Option<Outcome> {
        (self.phase, self.retries) = (Phase::Capped, self.retries.saturating_add(1));
        *stages.prover = Prover::under(ceiling.min(bench.ceiling()));
        (self.retries > MOST_RETRIES).then_some(Outcome::Unproved)
    }
}

fn can_split(bench: &Bench<'_, '_>) -> bool {
    bench.outlook.tours.has_travel() && bench.outlook.live.findings.has_alternatives && !bench.request.wants_only_state
}
