//! One face for the planners of all the compiled cases.

use crate::case::{Case, Literal};
use crate::problem::Problem;
use goap_core::{AnyPlanner, Domain, PlanError, Storage, Value};
use std::hint::black_box;

/// A planner, ready for the queries of one case.
pub trait Solver {
    /// Plans for a query and drops the plan: the work to time.
    fn run(&mut self, query: usize);
    /// All of [`run`](Self::run) but the planning, so that its cost can be taken off.
    fn idle(&mut self, query: usize);
    /// Plans for a query and tells all.
    fn answer(&mut self, query: usize) -> Answer;
    /// The bytes of its distance tables.
    fn table_bytes(&self) -> usize;
    /// The most nodes that a search has used so far, and the bytes of one.
    fn peak_nodes(&self) -> (usize, usize);
}

/// What a planner made of a query.
pub struct Answer {
    /// The cost, and the actions by their positions in the case.
    pub plan: Result<(u32, Vec<usize>), PlanError>,
    /// The states it expanded.
    pub expansions: u32,
}

impl Answer {
    /// Checks that it has the known cost and replays, or says `NoPlan` where there is none.
    ///
    /// # Errors
    ///
    /// What is wrong with it.
    pub fn check(&self, case: &Case, problem: &Problem, query: usize) -> Result<(), String> {
        let fault = match (&self.plan, case.queries[query].optimal_cost) {
            (Err(PlanError::NoPlan), None) => return Ok(()),
            (Ok((cost, plan)), _) if problem.replay(query, plan) != Some(*cost) => {
                "the plan does not replay at its cost".to_owned()
            }
            (Ok((cost, _)), Some(optimal)) if *cost == optimal => return Ok(()),
            (found, optimal) => format!("expected cost {optimal:?}, got {found:?}"),
        };
        Err(format!("{}, query {query}: {fault}", case.name))
    }
}

struct Ours<D: Domain, S> {
    planner: Box<AnyPlanner<D, S>>,
    queries: Vec<(D::State, D::Goal)>,
}

#[allow(dead_code, reason = "there may be no cases to compile")]
pub fn solver<D: Domain>(case: &Case, planner: AnyPlanner<D, impl Storage<D>>) -> Box<dyn Solver> {
    let goals = case.goals();
    let queries = case.queries.iter().map(|query| {
        let mut start = D::State::default();
        for &fact in D::FACTS {
            let value = match &query.init[&fact.to_string()] {
                Literal::Bool(value) => Value::Bool(*value),
                Literal::Int(value) => Value::Int(*value),
                Literal::Variant(name) => Value::Variant(name),
            };
            D::set_value(&mut start, fact, value).unwrap_or_else(|error| panic!("{}: {fact}: {error}", case.name));
        }
        (start, D::GOALS[goals.iter().position(|goal| **goal == query.goal).expect("every goal is listed")])
    });
    Box::new(Ours { planner: Box::new(planner), queries: queries.collect() })
}

impl<D: Domain, S: Storage<D>> Solver for Ours<D, S> {
    fn run(&mut self, query: usize) {
        let (start, goal) = self.queries[query];
        black_box(&self.planner.plan(start, goal));
    }

    fn idle(&mut self, query: usize) {
        let (start, goal) = self.queries[query];
        black_box((start, goal));
    }

    fn answer(&mut self, query: usize) -> Answer {
        let (start, goal) = self.queries[query];
        let position = |action: &D::Action| D::ACTIONS.binary_search(action).expect("every action is listed");
        let plan =
            self.planner.plan(start, goal).map(|plan| (plan.cost(), plan.actions().iter().map(position).collect()));
        Answer { plan, expansions: self.planner.expansions() }
    }

    fn table_bytes(&self) -> usize {
        D::TABLE_BYTES
    }

    fn peak_nodes(&self) -> (usize, usize) {
        let node_bytes = (size_of::<goap_core::Planner<D, 128>>() - size_of::<goap_core::Planner<D, 64>>()) / 64;
        (self.planner.peak_nodes(), node_bytes)
    }
}
