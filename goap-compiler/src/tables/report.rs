//! What was built for a goal and why, as text for a contributor.

use super::{Tables, Variable};
use crate::diagnostics::counted;
use crate::ids::TableId;
use crate::model::Model;

/// Why a goal has the tables that it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rationale {
    NoBytes,
    TooIntricate,
    Whole { states: usize, exact: bool },
    Patterns { states: usize, bytes: usize },
}

impl Tables {
    pub fn report(&self, model: &Model, goal: usize) -> String {
        let relevance = &self.relevance[goal];
        let facts = (0..model.tuned().end).filter(|&fact| relevance.needs[fact].matters());
        let mut lines = vec![
            format!("goal {}: {}", model.goal_label(goal), self.reason(goal)),
            format!("facts that matter: {}", joined(facts.map(|fact| model.fact_label(fact)))),
            format!(
                "actions that can help: {}",
                joined(relevance.actions.iter().map(|&action| model.action_label(action)))
            ),
        ];
        let heuristic = &self.heuristics[goal];
        for (number, sum) in heuristic.sums.iter().enumerate() {
            lines.extend(sum.iter().map(|&table| format!("sum {number}: {}", self.summary(model, table))));
        }
        lines.extend(heuristic.policy.map(|table| format!("policy: {}", self.summary(model, table))));
        lines.join("\n  ") + "\n"
    }

    fn reason(&self, goal: usize) -> String {
        let states = |count| if count == usize::MAX { "countless states".to_owned() } else { counted(count, "state") };
        match self.rationales[goal] {
            _ if self.wants[goal].is_none() => "no tables, since it can never hold".to_owned(),
            Rationale::NoBytes => "no tables, since `table_bytes` is 0".to_owned(),
            Rationale::TooIntricate => {
                "no tables, since splitting its actions into cases took too much work".to_owned()
            }
            Rationale::Whole { states: count, exact: true } => {
                format!("exact distances, since its {} fit", states(count))
            }
            Rationale::Whole { states: count, exact: false } => {
                format!("lower bounds for all its {}, since some action does not split exactly", states(count))
            }
            Rationale::Patterns { states: count, bytes } => {
                format!("pattern databases in {bytes} bytes, since its {} take too much room or work", states(count))
            }
        }
    }

    fn summary(&self, model: &Model, id: TableId) -> String {
        let table = &self.tables[id];
        let variables = table.variables.iter().map(|variable| match variable {
            Variable::Classes(fact, classes) => format!("{} ({} classes)", model.fact_label(*fact), classes.len()),
            Variable::OneOf(facts) => format!("one of [{}]", joined(facts.iter().map(|&fact| model.fact_label(fact)))),
        });
        format!("table {id} of {} over {}", counted(table.size_in_bytes(), "byte"), joined(variables))
    }
}

fn joined(names: impl Iterator<Item = String>) -> String {
    names.reduce(|all, name| all + ", " + &name).unwrap_or_else(|| "none".to_owned())
}
