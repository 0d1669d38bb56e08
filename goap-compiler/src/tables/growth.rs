//! Grows one table's pattern, a variable at a time.
//!
//! The table's plans are tried on sample states. The variables that trip them up are the candidates,
//! and the one that raises the estimates most for its size stays.
//!
//! The candidates are those of Rovner, Sievers and Helmert, "Counterexample-Guided Abstraction
//! Refinement for Pattern Selection in Optimal Classical Planning" (ICAPS 2019). The choice among
//! them is hill climbing, after Haslum, Botea, Helmert, Bonet and Koenig, "Domain-Independent
//! Construction of Pattern Database Heuristics for Cost-Optimal Planning" (AAAI 2007).

use super::cases::Part;
use super::encode::distance_bytes;
use super::pattern_database::{PatternDatabase, UNREACHABLE};
use super::samples::Sample;
use super::task::Task;
use crate::work::Work;
use std::cmp::Reverse;

const MOST_RESTARTS: usize = 4;

/// The samples whose plans are tried. The rest only judge the result.
const TRIALS: usize = 64;

/// A dead end that goes unseen costs a whole search, so seeing it is worth this many mean estimates.
const DEAD_END_WORTH: u128 = 4;

/// Raising the greatest estimate counts this many times as much as raising only the table's own sum.
const GREATEST_WORTH: u128 = 64;

/// A variable's promise is halved for each time in a row that it gained nothing, up to this many.
const MOST_HALVINGS: u32 = 4;

pub struct Grower<'a> {
    pub task: &'a Task,
    pub samples: &'a [Sample],
    /// Per operator.
    pub costs: &'a [u64],
    /// Per sample: what the table's distance will be added to, and the best estimate so far.
    pub in_sum: &'a [u64],
    pub greatest: &'a [u64],
    /// The bytes that the table may take.
    pub room: usize,
}

pub struct Offer {
    pub table: PatternDatabase,
    /// Of the best estimates, with this table.
    pub merit: u128,
    /// Of its sum alone, which may grow for a while before it overtakes the others.
    sum_merit: u128,
}

impl Offer {
    fn gain_over(&self, other: &Self) -> u128 {
        self.merit.saturating_sub(other.merit) * GREATEST_WORTH + self.sum_merit.saturating_sub(other.sum_merit)
    }
}

