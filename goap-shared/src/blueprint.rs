//! What the runtime needs in order to build a goal's tables again, for other costs.
//!
//! A blueprint is a run of little-endian `u32`s. A list is its length and then its entries, and a set is a list of
//! words with a bit for each member.
//!
//! | Part | Holds |
//! |---|---|
//! | Blueprint | A list of operators; a list of sums, each a list of tables |
//! | Operator | Its action; its default cost; [`FIXED`], [`SCALED`] or a formula; a list of facts, each with a value |
//! | Table | Its entries; a list of edges, each an operator and a shift; the sets of goals and of forbidden entries; a matcher |
//! | Matcher | The `u64`s in a row; `split`; the lists `low` and `high`, of `u64`s |
//!
//! The edges that lead into entry `e` are the bits in both row `e % split` of `low` and row `e / split` of `high`.

/// The operator's cost reads no tunable.
pub const FIXED: u32 = 0;
/// Its cost varies among the states that it stands for, so it counts as its default times the tables' scale.
pub const SCALED: u32 = 1;
/// `FIRST_FORMULA + n` is for the domain's tuned cost `n`, with the operator's facts at their values.
pub const FIRST_FORMULA: u32 = 2;
