//! A test of a fact, such as `hunger > 60`.

use super::names::{choices, fold};
use crate::record::snapshot::AnySnapshot;
use crate::views::catalog::Catalog;
use goap_core::{FactType, Value};
use std::cmp::Ordering::{self, Equal, Greater, Less};

/// Longer signs first, so that `<=` is not read as `<`.
const SIGNS: [(&str, &[Ordering]); 7] = [
    ("==", &[Equal]),
    ("!=", &[Less, Greater]),
    ("<=", &[Less, Equal]),
    (">=", &[Greater, Equal]),
    ("=", &[Equal]),
    ("<", &[Less]),
    (">", &[Greater]),
];

pub struct Comparison {
    fact: usize,
    accepted: &'static [Ordering],
    value: Value<'static>,
}

/// One for each domain in which the test makes sense.
pub type Comparisons = Vec<Option<Comparison>>;

pub fn find_fact(catalog: &Catalog, name: &str) -> Option<usize> {
    let name = fold(name);
    catalog.facts.iter().position(|fact| fold(&fact.name) == name)
}

/// `None` if `text` has no sign.
pub fn parse(text: &str, catalogs: &[&Catalog]) -> Option<Result<Comparisons, String>> {
    let (name, rest) = text.split_at(text.find(['=', '!', '<', '>'])?);
    let (value, accepted) = SIGNS.iter().find_map(|&(sign, accepted)| Some((rest.strip_prefix(sign)?, accepted)))?;
    let compare = |catalog: &&Catalog| Some(Comparison::new(catalog, find_fact(catalog, name)?, accepted, value));
    let attempts: Vec<_> = catalogs.iter().map(compare).collect();
    if attempts.iter().flatten().any(Result::is_ok) {
        return Some(Ok(attempts.into_iter().map(|attempt| attempt?.ok()).collect()));
    }
    // A domain that has the fact knows best what is wrong.
    let fault = attempts.into_iter().flatten().find_map(Result::err);
    Some(Err(fault.unwrap_or_else(|| {
        let facts = catalogs.iter().flat_map(|catalog| &catalog.facts).map(|fact| fact.name.as_str());
        format!("there is no fact `{name}`; the facts are {}", choices(name, facts))
    })))
}

impl Comparison {
    fn new(catalog: &Catalog, fact: usize, accepted: &'static [Ordering], text: &str) -> Result<Self, String> {
        let (name, ty) = (&catalog.facts[fact].name, catalog.facts[fact].ty);
        let value = match parse_value(ty, text) {
            Some(value) => value,
            None if text.is_empty() => return Err(format!("`{name}` needs a value after the sign: it takes {ty}")),
            None => return Err(format!("`{name}` takes {ty}, not `{text}`")),
        };
        let asks_for_order = accepted.contains(&Less) != accepted.contains(&Greater);
        if asks_for_order && !matches!(ty, FactType::Int { .. }) {
            return Err(format!("test `{name}` with == or !="));
        }
        Ok(Self { fact, accepted, value })
    }

    pub fn holds(&self, agent: &dyn AnySnapshot) -> bool {
        self.accepted.contains(&match (agent.value(self.fact), self.value) {
            (Value::Int(actual), Value::Int(value)) => actual.cmp(&value),
            (actual, value) if actual == value => Equal,
            _ => Less,
        })
    }
}

fn parse_value(ty: FactType, text: &str) -> Option<Value<'static>> {
    let text = fold(text);
    match ty {
        FactType::Int { low, high } => text.parse().ok().filter(|value| (low..=high).contains(value)).map(Value::Int),
        FactType::Enum(variants) => {
            let unqualified = text.rsplit("::").next()?;
            variants.iter().copied().find(|variant| fold(variant) == unqualified).map(Value::Variant)
        }
        _ => text.parse().ok().map(Value::Bool),
    }
}
