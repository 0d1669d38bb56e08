//! What the game records: copies of its agents and their events, made on the game's threads.

pub mod actor_answers;
pub mod change;
pub mod charter;
pub mod event;
pub mod key;
pub mod order;
pub mod scene;
pub mod snapshot;
pub mod toll;

use goap_core::{Domain, Named, Names};

/// The place of an action, goal, fact or target in its domain's list.
pub fn index_of(name: impl Named) -> usize {
    name.__index()
}

/// The inverse of [`index_of`], for a number from a page or a file.
pub fn pick<N: Named>(all: Names<N>, index: usize, what: &str) -> Result<N, String> {
    all.get(index).ok_or_else(|| format!("the domain has no {what} number {index}"))
}

/// The number in each fact of `state`, and then in each tunable.
pub fn numbers_of<D: Domain>(state: D::State) -> impl Iterator<Item = i32> {
    let (domain, bits) = (D::of_state(state), D::__pack(state));
    domain.fields().take(domain.facts().len() + domain.tunable_count()).map(move |(field, _)| field.get(&bits))
}
