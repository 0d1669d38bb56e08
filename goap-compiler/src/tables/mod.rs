//! What the compiler works out for the planner: simplified actions, what matters to each goal, and
//! how far each situation is from it.
//!
//! All of it holds for every start state, not only those that the defaults can reach.

mod allotment;
mod blueprint;
mod cases;
mod classes;
mod encode;
mod frame;
mod graph;
mod growth;
mod invariants;
mod matcher;
mod node_bound;
mod normal_form;
mod pattern_database;
mod patterns;
mod queue;
mod relevance;
mod report;
mod samples;
mod table;
mod task;
#[cfg(test)]
mod tests;
mod values;

pub use blueprint::Blueprint;
pub use normal_form::{Conjunction, NormalAction};
pub use relevance::Relevance;
pub use report::Rationale;
pub use table::{Classifier, Heuristic, Table, Turn, Variable};
pub use values::Values;

use crate::ids::{IdVec, TableId};
use crate::model::Model;
use std::rc::Rc;

pub struct Tables {
    /// Per action; `None` where it can never run.
    pub steps: Vec<Option<NormalAction>>,
    /// The `travel` block.
    pub journey: Option<NormalAction>,
    /// Per goal; `None` where it can never hold.
    pub wants: Vec<Option<Conjunction>>,
    /// Per goal. Many may share one.
    pub relevance: Vec<Rc<Relevance>>,
    pub heuristics: Vec<Heuristic>,
    pub rationales: Vec<Rationale>,
    pub tables: IdVec<TableId, Table>,
    pub blueprints: Vec<Blueprint>,
    pub node_bound: Option<usize>,
}

impl Tables {
    /// Everything but the distance tables.
    pub fn none(model: &Model) -> Self {
        let mut ranges = model.ranges();
        let steps: Vec<_> =
            model.actions.members.iter().map(|action| NormalAction::new(model, action, &mut ranges)).collect();
        let wants: Vec<_> = (model.goals.members.iter())
            .map(|goal| Conjunction::new(goal.wants.iter().map(|want| want.expr.clone()).collect(), &mut ranges))
            .collect();
        let journey = model.travel.as_ref().map(|travel| NormalAction::of_travel(model, travel, &mut ranges));
        Self {
            relevance: relevance::per_goal(model, &steps, &wants),
            heuristics: wants.iter().map(|_| Heuristic::default()).collect(),
            rationales: vec![Rationale::NoBytes; wants.len()],
            tables: IdVec::default(),
            blueprints: Vec::new(),
            node_bound: node_bound::of(model, steps.iter().flatten().chain(&journey)),
            journey,
            steps,
            wants,
        }
    }

    pub fn bytes(&self) -> usize {
        self.tables.iter().map(Table::size_in_bytes).sum()
    }
}

pub fn build(model: &Model) -> Tables {
    let mut tables = Tables::none(model);
    if model.options.table_bytes > 0 {
        allotment::allot(model, &mut tables);
    }
    tables
}
