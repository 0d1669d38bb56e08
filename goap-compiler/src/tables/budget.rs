//! Shares the bytes and the work between the goals, and builds each goal's tables.

use super::encode::{self, STEP_BITS};
use super::projection::Projection;
use super::space::{Source, Space};
use super::work::Work;
use super::{Guide, Table, Tables, groups, patterns};
use crate::model::Model;
use std::collections::BTreeMap;

/// One table has at most this many entries, so that a path's steps fit [`STEP_BITS`].
const MOST_ENTRIES: usize = 1 << STEP_BITS;

/// The default budget then takes an unoptimised macro about a second and a half at most.
const BASE_WORK: u64 = 20_000_000;
const WORK_PER_BYTE: u64 = 400;

/// Fills in the distance tables, within `table_bytes`.
pub fn spend(model: &Model, tables: &mut Tables) {
    let mut bytes = model.options.table_bytes;
    let mut work = Work::new(BASE_WORK + WORK_PER_BYTE * bytes as u64);
    let groups = work.lend(work.left() / 20, |work| groups::find(model, &tables.steps, work));
    let source = Source { model, steps: &tables.steps, groups };

    let mut goals_by_wants: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (goal, wants) in tables.wants.iter().enumerate() {
        wants.iter().for_each(|wants| goals_by_wants.entry(wants).or_default().push(goal));
    }
    let share = work.left() / 2 / goals_by_wants.len().max(1) as u64;
    let spaces = goals_by_wants.into_iter().filter_map(|(wants, goals)| {
        Some((work.lend(share, |work| Space::new(&source, wants, &tables.relevance[goals[0]], work))?, goals))
    });
    let mut spaces: Vec<_> = spaces.collect();
    // The small goals go first, and what they leave of their shares goes to the large ones.
    spaces.sort_by_key(|(space, _)| space.whole_size());

    let mut weights: usize = spaces.iter().map(|(space, _)| weight(space)).sum();
    let everything_fits =
        spaces.iter().map(|(space, _)| space.whole_size().saturating_mul(2)).fold(0, usize::saturating_add) <= bytes;
    for (position, (space, goals)) in spaces.iter().enumerate() {
        let fraction = |whole: u64| (u128::from(whole) * weight(space) as u128 / weights as u128) as u64;
        let (room, share) = (fraction(bytes as u64) as usize, fraction(work.left()));
        let exact_room = if everything_fits { bytes } else { room.max(bytes / (spaces.len() - position)) };
        let mut keep = |table: Table| {
            tables.tables.iter().position(|kept| *kept == table).unwrap_or_else(|| {
                bytes -= table.size_in_bytes();
                tables.tables.push(table);
                tables.tables.len() - 1
            })
        };
        let guide = match work.lend(work.left() / 2, |work| whole(space, model, exact_room, work)) {
            Some((distances, policy)) => Guide { sums: vec![vec![keep(distances)]], policy: policy.map(keep) },
            None => {
                let sums = work.lend(share, |work| patterns::choose(space, room.min(MOST_ENTRIES), work));
                let sums =
                    sums.iter().map(|sum| sum.iter().map(|table| keep(encode::distances(space, table, 0))).collect());
                Guide { sums: sums.collect(), policy: None }
            }
        };
        weights -= weight(space);
        for &goal in goals {
            tables.guides[goal] = guide.clone();
            // A search must not blank out any boolean of a group that its tables read.
            space
                .digits
                .iter()
                .flat_map(|digit| digit.facts())
                .for_each(|&fact| tables.relevance[goal].needs[fact].high = true);
        }
    }
}

/// A goal's claim on the budget grows with the bits of its states.
fn weight(space: &Space) -> usize {
    let bits: usize = space.digits.iter().map(|digit| digit.radix().next_power_of_two().ilog2() as usize).sum();
    1 + bits
}

/// The distances over the whole space if they fit, and the policy too if it is exact and fits.
fn whole(space: &Space, model: &Model, room: usize, work: &mut Work) -> Option<(Table, Option<Table>)> {
    let size = space.whole_size();
    if size > room.min(MOST_ENTRIES) {
        return None;
    }
    let dearest = space.rules.iter().map(|rule| rule.cost).max().unwrap_or(0);
    let is_exact = space.exact && dearest * size as u64 <= u64::MAX >> (STEP_BITS + 1);
    let step_bits = if is_exact { STEP_BITS } else { 0 };
    let costs: Vec<_> = space.rules.iter().map(|rule| rule.cost << step_bits | u64::from(is_exact)).collect();
    let projection = Projection::solve(space, (0..space.digits.len()).collect(), &costs, work)?;
    let distances = encode::distances(space, &projection, step_bits);
    let room = room.checked_sub(distances.size_in_bytes())?;
    let policy = is_exact.then(|| encode::policy(space, &projection, model.options.max_steps)).flatten();
    Some((distances, policy.filter(|policy| policy.size_in_bytes() <= room)))
}
