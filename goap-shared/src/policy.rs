//! The entries of a policy: an exact table of the best first step from each state.

/// No plan reaches the goal.
pub const NO_PLAN: u32 = 0;
/// Every cheapest plan has more than `max_steps`.
pub const TOO_LONG: u32 = 1;
/// The least cost does not fit a `u32`.
pub const OVERFLOW: u32 = 2;
/// The goal holds.
pub const ARRIVED: u32 = 3;
/// Turn `n` is `FIRST_TURN + n`.
pub const FIRST_TURN: u32 = 4;

/// An exact search ranks by cost and then by steps, which take this many low bits of a distance.
/// With the steps counted, a walk downhill cannot circle through actions that cost nothing.
pub const STEP_BITS: u32 = 24;

/// The code of an entry at `rank` from which there is no plan to give. An unreached one has rank `u64::MAX`.
#[inline(always)] // The macro calls it unoptimised, for every entry.
pub const fn verdict(rank: u64, max_steps: usize) -> Option<u32> {
    match rank {
        u64::MAX => Some(NO_PLAN),
        _ if rank >> STEP_BITS > u32::MAX as u64 => Some(OVERFLOW),
        _ if rank & ((1 << STEP_BITS) - 1) > max_steps as u64 => Some(TOO_LONG),
        _ => None,
    }
}

/// An action as it moves between entries, so that a walk never needs the states on its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    /// The action's number.
    pub action: u16,
    /// What it costs here.
    pub cost: u32,
    /// What it adds to the entry's number.
    pub shift: i32,
}
