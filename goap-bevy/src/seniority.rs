//! The order in which entities became agents. Neither their ids nor a query's order tell that.

use bevy_ecs::prelude::*;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The earlier agent has the lesser. It is not `Clone`, so that a cloned entity gets its own.
#[derive(Component, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Seniority(u64);

impl Seniority {
    /// Worlds share the count, which changes the order within none of them.
    pub fn next() -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        Self(COUNT.fetch_add(1, Relaxed))
    }
}