impl Grower<'_> {
    /// Growth favours small variables, and may leave no room for a large one that matters more. So it
    /// is tried again from each large variable that the table still trips over.
    pub fn best(&self, work: &mut Work) -> Option<Offer> {
        let before = work.left();
        let mut best = self.grow(Vec::new(), work)?;
        let effort = before - work.left();
        let (mut seed, mut tried) = (Vec::new(), Vec::new());
        while work.left() > effort / 2 && tried.len() < MOST_RESTARTS {
            let is_worth_a_try =
                |variable: usize| self.task.variables[variable].radix() > 2 && !tried.contains(&variable);
            let flaws = self.flaws(&best.table, work).into_iter().filter(|&(variable, _)| is_worth_a_try(variable));
            let Some((variable, _)) = flaws.max_by_key(|&(_, count)| count) else { break };
            tried.push(variable);
            let wider = [&seed[..], &[variable]].concat();
            if let Some(other) = self.grow(wider.clone(), work).filter(|other| other.merit > best.merit) {
                (best, seed) = (other, wider);
            }
        }
        Some(best)
    }

    fn grow(&self, seed: Vec<usize>, work: &mut Work) -> Option<Offer> {
        let mut current = self.offer(seed, work)?;
        // Some variables pay only together, so growth goes on past the last offer that gained.
        let mut last_gain: Option<Offer> = None;
        let mut misses = vec![0; self.task.variables.len()];
        while let Some(next) = self.widen(&current, &mut misses, work) {
            let previous = std::mem::replace(&mut current, next);
            let best_before = last_gain.unwrap_or(previous);
            let has_gained = current.merit > best_before.merit;
            last_gain = if has_gained { None } else { Some(best_before) };
        }
        Some(last_gain.unwrap_or(current))
    }

    /// The best offer with one more variable, of those that there is work to try.
    fn widen(&self, current: &Offer, misses: &mut [u32], work: &mut Work) -> Option<Offer> {
        let mut candidates = self.flaws(&current.table, work);
        let promise = |variable: usize, flaws: usize| {
            self.per_bit(flaws as u128, variable) >> misses[variable].min(MOST_HALVINGS)
        };
        candidates.sort_by_key(|&(variable, flaws)| Reverse(promise(variable, flaws)));
        // Each doubling of the table that there is still room for gets its part of half the work.
        let doublings_left = (self.room / current.table.distances.len()).max(2).ilog2();
        let reserve = work.left() - work.left() / 2 / u64::from(doublings_left);
        let mut best: Option<(u128, Offer)> = None;
        for (variable, _) in candidates {
            let pattern = [&current.table.pattern[..], &[variable]].concat();
            let Some(offer) = self.offer(pattern, work) else { continue };
            let gain = offer.gain_over(current);
            misses[variable] = if gain == 0 { misses[variable] + 1 } else { 0 };
            let worth = self.per_bit(gain, variable);
            if best.as_ref().is_none_or(|(best_worth, _)| worth > *best_worth) {
                best = Some((worth, offer));
            }
            if work.left() < reserve {
                break;
            }
        }
        best.map(|(_, offer)| offer)
    }

    /// `None` if the table does not fit, or the work runs out.
    fn offer(&self, pattern: Vec<usize>, work: &mut Work) -> Option<Offer> {
        if self.task.size(pattern.iter().copied()) > self.room {
            return None;
        }
        let table = PatternDatabase::solve(self.task, pattern, self.costs, work)?;
        if distance_bytes(self.task, &table) > self.room {
            return None;
        }
        work.charge(self.samples.len() * (20 + table.pattern.len()));
        let sums: Vec<_> = self
            .samples
            .iter()
            .zip(self.in_sum)
            .map(|(sample, rest)| rest.saturating_add(table.distance(sample)))
            .collect();
        let greatest: Vec<_> = sums.iter().zip(self.greatest).map(|(new, old)| *new.max(old)).collect();
        Some(Offer { table, merit: merit(&greatest), sum_merit: merit(&sums) })
    }

    /// The variables outside `table` that its plans get wrong, with the number of samples where they do.
    fn flaws(&self, table: &PatternDatabase, work: &mut Work) -> Vec<(usize, usize)> {
        let mut counts = vec![0; self.task.variables.len()];
        for (number, sample) in self.samples.iter().enumerate().take(TRIALS) {
            let is_dead_end = table.distance(sample) == UNREACHABLE || self.in_sum[number] == UNREACHABLE;
            if !is_dead_end {
                self.try_plan(table, number, work).into_iter().for_each(|variable| counts[variable] += 1);
            }
        }
        let unseen_in_never = self.task.forbidden.iter().flatten().filter(|part| !table.sees(part.variable));
        unseen_in_never.for_each(|part| counts[part.variable] += 1);
        counts.into_iter().enumerate().filter(|&(_, count)| count > 0).collect()
    }

    /// Runs the table's plan for one sample in the whole task, and gives the variables that trip it up.
    fn try_plan(&self, table: &PatternDatabase, number: usize, work: &mut Work) -> Vec<usize> {
        let mut state = self.samples[number].clone();
        let first_step = table.first_step(table.entry(&state));
        let steps = std::iter::successors(first_step, |&(_, next)| table.first_step(next));
        let goal = self.task.goals.get(number % self.task.goals.len().max(1));
        let mut tripped = Vec::new();
        let mut effort = 20;
        for part in steps.map(|(operator, _)| &self.task.operators[operator].parts).chain(goal).flatten() {
            effort += 10;
            if table.sees(part.variable) {
                continue;
            }
            let after = part.after(state[part.variable]);
            if after.is_none() {
                tripped.push(part.variable);
            }
            state[part.variable] = after.unwrap_or_else(|| any_outcome(part));
        }
        work.charge(effort);
        tripped.sort_unstable();
        tripped.dedup();
        tripped
    }

    /// `amount` for each bit that `variable` adds to an index, in fixed point.
    fn per_bit(&self, amount: u128, variable: usize) -> u128 {
        let eighths_of_bits = (self.task.variables[variable].radix() as u128).pow(8).ilog2();
        (amount << 10) / u128::from(eighths_of_bits)
    }
}

fn any_outcome(part: &Part) -> usize {
    part.moves.first().map_or(0, |any| any.first.wrapping_add_signed(any.shift))
}

/// The mean of the estimates in 256ths, with dead ends at [`DEAD_END_WORTH`].
pub fn merit(estimates: &[u64]) -> u128 {
    let all = estimates.len() as u128;
    let (mut sum, mut finite) = (0, 0);
    for &estimate in estimates {
        if estimate != UNREACHABLE {
            sum += estimate as u128;
            finite += 1;
        }
    }
    // Adding `all` makes a dead end count even where the other estimates are zero.
    let scaled_sum = sum * 256 + all;
    let worth_in_means = finite + DEAD_END_WORTH * (all - finite);
    scaled_sum * worth_in_means / (finite * all).max(1)
}
