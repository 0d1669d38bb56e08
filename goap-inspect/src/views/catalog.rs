//! A domain's names, types and doc comments, with the domain's own type erased.

use goap_core::{Domain, FactType, Tunable};
use serde::Serialize;
use serde_json::{Value as Json, json};

pub struct FactEntry {
    pub name: String,
    pub ty: FactType,
    sensed: bool,
}

#[derive(Serialize)]
struct TunableEntry {
    name: &'static str,
    range: [i32; 2],
    default: i32,
}

pub struct Catalog {
    pub name: &'static str,
    pub facts: Vec<FactEntry>,
    pub actions: Vec<String>,
    /// The goals, and then an order.
    pub goals: Vec<String>,
    tunables: Vec<TunableEntry>,
    /// Lines to paste, each after its file's name and a line break. A number between NULs stands for that value.
    tunable_source: Vec<String>,
    /// The text of each doc comment, by the kind and the name of its declaration.
    docs: Json,
}

/// An order goes by the number after the last goal's, and by a name that no goal has.
pub fn goal_name<D: Domain>(domain: D, index: usize) -> String {
    let is_taken = || domain.goals().iter().any(|goal| goal.to_string().eq_ignore_ascii_case("order"));
    domain
        .goals()
        .get(index)
        .map_or_else(|| if is_taken() { "given-order" } else { "order" }.into(), |name| name.to_string())
}

impl Catalog {
    pub fn of<D: Domain>(domain: D) -> Self {
        let fact =
            |fact: D::Fact| FactEntry { name: fact.to_string(), ty: D::fact_type(fact), sensed: D::is_sensed(fact) };
        let tunable = |it: Tunable<D>| TunableEntry {
            name: it.name(),
            range: it.range().into_inner().into(),
            default: it.default_value(),
        };
        Self {
            name: domain.name(),
            facts: domain.facts().iter().map(fact).collect(),
            actions: domain.actions().iter().map(|name| name.to_string()).collect(),
            goals: (0..=domain.goals().len()).map(|goal| goal_name(domain, goal)).collect(),
            tunables: domain.tunables().map(tunable).collect(),
            tunable_source: domain.tunable_source().map(|line| line.to_string()).collect(),
            docs: domain.docs().map(|(kind, name, text)| (format!("{kind} {}", &*name), text.to_string())).collect(),
        }
    }

    /// `value`, if that tunable can take it.
    pub fn tunable_value(&self, tunable: usize, value: i64) -> Result<i32, String> {
        let entry = self.tunables.get(tunable).ok_or_else(|| format!("there is no tunable number {tunable}"))?;
        let TunableEntry { name, range: [low, high], .. } = *entry;
        let fitting = i32::try_from(value).ok().filter(|value| (low..=high).contains(value));
        fitting.ok_or_else(|| format!("`{name}` takes an integer in {low}..={high}, not {value}"))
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
        json!({
            "name": self.name,
            "facts": facts,
            "actions": self.actions,
            "goals": self.goals,
            "tunables": self.tunables,
            "tunableSource": self.tunable_source,
            "docs": self.docs,
        })
    }
}
