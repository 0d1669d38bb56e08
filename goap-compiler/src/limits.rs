//! The largest domain that the compiler takes. The language reference lists these too.

pub use goap_shared::limits::{ACTIONS, CANDIDATES, FACTS, MAX_NODES, MAX_STEPS, ROUTE_FACTS, STATE_BITS, TARGETS};

pub const GOALS: usize = 4_096;
pub const VARIANTS: usize = 4_096;
/// Elements of all constants together, without the blanks of tables.
pub const CONSTANT_VALUES: usize = 65_536;
/// Blanks included, since a column is an array in Rust.
pub const COLUMN_ELEMENTS: usize = 1 << 26;
/// Pairs of sites, times the combinations of route facts. A planner keeps five bytes for each.
pub const JOURNEYS: usize = 1 << 18;
pub const PARAMETERS: usize = 12;
/// Within one action or goal, where they are kept apart by their indices.
pub const EFFECTS_PER_FACT: usize = 8;
pub const MAX_RESTS: i64 = 255;
pub const MAX_CONDITIONS: i64 = 64;
pub const TABLE_BYTES: i64 = 64 << 20;
/// Keeps every recursive pass, rustc's included, far from the end of the stack.
pub const NESTING: usize = 64;
/// `&&` and `||` in one expression. rustc overflows its stack on a chain a few times as long.
pub const JOINS: usize = 2_048;
/// Operators and operands of one field, which rustc takes seconds to check at this size.
pub const TERMS_PER_FIELD: usize = 10_000;
/// Operators and operands of all expressions together, once parameters are expanded.
pub const TERMS: usize = 1_000_000;
/// Files that one domain includes or takes tables from.
pub const FILES: usize = 128;
pub const FILE_BYTES: u64 = 8 << 20;
/// Of all those files together.
pub const BYTES_IN_ALL: usize = 32 << 20;
/// Of all included files together. Each takes about 200 bytes while the domain is compiled.
pub const TOKENS: usize = 1_000_000;
/// A name or a number in a file. A name is copied into the name of each element that it indexes.
pub const NAME_BYTES: usize = 128;
pub const STRING_BYTES: usize = 4_096;
pub const ATTRIBUTE_TOKENS: usize = 256;
/// Declared columns of one table.
pub const COLUMNS: usize = 256;
/// Filled cells of all tables together. `syntax/table/allowance.rs` prices other work against them.
pub const CELLS: usize = 2_000_000;
pub const ENUMS: usize = 1_024;
pub const CAPABILITIES: usize = 1_024;
pub const CHECKS: usize = 1_024;
/// Values of constants, defaults and `given`, and members that capabilities and checks name, each time it is written out.
pub const LISTED: usize = 8_000_000;
/// The work on tables grows with their bytes, and a game waits for a load.
pub const LOADED_TABLE_BYTES: i64 = 2 << 20;
