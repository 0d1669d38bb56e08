//! Turns distances into the bytes of a table.

use super::Table;
use super::projection::{Projection, UNREACHABLE};
use super::space::Space;

/// An exact search ranks by cost and then by steps, which take this many low bits of a distance.
/// With the steps counted, a walk downhill cannot circle through actions that cost nothing.
pub const STEP_BITS: u32 = 24;

/// `goap_core::__private::policy`.
const NO_PLAN: u64 = 0;
const TOO_LONG: u64 = 1;
const OVERFLOW: u64 = 2;
const ARRIVED: u64 = 4;
const FIRST_ACTION: u64 = 5;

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

/// The best action from each entry of an exact projection, or why there is none.
pub fn policy(space: &Space, projection: &Projection, max_steps: usize) -> Table {
    let last_action = space.rules.iter().map(|rule| rule.action).max().unwrap_or(0);
    let distances = &projection.distances[..];
    tabulate(space, projection, width_for(FIRST_ACTION + last_action as u64), |entry| match distances[entry] {
        UNREACHABLE => NO_PLAN,
        distance if distance >> STEP_BITS > u32::MAX as u64 => OVERFLOW,
        distance if distance % (1 << STEP_BITS) > max_steps as u64 => TOO_LONG,
        _ => match projection.first_step(entry) {
            Some((rule, _)) => FIRST_ACTION + space.rules[rule].action as u64,
            None => ARRIVED,
        },
    })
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
    Table { digits, width, bytes, has_dead_ends: false }
}
