//! Keeps the distance tables, which the compiler builds for the defaults, sound under any tuning.
//!
//! If no cost has fallen below a certain share of its default, no distance has either. That share of a consistent
//! estimate, rounded down, is consistent too. Each state carries the share beside its tuning.

use crate::__private::{Bits, DEAD_END, Field};
use crate::Domain;
use goap_shared::limits::WHOLE_SCALE;

/// A cost, or a part of one, that reads tunables. [`Rules::tuned_cost`](crate::__private::Rules::tuned_cost) works it out.
pub struct TunedCost<'a, B> {
    /// The tunables that it reads.
    pub tunables: B,
    /// The other fields that it reads, each with its number of values. `None` if they have too many to try.
    pub facts: Option<&'a [(u16, u16)]>,
}

/// Whether a cost that matters to `goal` may differ from its default.
#[inline(always)]
pub fn is_retuned<D: Domain>(domain: D, goal: usize, state: D::Bits) -> bool {
    domain
        .goal_masks(goal)
        .is_some_and(|goal| !state.xor(domain.defaults()).and(domain.tuned()).and(goal.facts).is_zero())
}

/// As much of a table's `distance` as holds under the tuning of `state`.
#[inline(always)]
pub fn rescaled<D: Domain>(domain: D, goal: usize, state: D::Bits, distance: u32) -> u32 {
    if distance == DEAD_END || !is_retuned(domain, goal, state) {
        return distance;
    }
    scaled(domain, distance, state)
}

#[inline(always)]
pub(super) fn scaled<D: Domain>(domain: D, cost: u32, state: D::Bits) -> u32 {
    (u64::from(cost).wrapping_mul(domain.table_scale().get(&state) as u64) / u64::from(WHOLE_SCALE)) as u32
}

/// Must follow any change to the tunables of a state.
pub(crate) fn update_scale<D: Domain>(domain: D, tuned: &mut D::Bits) {
    if domain.table_scale() == Field::ABSENT {
        return;
    }
    let changed = tuned.xor(domain.defaults()).and(domain.tuned());
    let mut scale = u64::from(WHOLE_SCALE);
    domain.each_tuned_cost(|number, cost| {
        if !cost.tunables.and(changed).is_zero() {
            scale = scale.min(cost.facts.map_or(0, |facts| least_share(domain, number, facts, *tuned)));
        }
    });
    domain.table_scale().set(tuned, scale as i32);
}

/// The least share of its default that a cost keeps, over all values of `facts`.
fn least_share<D: Domain>(domain: D, cost: usize, facts: &[(u16, u16)], mut tuned: D::Bits) -> u64 {
    let situations = facts.iter().fold(1u32, |product, &(_, values)| product.saturating_mul(values.into()));
    let (mut usual, mut least) = (domain.defaults(), u64::MAX);
    for mut rest in 0..situations {
        for &(fact, values) in facts {
            let Some(field) = domain.field(usize::from(fact)) else { continue };
            let value = field.low.wrapping_add_unsigned(rest.checked_rem(values.into()).unwrap_or(0));
            rest = rest.checked_div(values.into()).unwrap_or(0);
            field.set(&mut tuned, value);
            field.set(&mut usual, value);
        }
        let whole = u64::from(domain.tuned_cost(cost, tuned)).wrapping_mul(WHOLE_SCALE.into());
        least = least.min(whole.checked_div(domain.tuned_cost(cost, usual).into()).unwrap_or(u64::MAX));
    }
    least
}
