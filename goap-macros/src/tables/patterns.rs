//! Chooses the digits of a goal's tables by what they add to the estimate.
//!
//! A pattern grows a digit at a time. Its table's plans are tried on sample states, the digits that
//! trip them up are the candidates, and the one that raises the estimates most for its size stays.
//! A further table either shares the actions' costs with the earlier ones, so that they add up, or
//! starts afresh, and then the greater estimate counts.

use super::cases::Part;
use super::encode::distance_bytes;
use super::projection::{Projection, UNREACHABLE};
use super::samples::{self, Sample};
use super::space::Space;
use super::work::Work;

/// Tables whose distances add up.
struct Sum {
    tables: Vec<Projection>,
    /// What they have left of each rule's cost.
    costs: Vec<u64>,
    /// Per sample.
    estimates: Vec<u64>,
}

struct Chooser<'a> {
    space: &'a Space,
    samples: Vec<Sample>,
    /// Per sample, the greatest of the sums.
    estimates: Vec<u64>,
}

/// Sums of tables that take at most `bytes` together.
pub fn choose(space: &Space, mut bytes: usize, work: &mut Work) -> Vec<Vec<Projection>> {
    let samples = work.lend(work.left() / 8, |work| samples::draw(space, work));
    let blank = || Sum {
        tables: Vec::new(),
        costs: space.rules.iter().map(|rule| rule.cost).collect(),
        estimates: vec![0; samples.len()],
    };
    let mut sums = vec![blank()];
    let mut chooser = Chooser { space, samples: samples.clone(), estimates: vec![0; samples.len()] };
    let most_tables = 6;
    for round in 0..most_tables {
        let room = if round + 1 == most_tables { bytes } else { bytes * 50 / 100 };
        let share = work.left() * 50 / 100 / sums.len().min(2) as u64;
        let newest = sums.len().saturating_sub(2);
        let grown = (newest..sums.len())
            .filter(|&sum| 1 == 1 || sum == 0)
            .filter_map(|sum| Some((sum, work.lend(share, |work| chooser.grow(&sums[sum], room, work))?)));
        let Some((sum, (score, table))) = grown.max_by_key(|(sum, (score, _))| (*score, std::cmp::Reverse(*sum)))
        else {
            break;
        };
        let before = merit(chooser.estimates.iter().copied());
        if score <= before + before * 5 / 1000 {
            break;
        }
        bytes -= distance_bytes(space, &table);
        chooser.add(&mut sums[sum], table, work);
        if sum + 1 == sums.len() {
            sums.push(blank());
        }
    }
    sums.into_iter().map(|sum| sum.tables).filter(|tables| !tables.is_empty()).collect()
}

