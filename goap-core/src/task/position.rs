//! The first word of a task's state: where the plan has got to, apart from its facts.

const SITE: u64 = 0xFF;
const HAS_PAID: u64 = 1 << 8;

/// How many bits of the word are in use.
pub const BITS: u32 = 9;

/// The task's site of the latest step that had one, counted from 1. Zero is where the agent stands.
#[inline]
pub fn origin(state: &[u64]) -> u32 {
    state.first().map_or(0, |word| (word & SITE) as u32)
}

/// Whether the plan has taken the action that it owes.
#[inline]
pub fn has_paid(state: &[u64]) -> bool {
    state.first().is_some_and(|word| word & HAS_PAID != 0)
}

#[inline]
pub(super) fn arrive(state: &mut [u64], origin: u32) {
    state.first_mut().into_iter().for_each(|word| *word = *word & !SITE | u64::from(origin) & SITE);
}

#[inline]
pub(super) fn pay(state: &mut [u64]) {
    state.first_mut().into_iter().for_each(|word| *word |= HAS_PAID);
}
