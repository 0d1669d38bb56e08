//! The JSON form of a case. The build step reads it too.

#![allow(missing_docs)]

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// One domain, and queries whose right answers are known.
#[derive(Clone, Deserialize, Serialize)]
pub struct Case {
    pub name: String,
    pub facts: Vec<Fact>,
    #[serde(default)]
    pub targets: Vec<String>,
    /// Those of them that have [`CANDIDATES`].
    #[serde(skip)]
    pub with_candidates: Vec<String>,
    pub actions: Vec<Action>,
    pub queries: Vec<Query>,
    pub reference: Option<Reference>,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Fact {
    pub name: String,
    #[serde(flatten)]
    pub kind: Kind,
}

#[derive(Clone, Deserialize, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Kind {
    Bool,
    Enum { values: Vec<String> },
    Int { min: i32, max: i32 },
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Action {
    pub name: String,
    pub cost: u32,
    pub pre: Vec<Clause>,
    pub eff: Vec<Clause>,
    pub at: Option<String>,
}

/// How many instances a target has in a scattered case.
pub const CANDIDATES: usize = 4;

/// A fact, an operator and a value: a condition or an effect.
pub type Clause = (String, String, Literal);

#[derive(Clone, PartialEq, Deserialize, Serialize)]
#[serde(untagged)]
pub enum Literal {
    Bool(bool),
    Int(i32),
    Variant(String),
}

impl std::fmt::Display for Literal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Bool(value) => value.fmt(f),
            Self::Int(value) => value.fmt(f),
            Self::Variant(name) => name.fmt(f),
        }
    }
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Query {
    pub init: BTreeMap<String, Literal>,
    pub goal: Vec<Clause>,
    /// `None` where no plan exists, or the problem is too large to tell.
    pub optimal_cost: Option<u32>,
    #[serde(flatten)]
    pub world: World,
    pub best_known_cost: Option<u32>,
    pub reference: Option<FirstPlan>,
}

/// What only the game knows of a query.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct World {
    /// Of each target, and of `agent`. Travel costs the Manhattan distance.
    pub positions: BTreeMap<String, [i32; 2]>,
    /// What is added to the cost of each action that is listed.
    pub added: BTreeMap<String, u32>,
    /// Whether the goal is given as conditions, and not declared.
    pub made_up: bool,
}

/// A peer's first plan for a large problem.
#[derive(Clone, Deserialize, Serialize)]
pub struct FirstPlan {
    pub cost: u32,
    pub search_s: f64,
}

/// What Fast Downward needed.
#[derive(Clone, Deserialize, Serialize)]
pub struct Reference {
    pub ipdb: Effort,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Effort {
    pub expanded: u64,
}

impl Case {
    /// The distinct goals that are declared, in the order in which the queries first ask for them.
    pub fn goals(&self) -> Vec<&Vec<Clause>> {
        let mut goals = Vec::new();
        for query in &self.queries {
            if !query.world.made_up && !goals.contains(&&query.goal) {
                goals.push(&query.goal);
            }
        }
        goals
    }

    /// The same case, with candidates for each target at which things are only gathered.
    pub fn scattered(&self) -> Self {
        let only_gives = |action: &Action| action.eff.iter().all(|(_, operator, _)| operator == "+=");
        let is_gathered =
            |target: &&String| self.actions.iter().filter(|action| action.at.as_ref() == Some(target)).all(only_gives);
        let with_candidates = self.targets.iter().filter(is_gathered).cloned().collect();
        Self { name: format!("{}_scattered", self.name), with_candidates, ..self.clone() }
    }

    /// The same case, with the top of each integer range so many times as high.
    pub fn widened(&self, times: i32) -> Self {
        let mut case = Self { name: format!("{}_wide", self.name), ..self.clone() };
        for fact in &mut case.facts {
            if let Kind::Int { max, .. } = &mut fact.kind {
                *max *= times;
            }
        }
        case
    }
}
