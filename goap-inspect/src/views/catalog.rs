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
    pub goals: Vec<String>,
    /// The kind, the declared name and the text of each doc comment.
    docs: &'static [(&'static str, &'static str, &'static str)],
}

impl Catalog {
    pub fn of<D: Domain>() -> Self {
        let fact =
            |&fact: &D::Fact| FactEntry { name: fact.to_string(), ty: D::fact_type(fact), sensed: D::is_sensed(fact) };
        Self {
            name: D::NAME,
            facts: D::FACTS.iter().map(fact).collect(),
            actions: D::ACTIONS.iter().map(ToString::to_string).collect(),
            goals: D::GOALS.iter().map(ToString::to_string).collect(),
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
