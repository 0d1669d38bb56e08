//! Random domains, each described once, and the right answers to queries on them.
//!
//! The tests' build script prints a description as `goap!` source. The property tests draw it again from
//! the same seed and interpret it, with no code in common with the compiler or the planner.

mod crafting;
mod dijkstra;
mod draft;
mod economy;
mod expressions;
pub mod games;
mod interpreter;
pub mod journeys;
mod needless;
mod paraphrase;
pub mod patches;
mod question;
mod reference;
mod shapes;
mod source;
mod spec;
mod tunables;

pub use dijkstra::{Best, Verdict};
pub use economy::{economy, frugal_state};
pub use needless::needless_steps;
pub use question::{Aim, Question, Relation, Route, World};
pub use reference::{MOST_SITUATIONS, Reference};
pub use source::Tables;
pub use spec::*;
pub use tunables::any_tuning;

use draft::Draft;

/// Domain `index` of the corpus that `seed` names. Shapes, prices and tunables take turns, so that even a
/// small corpus has them all.
pub fn generate(seed: u64, index: usize) -> Spec {
    let mut draft = Draft::new(seed, index);
    shapes::ALL[index % shapes::ALL.len()](&mut draft);
    draft.finish((seed as usize + index).is_multiple_of(5))
}
