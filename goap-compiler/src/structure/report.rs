//! What the structure offers a goal, as a line for a contributor.

use super::build;
use crate::diagnostics::counted;
use crate::model::Model;
use crate::tables::Tables;

/// A line for each goal.
pub fn report(model: &Model, tables: &Tables) -> Vec<String> {
    let Some(records) = build(model, tables) else {
        return vec![
            "structure: none, since the domain is small or its planner lean".to_owned();
            model.goals.members.len()
        ];
    };
    let resources = counted(records.resources.len() - records.sums, "resource");
    let verdicts = records.objectives.iter().map(|goal| if goal.outgrows_tables { "outgrow" } else { "fit" });
    verdicts.map(|verdict| format!("structure: {resources}, and the goal's counts {verdict} the tables")).collect()
}
