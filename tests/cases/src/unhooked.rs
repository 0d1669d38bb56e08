//! The planners for the books and the numeric problems, which have no hooks.

use crate::case::Case;
use crate::solver::{condition, node_bytes, value};
use crate::{Answer, Setup, Solver};
use goap_core::{Condition, Domain, HeapPlanner, Plan, PlanError, Query};
use std::hint::black_box;

struct Unhooked<D: Domain> {
    planner: HeapPlanner<D>,
    setup: Setup,
    /// Without conditions, a query is for the domain's goal.
    queries: Vec<(D::State, Vec<Condition<D>>)>,
}

fn solver<D: Domain>(setup: Setup, queries: Vec<(D::State, Vec<Condition<D>>)>) -> Box<dyn Solver> {
    let planner = HeapPlanner::with_nodes(setup.nodes).expect("there is memory for the nodes");
    Box::new(Unhooked { planner, setup, queries })
}

/// The domain may have more facts than the case, and those keep their defaults.
pub fn for_orders<D: Domain>(case: &Case, setup: Setup) -> Box<dyn Solver> {
    let queries = case.queries.iter().map(|query| {
        let mut start = D::State::default();
        for &fact in D::FACTS {
            if let Some(literal) = query.init.get(&fact.to_string()) {
                D::set_value(&mut start, fact, value(literal)).unwrap_or_else(|error| panic!("{fact}: {error}"));
            }
        }
        (start, query.goal.iter().map(condition).collect())
    });
    solver::<D>(setup, queries.collect())
}

pub fn for_goal<D: Domain>(setup: Setup) -> Box<dyn Solver> {
    solver::<D>(setup, vec![(D::State::default(), Vec::new())])
}

pub fn replay<D: Domain>(plan: &[usize]) -> Option<u32> {
    let (mut state, mut cost) = (D::State::default(), 0);
    for &action in plan {
        cost += D::cost(state, D::ACTIONS[action])?;
        state = D::apply(state, D::ACTIONS[action])?;
    }
    D::satisfies(state, D::GOALS[0]).then_some(cost)
}

impl<D: Domain> Unhooked<D> {
    fn solve(&mut self, number: usize) -> Result<Plan<D>, PlanError> {
        let (start, ref conditions) = self.queries[number];
        let query =
            if conditions.is_empty() { Query::new(start, D::GOALS[0]) } else { Query::conditions(start, conditions) };
        self.planner.solve(&self.setup.applied_to(query))
    }
}

impl<D: Domain> Solver for Unhooked<D> {
    fn run(&mut self, query: usize) {
        black_box(&self.solve(query));
    }

    fn idle(&mut self, query: usize) {
        black_box(&self.queries[query]);
    }

    fn answer(&mut self, query: usize) -> Answer {
        let outcome = self.solve(query);
        Answer::new(outcome, self.planner.expansions())
    }

    fn table_bytes(&self) -> usize {
        D::TABLE_BYTES
    }

    fn peak_nodes(&self) -> (usize, usize) {
        (self.planner.peak_nodes(), node_bytes::<D>())
    }
}
