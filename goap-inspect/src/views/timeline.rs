//! A recorded event, as the page gets it.

use super::catalog::Catalog;
use crate::record::event::AnyEvent;
use goap_core::FactType;
use serde_json::{Value as Json, json};

pub fn describe(event: &dyn AnyEvent, catalog: &Catalog) -> Json {
    let facts = catalog.facts.iter().zip(event.facts()).map(|(fact, number)| match fact.ty {
        FactType::Bool => Json::from(number != 0),
        FactType::Enum(variants) => variants.get(number as usize).copied().into(),
        _ => number.into(),
    });
    let mut entry = json!(event.tell());
    entry["facts"] = facts.collect();
    entry
}
