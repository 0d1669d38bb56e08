//! The planners for the books and the numeric problems, which have no hooks.

use crate::case::Case;
use crate::solver::{condition, defaults, node_bytes, value};
use crate::{Answer, Setup, Solver};
use goap_core::{Condition, Domain, HeapPlanner, Plan, PlanError, Query};
use std::hint::black_box;

struct Unhooked<D: Domain> {
    domain: D,
    planner: HeapPlanner<D>,
    setup: Setup,
    /// Without conditions, a query is for the domain's goal.
    queries: Vec<(D::State, Vec<Condition<D>>)>,
}

fn solver<D: Domain>(domain: D, setup: Setup, queries: Vec<(D::State, Vec<Condition<D>>)>) -> Box<dyn Solver> {
    let mut planner = HeapPlanner::with_nodes(setup.nodes).expect("there is memory for the nodes");
    planner.__serve(domain).expect("the domain is live");
    Box::new(Unhooked { domain, planner, setup, queries })
}

/// The domain may have more facts than the case, and those keep their defaults.
pub fn for_orders<D: Domain>(domain: D, case: &Case, setup: Setup) -> Box<dyn Solver> {
    let queries = case.queries.iter().map(|query| {
        let mut start = defaults(domain);
        for fact in domain.facts().iter() {
            if let Some(literal) = query.init.get(&fact.to_string()) {
                D::set_value(&mut start, fact, value(literal)).unwrap_or_else(|error| panic!("{fact}: {error}"));
            }
        }
        (start, query.goal.iter().map(|clause| condition(domain, clause)).collect())
    });
    solver(domain, setup, queries.collect())
}

pub fn for_goal<D: Domain>(domain: D, setup: Setup) -> Box<dyn Solver> {
    solver(domain, setup, vec![(defaults(domain), Vec::new())])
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
        let query = match self.domain.goals().get(0).filter(|_| conditions.is_empty()) {
            Some(goal) => Query::new(start, goal),
            None => Query::conditions(start, conditions),
        };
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
        self.domain.table_bytes()
    }

    fn peak_nodes(&self) -> (usize, usize) {
        (self.planner.peak_nodes(), node_bytes::<D>())
    }
}
