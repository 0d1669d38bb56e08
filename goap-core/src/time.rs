//! Time as whole nanoseconds: exact like `Duration`, but half the size and far less code.

use core::time::Duration;

/// Anything over 136 years counts as that.
#[cfg_attr(optimize_for_size, inline(never))]
#[cfg_attr(not(optimize_for_size), inline(always))]
pub const fn nanos(time: Duration) -> u64 {
    let seconds = if time.as_secs() > u32::MAX as u64 { u32::MAX } else { time.as_secs() as u32 };
    (seconds as u64).wrapping_mul(1_000_000_000).wrapping_add(time.subsec_nanos() as u64)
}
