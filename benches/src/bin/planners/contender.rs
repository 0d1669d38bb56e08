//! The planners under comparison, behind one face.

use crate::baseline::Baseline;
use crate::packed::Packed;
use goap_cases::case::Case;
use goap_cases::problem::Problem;
use goap_cases::{Compiled, MakeSolver, Solver};
use std::hint::black_box;

pub const GUIDED: &str = "goap!";
pub const BLIND: &str = "goap!, no tables";
pub const BASELINE: &str = "baseline";

/// A planner, ready for the queries of one case.
pub trait Contender {
    /// The work to time.
    fn run(&mut self, query: usize) {
        black_box(self.solve(query));
    }

    fn solve(&mut self, query: usize) -> Outcome;

    /// Its table bytes, its peak nodes and the bytes of one node.
    fn memory(&self) -> Option<(usize, usize, usize)> {
        None
    }
}

pub struct Outcome {
    /// `Ok(None)` where it says that there is no plan.
    pub cost: Result<Option<u32>, String>,
    pub expansions: Option<u32>,
}

/// Ours with and without tables, and the baseline where a state fits 64 bits.
pub fn exact_planners<'a>(
    compiled: &Compiled,
    case: &'a Case,
    problem: &'a Problem,
) -> Vec<(&'static str, Box<dyn Contender + 'a>)> {
    let ours = |make: MakeSolver| Box::new(Ours { solver: make(case), case, problem }) as Box<dyn Contender>;
    let baseline = Packed::new(problem).map(|packed| Box::new((Baseline::default(), packed)) as Box<dyn Contender>);
    let all = [(GUIDED, Some(ours(compiled.guided))), (BLIND, compiled.blind.map(ours)), (BASELINE, baseline)];
    all.into_iter().filter_map(|(name, contender)| Some((name, contender?))).collect()
}

struct Ours<'a> {
    solver: Box<dyn Solver>,
    case: &'a Case,
    problem: &'a Problem,
}

impl Contender for Ours<'_> {
    fn run(&mut self, query: usize) {
        self.solver.run(query);
    }

    fn solve(&mut self, query: usize) -> Outcome {
        let answer = self.solver.answer(query);
        let cost = answer.check(self.case, self.problem, query).map(|()| answer.plan.as_ref().ok().map(|plan| plan.0));
        Outcome { cost, expansions: Some(answer.expansions) }
    }

    fn memory(&self) -> Option<(usize, usize, usize)> {
        let (nodes, node_bytes) = self.solver.peak_nodes();
        Some((self.solver.table_bytes(), nodes, node_bytes))
    }
}

impl Contender for (Baseline, Packed) {
    fn run(&mut self, query: usize) {
        black_box(self.0.plan(&self.1, query));
    }

    fn solve(&mut self, query: usize) -> Outcome {
        Outcome { cost: Ok(self.0.plan(&self.1, query)), expansions: Some(self.0.expansions) }
    }
}
