//! Chooses a goal's tables, one after another, by what each adds to the estimate.
//!
//! A further table either shares the actions' costs with earlier ones, so that their distances add
//! up, or starts afresh with the whole costs, and then the greater estimate counts.
//!
//! The sharing is that of Seipp, Keller and Helmert, "Saturated Cost Partitioning for Optimal
//! Classical Planning" (JAIR 2020).

use super::encode::distance_bytes;
use super::growth::{Grower, merit};
use super::pattern_database::PatternDatabase;
use super::samples;
use super::task::Task;
use crate::work::Work;
use std::cmp::Reverse;

/// Each table is a look-up for every state that a search meets.
const MOST_TABLES: usize = 6;

/// A table must raise the merit of the estimates by one part in this many to pay for that look-up.
const LEAST_GAIN: u128 = 200;

/// Tables whose distances add up.
struct CostPartition {
    tables: Vec<PatternDatabase>,
    /// What they have left of each operator's cost.
    costs: Vec<u64>,
    /// Per sample.
    estimates: Vec<u64>,
}

/// Sums of tables that take at most `bytes` together.
pub fn choose(task: &Task, mut bytes: usize, work: &mut Work) -> Vec<Vec<PatternDatabase>> {
    let samples = work.lend(work.left() / 8, |work| samples::draw(task, work));
    let costs: Vec<_> = task.operators.iter().map(|operator| operator.cost).collect();
    let fresh = || CostPartition { tables: Vec::new(), costs: costs.clone(), estimates: vec![0; samples.len()] };
    let (mut sums, mut greatest) = (vec![fresh()], vec![0; samples.len()]);
    for _ in 0..MOST_TABLES {
        // Half of what is left: a second table makes up for the first's blind spots.
        let (room, share) = (bytes / 2, work.left() / 2 / sums.len().min(2) as u64);
        let offers = sums.iter().enumerate().rev().take(2).filter_map(|(position, sum)| {
            let grower = Grower {
                task,
                samples: &samples,
                costs: &sum.costs,
                in_sum: &sum.estimates,
                greatest: &greatest,
                room,
            };
            Some((position, work.lend(share, |work| grower.best(work))?))
        });
        let Some((position, offer)) = offers.max_by_key(|(position, offer)| (offer.merit, Reverse(*position))) else {
            break;
        };
        let before = merit(&greatest);
        if offer.merit <= before + before / LEAST_GAIN {
            break;
        }
        let (sum, table) = (&mut sums[position], offer.table);
        bytes -= distance_bytes(task, &table);
        table.saturate(&mut sum.costs, work);
        for ((sample, in_sum), greatest) in samples.iter().zip(&mut sum.estimates).zip(&mut greatest) {
            *in_sum = in_sum.saturating_add(table.distance(sample));
            *greatest = (*in_sum).max(*greatest);
        }
        sum.tables.push(table);
        if position + 1 == sums.len() {
            sums.push(fresh());
        }
    }
    sums.into_iter().map(|sum| sum.tables).filter(|tables| !tables.is_empty()).collect()
}
