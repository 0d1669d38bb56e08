//! The domain as sparse rules, from which the planner makes each query's task.
//!
//! Nothing here looks at amounts, since those may be facts that only a query knows.

mod alternatives;
mod flow;
mod journeys;
mod order;
mod report;
mod resources;
mod tabulate;
#[cfg(test)]
mod tests;

pub use report::report;
pub use tabulate::{Records, most_levels};

use crate::model::{Action, Expr, FactId, Model, Type};
use crate::tables::{Conjunction, Tables};
use alternatives::Splitter;
use flow::{Flow, Rule};
use goap_shared::structure::MOST_RULES;
use resources::Resources;

/// A domain with no more situations than this is searched to the end sooner than a task is made.
const FEWEST_SITUATIONS: usize = 1 << 10;

/// Each alternative is priced on its own, so past this many a disjunction stays one condition.
const MOST_ALTERNATIVES: usize = 8;

/// No table tells this many combinations of counts apart.
const MOST_TABLED_COUNTS: u64 = 1 << 20;

/// `None` for a domain that does without. The facts' records do not say yet where a state keeps them.
pub fn build(model: &Model, tables: &Tables) -> Option<Records> {
    if model.options.lean_planner || tables.node_bound.is_some_and(|bound| bound <= FEWEST_SITUATIONS) {
        return None;
    }
    let resources = Resources::new(model, tables.steps.iter().flatten().chain(&tables.journey));
    let destinations: Vec<_> = model.actions.members.iter().map(Action::destinations).collect();
    let mut splitter = Splitter::new(&resources, MOST_RULES.saturating_sub(destinations.iter().map(Vec::len).sum()));
    let (mut actions, mut ranges) = (Vec::new(), model.ranges());
    for (action, (step, destinations)) in tables.steps.iter().zip(destinations).enumerate() {
        let Some(step) = step else { continue };
        for (target, is_picked) in destinations {
            let alternatives = match is_picked {
                Expr::Const(_) => splitter.split(&step.requires),
                _ => step.requires.and(is_picked, &mut ranges).map(|whole| splitter.split(&whole)).unwrap_or_default(),
            };
            actions.extend(alternatives.into_iter().map(|requires| Rule { action, target, requires, step }));
        }
    }
    let goals = tables.wants.iter().enumerate().map(|(goal, wants)| {
        let alternatives = wants.as_ref().map(|wants| splitter.split(wants)).unwrap_or_default();
        (alternatives, outgrows_tables(model, tables, &resources, goal))
    });
    let goals: Vec<_> = goals.collect();
    let flows: Vec<_> = actions.iter().map(|rule| Flow::new(&resources, rule)).collect();
    let order = order::products_first(&resources, &flows);
    Some(Records::new(model, &resources, &order, (&actions, &flows, tables.journey.as_ref()), &goals, &allowed(model)))
}

/// What `never` leaves.
fn allowed(model: &Model) -> Conjunction {
    let conditions = model.never.iter().map(|clause| Expr::not(clause.expr.clone())).collect();
    let nothing = || Conjunction { tests: vec![Expr::FALSE], ..Conjunction::default() };
    Conjunction::new(conditions, &mut model.ranges()).unwrap_or_else(nothing)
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
