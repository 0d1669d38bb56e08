//! Turns distances into the bytes of a table.

use super::frame::Edge;
use super::pattern_database::{PatternDatabase, UNREACHABLE};
use super::task::Task;
use super::{Table, Turn};
use goap_shared::policy::{ARRIVED, FIRST_TURN, NO_PLAN, verdict};

/// A table of distances whose lowest `step_bits` are dropped. The dearest are clamped to fit a `u32`.
pub fn distances(task: &Task, database: &PatternDatabase, step_bits: u32) -> Table {
    let (distances, mut has_dead_ends) = (&database.distances[..], false);
    let width = width_for(database.greatest >> step_bits);
    let dead_end = u64::MAX >> (64 - 8 * width);
    let table = tabulate(task, database, width, |entry| match distances[entry] {
        UNREACHABLE => {
            has_dead_ends = true;
            dead_end
        }
        distance if distance >> step_bits < dead_end => distance >> step_bits,
        _ => dead_end - 1,
    });
    Table { has_dead_ends, ..table }
}

/// What [`distances`] will take, where no bits are dropped.
pub fn distance_bytes(task: &Task, database: &PatternDatabase) -> usize {
    let lookups: usize = database.pattern.iter().map(|&variable| task.variables[variable].lookup_bytes()).sum();
    lookups + database.distances.len() * width_for(database.greatest)
}

/// The best turn from each entry of an exact database, or why there is none. `None` if there are
/// too many different turns for a code of two bytes.
pub fn policy(task: &Task, database: &PatternDatabase, max_steps: usize) -> Option<Table> {
    let (distances, first_edges) = (&database.distances[..], &database.first_edges[..]);
    // Per edge, counted from 1 as in `first_edges`, where 0 is for the entries that have arrived.
    let mut codes = vec![NO_PLAN; database.edges.len() + 1];
    codes[0] = ARRIVED;
    let mut turns = Vec::new();
    for &edge in first_edges {
        if codes[edge as usize] == NO_PLAN {
            codes[edge as usize] = FIRST_TURN + turns.len() as u32;
            let Edge { operator, shift } = database.edges[edge as usize - 1];
            turns.push(Turn { action: task.operators[operator].action, cost: task.operators[operator].cost, shift });
        }
    }
    let width = Some(width_for(u64::from(FIRST_TURN) + turns.len() as u64)).filter(|&width| width <= 2)?;
    let table = tabulate(task, database, width, |entry| match verdict(distances[entry], max_steps) {
        Some(refusal) => refusal as u64,
        None => codes[first_edges[entry] as usize] as u64,
    });
    Some(Table { turns, ..table })
}

/// Bytes for an entry, leaving the highest value free.
fn width_for(greatest: u64) -> usize {
    match greatest {
        0..0xFF => 1,
        0xFF..0xFFFF => 2,
        _ => 4,
    }
}

fn tabulate(task: &Task, database: &PatternDatabase, width: usize, mut value_of: impl FnMut(usize) -> u64) -> Table {
    let mut bytes = vec![0; database.distances.len() * width];
    let (out, mut offset, mut value) = (&mut bytes[..], 0, 0);
    while offset < out.len() {
        value = if offset % width == 0 { value_of(offset / width) } else { value >> 8 };
        out[offset] = value as u8;
        offset += 1;
    }
    let variables = database.pattern.iter().map(|&variable| task.variables[variable].clone()).collect();
    Table { variables, width, bytes, has_dead_ends: false, turns: Vec::new() }
}
