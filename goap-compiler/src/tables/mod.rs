//! What the compiler works out for the planner: simplified actions, what matters to each goal, and
//! how far each situation is from it.
//!
//! All of it holds for every start state, not only those that the defaults can reach.

mod budget;
mod cases;
mod classes;
mod encode;
mod frame;
mod groups;
mod growth;
mod matcher;
mod node_bound;
mod patterns;
mod projection;
mod queue;
mod relevance;
mod samples;
mod space;
mod step;
mod table;
mod values;
mod work;

pub use relevance::Relevance;
pub use step::{Conjunction, Step};
pub use table::{Classifier, Digit, Guide, Table, Turn};
pub use values::Values;

use crate::model::Model;

pub struct Tables {
    /// Per action; `None` where it can never run.
    pub steps: Vec<Option<Step>>,
    /// Per goal; `None` where it can never hold.
    pub wants: Vec<Option<Conjunction>>,
    pub relevance: Vec<Relevance>,
    pub guides: Vec<Guide>,
    pub tables: Vec<Table>,
    pub node_bound: Option<usize>,
}

impl Tables {
    /// Everything but the distance tables.
    pub fn none(model: &Model) -> Self {
        let mut ranges = model.ranges();
        let steps: Vec<_> = model.actions.members.iter().map(|action| Step::new(model, action, &mut ranges)).collect();
        let wants: Vec<_> = (model.goals.members.iter())
            .map(|goal| Conjunction::new(goal.wants.iter().map(|want| want.expr.clone()).collect(), &mut ranges))
            .collect();
        Self {
            relevance: relevance::per_goal(model, &steps, &wants),
            guides: wants.iter().map(|_| Guide::default()).collect(),
            tables: Vec::new(),
            node_bound: node_bound::of(model, &steps),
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
        budget::spend(model, &mut tables);
    }
    tables
}
