//! Turns distances into the bytes of a table.

use super::frame::Edge;
use super::projection::{Projection, UNREACHABLE};
use super::space::Space;
use super::{Table, Turn};

/// An exact search ranks by cost and then by steps, which take this many low bits of a distance.
/// With the steps counted, a walk downhill cannot circle through actions that cost nothing.
pub const STEP_BITS: u32 = 24;

/// `goap_core::__private::policy`.
const NO_PLAN: u64 = 0;
const TOO_LONG: u64 = 1;
const OVERFLOW: u64 = 2;
const ARRIVED: u64 = 3;
const FIRST_TURN: u64 = 4;

/// A table of distances whose lowest `step_bits` are dropped. The dearest are clamped to fit a `u32`.
pub fn distances(space: &Space, projection: &Projection, step_bits: u32) -> Table {
    let (distances, mut has_dead_ends) = (&projection.distances[..], false);
    let width = width_for(projection.greatest >> step_bits);
    let dead_end = u64::MAX >> (64 - 8 * width);
    let table = tabulate(space, projection, width, |entry| match distances[entry] {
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
pub fn distance_bytes(space: &Space, projection: &Projection) -> usize {
    let lookups: usize = projection.pattern.iter().map(|&digit| space.digits[digit].lookup_bytes()).sum();
    lookups + projection.distances.len() * width_for(projection.greatest)
}

/// The best turn from each entry of an exact projection, or why there is none. `None` if there are
/// too many different turns for a code of two bytes.
pub fn policy(space: &Space, projection: &Projection, max_steps: usize) -> Option<Table> {
    let (distances, first_edges) = (&projection.distances[..], &projection.first_edges[..]);
    // Per edge, counted from 1 as in `first_edges`, where 0 is for the entries that have arrived.
    let mut codes = vec![NO_PLAN; projection.edges.len() + 1];
    codes[0] = ARRIVED;
    let mut turns = Vec::new();
    for &edge in first_edges {
        if codes[edge as usize] == NO_PLAN {
            codes[edge as usize] = FIRST_TURN + turns.len() as u64;
            let Edge { rule, shift } = projection.edges[edge as usize - 1];
            turns.push(Turn { action: space.rules[rule].action, cost: space.rules[rule].cost, shift });
        }
    }
    let width = Some(width_for(FIRST_TURN + turns.len() as u64)).filter(|&width| width <= 2)?;
    let table = tabulate(space, projection, width, |entry| match distances[entry] {
        UNREACHABLE => NO_PLAN,
        distance if distance >> STEP_BITS > u32::MAX as u64 => OVERFLOW,
        distance if distance % (1 << STEP_BITS) > max_steps as u64 => TOO_LONG,
        _ => codes[first_edges[entry] as usize],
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

fn tabulate(space: &Space, projection: &Projection, width: usize, mut value_of: impl FnMut(usize) -> u64) -> Table {
    let mut bytes = vec![0; projection.distances.len() * width];
    let (out, mut offset, mut value) = (&mut bytes[..], 0, 0);
    while offset < out.len() {
        value = if offset % width == 0 { value_of(offset / width) } else { value >> 8 };
        out[offset] = value as u8;
        offset += 1;
    }
    let digits = projection.pattern.iter().map(|&digit| space.digits[digit].clone()).collect();
    Table { digits, width, bytes, has_dead_ends: false, turns: Vec::new() }
}
