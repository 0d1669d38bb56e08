//! What the game records: copies of its agents and their events, made on the game's threads.

pub mod actor_answers;
pub mod event;
pub mod key;
pub mod scene;
pub mod snapshot;

use goap_core::Named;

/// The place of an action, goal, fact or target in its domain's list.
pub fn index_of(name: impl Named) -> usize {
    name.__index()
}
