//! Rounds of errands with opening hours, fuel, doors and vetoes.

mod atlas;
mod draw;

pub use atlas::{Atlas, Step};
pub use draw::{any_start, round};
