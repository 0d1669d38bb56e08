//! What needs what: the domain relaxed to resources, for the estimates that each query completes
//! with its own start, costs and distances.
//!
//! It is the monotone numeric relaxation of Hoffmann, "The Metric-FF Planning System" (JAIR 2003),
//! but keeps what actions use up.

mod order;
mod price;
mod recipe;
mod report;
mod resources;
mod tabulate;
#[cfg(test)]
mod tests;
mod undoing;

pub use price::Price;
pub use report::report;
pub use tabulate::Records;

use crate::model::{FactId, Model, Type};
use crate::tables::{Conjunction, NormalAction, Tables};
use goap_shared::structure::MOST_ACTIONS;
use recipe::Recipe;
use resources::Resources;

/// A domain with no more situations than this is searched quickly enough without a structure.
const FEWEST_SITUATIONS: usize = 1 << 10;

/// A smaller `table_bytes` asks for a small program, and the estimates' code takes more than that.
const FEWEST_TABLE_BYTES: usize = 4096;

/// Past these and `MOST_ACTIONS`, the structure would weigh more on the build and on a planner's size than is fair.
const MOST_RESOURCES: usize = 4096;
const MOST_LINKS: usize = 1 << 16;

/// No table tells this many combinations of counts apart.
const MOST_TABLED_COUNTS: u64 = 1 << 20;

pub struct Structure {
    /// The gauges do not say yet where their facts are.
    pub records: Records,
    /// Per resource.
    pub facts: Vec<FactId>,
    /// Per action.
    pub prices: Vec<Price>,
}

/// `None` for a domain that does without.
pub fn build(model: &Model, tables: &Tables) -> Option<Structure> {
    let is_small = tables.node_bound.is_some_and(|bound| bound <= FEWEST_SITUATIONS);
    if is_small || model.options.table_bytes < FEWEST_TABLE_BYTES {
        return None;
    }
    let resources = Resources::new(model, &tables.steps);
    if resources.all.len() > MOST_RESOURCES || tables.steps.len() > MOST_ACTIONS {
        return None;
    }
    let mut links = 0;
    let mut relax = |step: Option<&NormalAction>| {
        let recipe = step.map(|step| Recipe::new(model, &resources, step)).unwrap_or_default();
        links += recipe.links();
        (links <= MOST_LINKS).then_some(recipe)
    };
    let mut actions: Vec<_> = tables.steps.iter().map(|step| relax(step.as_ref())).collect::<Option<_>>()?;
    let test = |wants: &Option<Conjunction>| wants.clone().map(NormalAction::test);
    let goals: Vec<_> = tables.wants.iter().map(|wants| relax(test(wants).as_ref())).collect::<Option<_>>()?;
    undoing::find(&resources, &mut actions);
    let order = order::products_first(resources.all.len(), &actions);
    let outgrows: Vec<_> = (0..goals.len()).map(|goal| outgrows_tables(model, tables, &resources, goal)).collect();
    Some(Structure {
        facts: order.iter().map(|&resource| resources.all[resource].0).collect(),
        records: Records::new(model, &resources, &order, &actions, &goals, &outgrows),
        prices: price::of_all(&resources, &tables.steps),
    })
}

fn outgrows_tables(model: &Model, tables: &Tables, resources: &Resources, goal: usize) -> bool {
    let is_count = |&fact: &FactId| {
        matches!(model.facts.members[fact].ty, Type::Int(_))
            && resources.is_written[fact]
            && tables.relevance[goal].needs[fact].matters()
    };
    let counts = (0..model.facts.members.len()).filter(is_count).map(|fact| model.range(fact).count());
    tables.heuristics[goal].policy.is_none() && counts.fold(1, u64::saturating_mul) > MOST_TABLED_COUNTS
}
