//! Planning problems with known answers. The build step turns each into `goap!` source.

pub mod case;
#[cfg(feature = "loaded")]
mod loaded;
pub mod outside;
pub mod problem;
mod solver;
#[allow(dead_code, reason = "there may be no such cases to compile")]
mod unhooked;

pub use solver::{Answer, Setup, Solver};

use case::Case;

/// Readies a planner for the queries of its case.
pub type MakeSolver = fn(&Case, Setup) -> Box<dyn Solver>;

/// A case that has been through the macro.
pub struct Compiled {
    /// `game`, `world`, `ipc`, `large`, `books` or `own`.
    pub suite: &'static str,
    /// The `goap!` invocation.
    pub source: &'static str,
    json: &'static str,
    /// The planner with tables.
    pub guided: MakeSolver,
    /// The planner with `table_bytes: 0`, under the `blind` feature.
    pub blind: Option<MakeSolver>,
    /// The planner for a world case whose counts have ranges ten times as wide.
    pub wide: Option<MakeSolver>,
    /// The planner for a world case whose gathering targets have candidates.
    pub scattered: Option<MakeSolver>,
    /// The planner whose costs come from a tuning, under the `tuned` feature.
    pub tuned: Option<MakeSolver>,
    /// The planner for a book that is ten times as large, under the `padded` feature. Its actions have other numbers.
    pub padded: Option<MakeSolver>,
}

/// A problem that comes as the inside of a domain. It has one query: for its goal, from its defaults.
pub struct Numeric {
    /// That of its file.
    pub name: &'static str,
    /// The length of ENHSP's first plan, if that found one.
    pub peers_steps: Option<u32>,
    /// Readies a planner.
    pub solver: fn(Setup) -> Box<dyn Solver>,
    /// The cost of a plan, if it can be carried out and reaches the goal.
    pub replay: fn(&[usize]) -> Option<u32>,
}

impl Compiled {
    /// The case that it was compiled from.
    pub fn case(&self) -> Case {
        serde_json::from_str(self.json).expect("the build step has parsed it")
    }
}

/// Of some ratios.
pub fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}

include!(concat!(env!("OUT_DIR"), "/cases.rs"));
