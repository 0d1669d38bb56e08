//! The planners under comparison, behind one face.

use crate::baseline::Baseline;
use crate::packed::{Packed, Word};
use goap_cases::case::Case;
use goap_cases::problem::Problem;
use goap_cases::{Compiled, MakeSolver, Setup, Solver};
use std::hint::black_box;

pub const GUIDED: &str = "goap!";
pub const BLIND: &str = "goap!, no tables";
pub const HOOKED: &str = "goap!, idle hooks";
pub const MADE_UP: &str = "goap!, made up";
/// Without an estimate. On the world cases it is pruned by hand.
pub const BASELINE: &str = "Dijkstra";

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

/// Ours in each way that the suite measures, and then the baseline if a state fits 128 bits.
pub fn exact_planners<'a>(
    compiled: &Compiled,
    case: &'a Case,
    problem: &'a Problem,
) -> Vec<(&'static str, Box<dyn Contender + 'a>)> {
    let ours =
        |make: MakeSolver, setup| Box::new(Ours { solver: make(case, setup), case, problem }) as Box<dyn Contender>;
    let is_world = compiled.suite == "world";
    let has_declared_goals = !case.goals().is_empty();
    let all = [
        (GUIDED, Some(ours(compiled.guided, if is_world { Setup::WORLD } else { Setup::PLAIN }))),
        (HOOKED, (compiled.suite == "game").then(|| ours(compiled.guided, Setup::WORLD))),
        (MADE_UP, (is_world && has_declared_goals).then(|| ours(compiled.guided, Setup::MADE_UP))),
        (BLIND, compiled.blind.map(|blind| ours(blind, Setup::PLAIN))),
        (BASELINE, baseline::<u64>(problem, is_world).or_else(|| baseline::<u128>(problem, is_world))),
    ];
    all.into_iter().filter_map(|(name, contender)| Some((name, contender?))).collect()
}

fn baseline<W: Word + Default>(problem: &Problem, is_pruned: bool) -> Option<Box<dyn Contender>> {
    Some(Box::new((Baseline::<W>::default(), Packed::all(problem, is_pruned)?)))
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

impl<W: Word> Contender for (Baseline<W>, Vec<Packed<W>>) {
    fn run(&mut self, query: usize) {
        black_box(self.0.plan(&self.1[query]));
    }

    fn solve(&mut self, query: usize) -> Outcome {
        Outcome { cost: Ok(self.0.plan(&self.1[query])), expansions: Some(self.0.expansions) }
    }
}
