//! What the structure offers a goal, as a line for a contributor.

use super::resources::Resources;
use super::{build, outgrows_tables};
use crate::diagnostics::counted;
use crate::model::Model;
use crate::tables::Tables;

/// A line for each goal.
pub fn report(model: &Model, tables: &Tables) -> Vec<String> {
    let goals = 0..model.goals.members.len();
    let Some(structure) = build(model, tables) else {
        let line =
            "structure: none, since the domain or its `table_bytes` is small, or it is past the structure's limits";
        return goals.map(|_| line.to_owned()).collect();
    };
    let resources = Resources::new(model, &tables.steps);
    let line = |goal| {
        let verdict = if outgrows_tables(model, tables, &resources, goal) { "outgrow" } else { "fit" };
        format!("structure: {}, and the goal's counts {verdict} the tables", counted(structure.facts.len(), "resource"))
    };
    goals.map(line).collect()
}
