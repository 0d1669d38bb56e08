//! Grows one table's pattern, a digit at a time.
//!
//! The table's plans are tried on sample states. The digits that trip them up are the candidates,
//! and the one that raises the estimates most for its size stays.

use super::cases::Part;
use super::encode::distance_bytes;
use super::projection::{Projection, UNREACHABLE};
use super::samples::Sample;
use super::space::Space;
use super::work::Work;
use std::cmp::Reverse;

const MOST_RESTARTS: usize = 4;

/// The samples whose plans are tried. The rest only judge the result.
const TRIALS: usize = 64;

/// A dead end that goes unseen costs a whole search, so seeing it is worth this many mean estimates.
const DEAD_END_WORTH: u128 = 4;

/// Raising the greatest estimate counts this many times as much as raising only the table's own sum.
const GREATEST_WORTH: u128 = 64;

pub struct Grower<'a> {
    pub space: &'a Space,
    pub samples: &'a [Sample],
    /// Per rule.
    pub costs: &'a [u64],
    /// Per sample: what the table's distance will be added to, and the best estimate so far.
    pub in_sum: &'a [u64],
    pub greatest: &'a [u64],
    /// The bytes that the table may take.
    pub room: usize,
}

pub struct Offer {
    pub table: Projection,
    /// Of the best estimates, with this table.
    pub merit: u128,
    /// Of its sum alone, which may grow for a while before it overtakes the others.
    sum_merit: u128,
}

