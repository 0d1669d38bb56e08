//! Keeps the distance tables, which the compiler builds for the defaults, sound under any tuning.
//!
//! If no cost has fallen below a certain share of its default, no distance has either. That share of a consistent
//! estimate, rounded down, is consistent too. Each state carries the share beside its tuning.

use crate::__private::{Bits, Compiled, DEAD_END, Field};
use goap_shared::limits::WHOLE_SCALE;

/// A cost, or a part of one, that reads tunables. [`Compiled::tuned_cost`] works it out.
pub struct TunedCost<B> {
    /// The tunables that it reads.
    pub tunables: B,
    /// The other fields that it reads, each with its number of values. `None` if they have too many to try.
    pub facts: Option<&'static [(u16, u16)]>,
}

/// Whether a cost that matters to `goal` may differ from its default.
#[inline(always)]
pub fn is_retuned<D: Compiled>(goal: usize, state: D::Bits) -> bool {
    D::GOAL_MASKS.get(goal).is_some_and(|goal| !state.xor(D::DEFAULTS).and(D::TUNED).and(goal.facts).is_zero())
}

/// As much of a table's `distance` as holds under the tuning of `state`.
#[inline(always)]
pub fn rescaled<D: Compiled>(goal: usize, state: D::Bits, distance: u32) -> u32 {
    if distance == DEAD_END || !is_retuned::<D>(goal, state) {
        return distance;
    }
    scaled::<D>(distance, state)
}

#[inline(always)]
pub(super) fn scaled<D: Compiled>(cost: u32, state: D::Bits) -> u32 {
    (u64::from(cost).wrapping_mul(D::TABLE_SCALE.get(&state) as u64) / u64::from(WHOLE_SCALE)) as u32
}

/// Must follow any change to the tunables of a state.
pub(crate) fn update_scale<D: Compiled>(tuned: &mut D::Bits) {
    if D::TABLE_SCALE == Field::ABSENT {
        return;
    }
    let changed = tuned.xor(D::DEFAULTS).and(D::TUNED);
    let costs = D::TUNED_COSTS.iter().enumerate().filter(|(_, cost)| !cost.tunables.and(changed).is_zero());
    let shares = costs.map(|(number, cost)| cost.facts.map_or(0, |facts| least_share::<D>(number, facts, *tuned)));
    let scale = shares.fold(u64::from(WHOLE_SCALE), u64::min);
    D::TABLE_SCALE.set(tuned, scale as i32);
}

/// The least share of its default that a cost keeps, over all values of `facts`.
fn least_share<D: Compiled>(cost: usize, facts: &[(u16, u16)], mut tuned: D::Bits) -> u64 {
    let situations = facts.iter().fold(1u32, |product, &(_, values)| product.saturating_mul(values.into()));
    let (mut usual, mut least) = (D::DEFAULTS, u64::MAX);
    for mut rest in 0..situations {
        for &(fact, values) in facts {
            let Some(field) = D::FIELDS.get(usize::from(fact)) else { continue };
            let value = field.low.wrapping_add_unsigned(rest.checked_rem(values.into()).unwrap_or(0));
            rest = rest.checked_div(values.into()).unwrap_or(0);
            field.set(&mut tuned, value);
            field.set(&mut usual, value);
        }
        let whole = u64::from(D::tuned_cost(cost, tuned)).wrapping_mul(WHOLE_SCALE.into());
        least = least.min(whole.checked_div(D::tuned_cost(cost, usual).into()).unwrap_or(u64::MAX));
    }
    least
}
