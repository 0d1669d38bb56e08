//! A domain's names and types, with the domain's own type erased.

use crate::graph::{self, Graph};
use crate::shared::lock;
use goap_core::{Domain, FactType, Named, Value, explain};
use serde::Deserialize;
use serde_json::{Value as Json, json};
use std::collections::HashMap;
use std::sync::{Arc, Mutex};

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Format {
    Dot,
    Mermaid,
}

pub struct Fact {
    pub name: String,
    pub ty: FactType,
    sensed: bool,
}

pub struct Catalog {
    pub name: &'static str,
    pub facts: Vec<Fact>,
    pub actions: Vec<String>,
    pub goals: Vec<String>,
    pub export: fn(Format) -> String,
    draw: fn(Option<usize>) -> Graph,
    graphs: Mutex<HashMap<Option<usize>, Arc<Graph>>>,
}

impl Catalog {
    pub fn of<D: Domain>() -> Self {
        let fact =
            |&fact: &D::Fact| Fact { name: fact.to_string(), ty: D::fact_type(fact), sensed: D::is_sensed(fact) };
        Self {
            name: D::NAME,
            facts: D::FACTS.iter().map(fact).collect(),
            actions: D::ACTIONS.iter().map(ToString::to_string).collect(),
            goals: D::GOALS.iter().map(ToString::to_string).collect(),
            export: |format| match format {
                Format::Dot => explain::dot::<D>().to_string(),
                Format::Mermaid => explain::mermaid::<D>().to_string(),
            },
            draw: graph::draw::<D>,
            graphs: Mutex::default(),
        }
    }

    /// The graph of one goal, or of the whole domain.
    pub fn graph(&self, goal: Option<usize>) -> Result<Arc<Graph>, String> {
        if goal.is_some_and(|goal| goal >= self.goals.len()) {
            return Err(format!("`{}` has no such goal", self.name));
        }
        Ok(lock(&self.graphs).entry(goal).or_insert_with(|| Arc::new((self.draw)(goal))).clone())
    }

    pub fn to_json(&self) -> Json {
        let fact = |fact: &Fact| {
            let (range, variants) = match fact.ty {
                FactType::Int { low, high } => (Some([low, high]), None),
                FactType::Enum(variants) => (None, Some(variants)),
                _ => (None, None),
            };
            json!({ "name": fact.name, "sensed": fact.sensed, "range": range, "variants": variants })
        };
        let facts: Vec<_> = self.facts.iter().map(fact).collect();
        json!({ "name": self.name, "facts": facts, "actions": self.actions, "goals": self.goals })
    }
}

/// The place of a name in its domain's list, which is sorted as it is declared.
pub fn index_of<T: Named>(all: &[T], name: T) -> usize {
    all.partition_point(|&other| other < name)
}

pub fn value_to_json(value: Value<'_>) -> Json {
    match value {
        Value::Bool(value) => value.into(),
        Value::Int(value) => value.into(),
        other => other.to_string().into(),
    }
}

/// The value of every fact, in order.
pub fn state_to_json<D: Domain>(state: D::State) -> Json {
    D::FACTS.iter().map(|&fact| value_to_json(D::value(state, fact))).collect()
}

pub fn indices<D: Domain>(actions: &[D::Action]) -> Vec<usize> {
    actions.iter().map(|&action| index_of(D::ACTIONS, action)).collect()
}