impl Grower<'_> {
    /// Growth favours small digits, and may leave no room for a large one that matters more. So it
    /// is tried again from each large digit that the table still trips over.
    pub fn best(&self, work: &mut Work) -> Option<Offer> {
        let before = work.left();
        let mut best = self.grow(Vec::new(), work)?;
        let effort = before - work.left();
        let (mut seed, mut tried) = (Vec::new(), Vec::new());
        while work.left() > effort / 2 && tried.len() < MOST_RESTARTS {
            let is_worth_a_try = |digit: usize| self.space.digits[digit].radix() > 2 && !tried.contains(&digit);
            let flaws = self.flaws(&best.table, work).into_iter().filter(|&(digit, _)| is_worth_a_try(digit));
            let Some((digit, _)) = flaws.max_by_key(|&(_, count)| count) else { break };
            tried.push(digit);
            let wider = [&seed[..], &[digit]].concat();
            if let Some(other) = self.grow(wider.clone(), work).filter(|other| other.merit > best.merit) {
                (best, seed) = (other, wider);
            }
        }
        Some(best)
    }

    fn grow(&self, seed: Vec<usize>, work: &mut Work) -> Option<Offer> {
        let mut current = self.offer(seed, work)?;
        // Some digits pay only together, so growth goes on past the last offer that gained.
        let mut last_gain: Option<Offer> = None;
        let mut misses = vec![0; self.space.digits.len()];
        while let Some(next) = self.widen(&current, &mut misses, work) {
            let previous = std::mem::replace(&mut current, next);
            last_gain = Some(last_gain.unwrap_or(previous)).filter(|kept| kept.merit >= current.merit);
        }
        Some(last_gain.unwrap_or(current))
    }

    /// The best offer with one more digit, of those that there is work to try.
    fn widen(&self, current: &Offer, misses: &mut [u32], work: &mut Work) -> Option<Offer> {
        let mut candidates = self.flaws(&current.table, work);
        candidates.sort_by_key(|&(digit, count)| {
            Reverse((((count as u128) << 10) / self.bits(digit)) >> misses[digit].min(4))
        });
        let doublings_left = (self.room / current.table.distances.len()).max(2).ilog2();
        let reserve = work.left() - work.left() / 2 / u64::from(doublings_left);
        let mut best: Option<(u128, Offer)> = None;
        for (digit, _) in candidates {
            let Some(offer) = self.offer([&current.table.pattern[..], &[digit]].concat(), work) else { continue };
            let gain = offer.merit.saturating_sub(current.merit) * GREATEST_WORTH
                + offer.sum_merit.saturating_sub(current.sum_merit);
            misses[digit] = if gain == 0 { misses[digit] + 1 } else { 0 };
            let gain = (gain << 10) / self.bits(digit);
            if best.as_ref().is_none_or(|best| gain > best.0) {
                best = Some((gain, offer));
            }
            if work.left() < reserve {
                break;
            }
        }
        best.map(|(_, offer)| offer)
    }

    /// `None` if the table does not fit, or the work runs out.
    fn offer(&self, pattern: Vec<usize>, work: &mut Work) -> Option<Offer> {
        (self.space.size(pattern.iter().copied()) <= self.room).then_some(())?;
        let table = Projection::solve(self.space, pattern, self.costs, work)?;
        (distance_bytes(self.space, &table) <= self.room).then_some(())?;
        work.spend(self.samples.len() * (20 + table.pattern.len()));
        let sums: Vec<_> = self
            .samples
            .iter()
            .zip(self.in_sum)
            .map(|(sample, rest)| rest.saturating_add(table.distance(sample)))
            .collect();
        let greatest: Vec<_> = sums.iter().zip(self.greatest).map(|(new, old)| *new.max(old)).collect();
        Some(Offer { table, merit: merit(&greatest), sum_merit: merit(&sums) })
    }

    /// The digits outside `table` that its plans get wrong, with the number of samples where they do.
    fn flaws(&self, table: &Projection, work: &mut Work) -> Vec<(usize, usize)> {
        let space = self.space;
        let mut counts = vec![0; space.digits.len()];
        for (number, sample) in self.samples.iter().enumerate().take(TRIALS) {
            if table.distance(sample) == UNREACHABLE || self.in_sum[number] == UNREACHABLE {
                continue;
            }
            let steps =
                std::iter::successors(table.first_step(table.entry(sample)), |&(_, next)| table.first_step(next));
            let goal = space.goals.get(number % space.goals.len().max(1));
            let parts = steps.map(|(rule, _)| &space.rules[rule].parts).chain(goal).flatten();
            let (mut state, mut tripped, mut effort) = (sample.clone(), Vec::new(), 20);
            for part in parts.inspect(|_| effort += 10).filter(|part| !table.sees(part.variable)) {
                let digit = part.variable;
                state[digit] = part.after(state[digit]).unwrap_or_else(|| {
                    tripped.push(digit);
                    any_outcome(part)
                });
            }
            tripped.sort_unstable();
            tripped.dedup();
            tripped.into_iter().for_each(|digit| counts[digit] += 1);
            work.spend(effort);
        }
        space
            .forbidden
            .iter()
            .flatten()
            .filter(|part| !table.sees(part.variable))
            .for_each(|part| counts[part.variable] += 1);
        counts.into_iter().enumerate().filter(|&(_, count)| count > 0).collect()
    }

    /// Eight times the bits that `digit` adds to an index.
    fn bits(&self, digit: usize) -> u128 {
        (self.space.digits[digit].radix() as u128).pow(8).ilog2().into()
    }
}

fn any_outcome(part: &Part) -> usize {
    part.moves.first().map_or(0, |any| any.first.wrapping_add_signed(any.shift))
}

/// The mean of the estimates in 256ths, with dead ends at [`DEAD_END_WORTH`].
pub fn merit(estimates: &[u64]) -> u128 {
    let (mut sum, mut finite, all) = (0, 0, estimates.len() as u128);
    for &estimate in estimates {
        if estimate != UNREACHABLE {
            sum += estimate as u128;
            finite += 1;
        }
    }
    // Adding `all` makes a dead end count even where the other estimates are zero.
    (sum * 256 + all) * (finite + DEAD_END_WORTH * (all - finite)) / (finite * all).max(1)
}
