//! A domain's names, types and doc comments, with the domain's own type erased.

use goap_core::{Domain, FactType};
use serde_json::{Value as Json, json};

pub struct FactEntry {
    pub name: String,
    pub ty: FactType,
    sensed: bool,
}

pub struct Catalog {
    pub name: &'static str,
    pub facts: Vec<FactEntry>,
    pub actions: Vec<String>,
    /// The goals, and then an order.
    pub goals: Vec<String>,
    /// The kind, the declared name and the text of each doc comment.
    docs: &'static [(&'static str, &'static str, &'static str)],
}

/// An order goes by the number after the last goal's, and by a name that no goal has.
pub fn goal_name<D: Domain>(index: usize) -> String {
    let is_taken = || D::GOALS.iter().any(|goal| goal.to_string().eq_ignore_ascii_case("order"));
    D::GOALS.get(index).map_or_else(|| if is_taken() { "given-order" } else { "order" }.into(), ToString::to_string)
}

impl Catalog {
    pub fn of<D: Domain>() -> Self {
        let fact =
            |&fact: &D::Fact| FactEntry { name: fact.to_string(), ty: D::fact_type(fact), sensed: D::is_sensed(fact) };
        Self {
            name: D::NAME,
            facts: D::FACTS.iter().map(fact).collect(),
            actions: D::ACTIONS.iter().map(ToString::to_string).collect(),
            goals: (0..=D::GOALS.len()).map(goal_name::<D>).collect(),
            docs: goap_core::__private::docs::<D>(),
        }
    }

    pub fn to_json(&self) -> Json {
        let fact = |fact: &FactEntry| {
            let (range, variants) = match fact.ty {
                FactType::Int { low, high } => (Some([low, high]), None),
                FactType::Enum(variants) => (None, Some(variants)),
                _ => (None, None),
            };
            json!({ "name": fact.name, "sensed": fact.sensed, "range": range, "variants": variants })
        };
        let facts: Vec<_> = self.facts.iter().map(fact).collect();
        let docs: Json = self.docs.iter().map(|(kind, name, text)| (format!("{kind} {name}"), *text)).collect();
        json!({ "name": self.name, "facts": facts, "actions": self.actions, "goals": self.goals, "docs": docs })
    }
}