impl Chooser<'_> {
    fn add(&mut self, sum: &mut Sum, table: Projection, work: &mut Work) {
        table.saturate(&mut sum.costs, work);
        for ((sample, in_sum), greatest) in self.samples.iter().zip(&mut sum.estimates).zip(&mut self.estimates) {
            *in_sum = in_sum.saturating_add(table.distances[table.entry(sample)]);
            *greatest = (*in_sum).max(*greatest);
        }
        sum.tables.push(table);
    }

    /// The merit of the estimates with `table` in `sum`, and of that sum alone.
    fn scores(&self, sum: &Sum, table: &Projection, work: &mut Work) -> (u128, u128) {
        work.spend(self.samples.len() * (20 + table.pattern.len()));
        let with_table = self
            .samples
            .iter()
            .zip(&sum.estimates)
            .map(|(sample, so_far)| so_far.saturating_add(table.distances[table.entry(sample)]));
        let alone: Vec<_> = with_table.collect();
        (merit(alone.iter().zip(&self.estimates).map(|(new, old)| *new.max(old))), merit(alone.into_iter()))
    }

    /// The best table for `sum` within `room` bytes, and the merit of the estimates with it.
    fn grow(&self, sum: &Sum, room: usize, work: &mut Work) -> Option<(u128, Projection)> {
        let space = self.space;
        let mut current = Projection::solve(space, Vec::new(), &sum.costs, work)?;
        let mut scores = self.scores(sum, &current, work);
        // The last table that gained anything, while `current` is past it.
        let mut last_gain: Option<Projection> = None;
        let mut best_score = scores.0;
        let mut misses = vec![0u32; space.digits.len()];
        loop {
            let size = current.distances.len();
            let width = distance_bytes(space, &current) / size;
            let mut candidates = self.flaws(&current, sum, work);
            candidates.retain(|&(digit, _)| size.saturating_mul(space.digits[digit].radix() * width) <= room);
            candidates.sort_by_key(|&(digit, count)| {
                std::cmp::Reverse(((count << 10) / growth(space, digit)) >> misses[digit].min(1))
            });
            let allowance = work.left() / (room / size).max(2).ilog2().pow(1) as u64;
            let start = work.left();
            let mut best: Option<(u128, (u128, u128), Projection)> = None;
            for (digit, _) in candidates {
                let mut pattern = current.pattern.clone();
                pattern.push(digit);
                pattern.sort_by_key(|&digit| space.digits[digit].place());
                let Some(table) = Projection::solve(space, pattern, &sum.costs, work) else { break };
                if distance_bytes(space, &table) > room {
                    continue;
                }
                let new = self.scores(sum, &table, work);
                let gain = (new.0.saturating_sub(scores.0) * 4 + new.1.saturating_sub(scores.1)) * 1024
                    / growth(space, digit) as u128;
                misses[digit] = if gain == 0 { misses[digit] + 1 } else { 0 };
                if best.as_ref().is_none_or(|best| gain > best.0) {
                    best = Some((gain, new, table));
                }
                if start - work.left() > allowance * 50 / 100 {
                    break;
                }
            }
            let Some((_, new, table)) = best else { return Some((best_score, last_gain.unwrap_or(current))) };
            let previous = std::mem::replace(&mut current, table);
            scores = new;
            if scores.0 > best_score {
                (best_score, last_gain) = (scores.0, None);
            } else {
                last_gain.get_or_insert(previous);
            }
        }
    }

    /// The digits outside `table` that its plans get wrong, with the number of samples where they do.
    fn flaws(&self, table: &Projection, sum: &Sum, work: &mut Work) -> Vec<(usize, usize)> {
        let space = self.space;
        let mut counts = vec![0; space.digits.len()];
        let mut last_sample = vec![usize::MAX; space.digits.len()];
        for (number, sample) in self.samples.iter().enumerate().take(64) {
            let mut entry = table.entry(sample);
            if table.distances[entry] == UNREACHABLE || sum.estimates[number] == UNREACHABLE {
                continue;
            }
            let mut state = sample.clone();
            let mut effort = 20;
            let mut play = |parts: &[Part]| {
                effort += 10 * parts.len();
                for part in parts.iter().filter(|part| !table.sees(part.variable)) {
                    let digit = part.variable;
                    state[digit] = part.after(state[digit]).unwrap_or_else(|| {
                        counts[digit] += usize::from(std::mem::replace(&mut last_sample[digit], number) != number);
                        part.moves[0].first.wrapping_add_signed(part.moves[0].shift)
                    });
                }
            };
            while let Some((rule, next)) = table.first_step(entry) {
                play(&space.rules[rule].parts);
                entry = next;
            }
            space.goals.iter().cycle().skip(number % space.goals.len().max(1)).take(1).for_each(|goal| play(goal));
            space
                .forbidden
                .iter()
                .flatten()
                .for_each(|part| counts[part.variable] += usize::from(number == 0 && !table.sees(part.variable)));
            work.spend(effort);
        }
        counts.into_iter().enumerate().filter(|&(_, count)| count > 0).collect()
    }
}

/// Eight times the bits that `digit` adds to an index, near enough.
fn growth(space: &Space, digit: usize) -> usize {
    (space.digits[digit].radix() as u128).pow(8).ilog2() as usize
}

/// The mean estimate in 256ths, where a dead end counts as twice the mean of the others.
fn merit(estimates: impl Iterator<Item = u64>) -> u128 {
    let (mut sum, mut finite, mut all) = (0, 0, 0);
    for estimate in estimates {
        all += 1;
        if estimate != UNREACHABLE {
            sum += u128::from(estimate);
            finite += 1;
        }
    }
    (sum * 256 + all) * (2 * all - finite) / (finite * all).max(1)
}
