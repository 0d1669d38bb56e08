//! A domain's values and names, as the page gets them.

use crate::record::index_of;
use goap_core::{Domain, Named, Names, Value};
use serde_json::Value as Json;

pub fn value_to_json(value: Value<'_>) -> Json {
    match value {
        Value::Bool(value) => value.into(),
        Value::Int(value) => value.into(),
        other => other.to_string().into(),
    }
}

/// The value of every fact, in order.
pub fn state_to_json<D: Domain>(state: D::State) -> Json {
    D::of_state(state).facts().iter().map(|fact| value_to_json(D::value(state, fact))).collect()
}

pub fn indices<D: Domain>(actions: &[D::Action]) -> Vec<usize> {
    actions.iter().copied().map(index_of).collect()
}

/// The inverse of [`index_of`], for a number that the inspector has made itself.
pub fn nth<N: Named>(all: Names<N>, index: usize) -> N {
    all.get(index).expect("the number is the domain's own")
}
