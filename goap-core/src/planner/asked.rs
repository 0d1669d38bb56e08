//! What a paused search was asked, so that it is never resumed for another query.

use crate::__private::Bits;
use crate::query::Aim;
use crate::{Domain, Query};

/// Enough of a query to tell it from another.
#[derive(PartialEq, Eq)]
pub struct Asked<D: Domain> {
    start: D::Bits,
    goals: D::GoalBits,
    actions: D::ActionBits,
    conditions: u64,
    /// Zero for none.
    effort: u32,
}

impl<D: Domain> Asked<D> {
    pub const NOTHING: Self =
        Self { start: Bits::ZERO, goals: Bits::ZERO, actions: Bits::ZERO, conditions: 0, effort: 0 };

    #[inline]
    pub fn new(query: &Query<'_, D>) -> Self {
        let conditions = if let Aim::Conditions(conditions) = query.aim { conditions } else { &[] };
        let parts = conditions.iter().flat_map(|each| {
            let [low, high] = each.field.word.to_le_bytes();
            [i32::from_le_bytes([low, high, each.field.shift, 1 + u8::from(each.inside)]), each.low, each.high]
        });
        let conditions = parts
            .fold(0u64, |hash, part| (hash ^ u64::from(part as u32)).wrapping_mul(0x100_0000_01B3).rotate_left(29));
        let effort = query.effort.filter(|_| query.domain().makes_tasks()).map_or(0, |effort| effort.saturating_add(1));
        Self { effort, start: query.start, goals: query.aim.goals(), actions: query.actions.members, conditions }
    }
}
