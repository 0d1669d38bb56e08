//! The limits that the compiler enforces and the runtime's packed integers rely on.

/// Ground actions.
pub const ACTIONS: usize = 20_000;
/// Ground targets, counting each of their candidates.
pub const TARGETS: usize = 255;
/// The candidates of one target.
pub const CANDIDATES: usize = 16;
/// Facts with `#[opens_routes]`, counting each element of an array.
pub const ROUTE_FACTS: usize = 8;
/// Facts, counting each element of an array.
pub const FACTS: usize = 8_192;
/// The bits that all facts take.
pub const STATE_BITS: usize = 32_768;
/// The greatest `max_steps`.
pub const MAX_STEPS: usize = 4_096;
/// The nodes of one planner.
pub const MAX_NODES: usize = 1 << 24;
/// The scale at which the distance tables count in full.
pub const WHOLE_SCALE: u32 = (1 << 12) - 1;
