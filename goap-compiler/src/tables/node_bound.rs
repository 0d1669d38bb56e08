//! The most states that one search can meet, whatever its start, goal and hooks.

use super::NormalAction;
use crate::limits::MAX_NODES;
use crate::model::Model;
use std::collections::BTreeSet;

/// How the actions can change one fact.
#[derive(Clone, Default)]
struct Changes {
    constants: BTreeSet<i64>,
    /// The greatest common divisor of its increments; 1 after any other arithmetic; 0 if neither.
    stride: u64,
}

pub fn of<'a>(model: &Model, steps: impl Iterator<Item = &'a NormalAction>) -> Option<usize> {
    let mut changes = vec![Changes::default(); model.facts.members.len()];
    for step in steps {
        for (&fact, value) in &step.effects {
            let changes = &mut changes[fact];
            match value.constant() {
                Some(value) => drop(changes.constants.insert(value)),
                None => changes.stride = gcd(changes.stride, step.increment(fact).map_or(1, i64::unsigned_abs)),
            }
        }
    }
    let values = changes.iter().enumerate().map(|(fact, changes)| {
        let whole = model.range(fact).count();
        let from_each_origin = if changes.stride == 0 { 1 } else { whole.div_ceil(changes.stride) };
        whole.min(from_each_origin.saturating_mul(changes.constants.len() as u64 + 1))
    });
    let bound = values.fold(model.sites() as u64 + 1, u64::saturating_mul);
    (bound <= MAX_NODES as u64).then_some(bound as usize)
}

fn gcd(left: u64, right: u64) -> u64 {
    if right == 0 { left } else { gcd(right, left % right) }
}
