//! The JSON form of a case. The build step reads it too.

#![allow(missing_docs)]

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// One domain, and queries whose right answers are known.
#[derive(Deserialize, Serialize)]
pub struct Case {
    pub name: String,
    pub facts: Vec<Fact>,
    pub actions: Vec<Action>,
    pub queries: Vec<Query>,
    pub reference: Option<Reference>,
}

#[derive(Deserialize, Serialize)]
pub struct Fact {
    pub name: String,
    #[serde(flatten)]
    pub kind: Kind,
}

#[derive(Deserialize, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Kind {
    Bool,
    Enum { values: Vec<String> },
    Int { min: i32, max: i32 },
}

#[derive(Deserialize, Serialize)]
pub struct Action {
    pub name: String,
    pub cost: u32,
    pub pre: Vec<Clause>,
    pub eff: Vec<Clause>,
}

/// A fact, an operator and a value: a condition or an effect.
pub type Clause = (String, String, Literal);

#[derive(Clone, PartialEq, Deserialize, Serialize)]
#[serde(untagged)]
pub enum Literal {
    Bool(bool),
    Int(i32),
    Variant(String),
}

#[derive(Deserialize, Serialize)]
pub struct Query {
    pub init: BTreeMap<String, Literal>,
    pub goal: Vec<Clause>,
    /// `None` where no plan exists.
    pub optimal_cost: Option<u32>,
}

/// What Fast Downward needed.
#[derive(Deserialize, Serialize)]
pub struct Reference {
    pub ipdb: Effort,
}

#[derive(Deserialize, Serialize)]
pub struct Effort {
    pub expanded: u64,
}

impl Case {
    /// The distinct goals, in the order in which the queries first ask for them.
    pub fn goals(&self) -> Vec<&Vec<Clause>> {
        let mut goals = Vec::new();
        for query in &self.queries {
            if !goals.contains(&&query.goal) {
                goals.push(&query.goal);
            }
        }
        goals
    }
}
