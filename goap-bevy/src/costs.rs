//! The world's say in one agent's plans.

use bevy_ecs::prelude::*;
use goap_core::{Actor, Domain};
use std::collections::BTreeMap;

/// What the world adds to the costs in this entity's plans. Sensors keep it up to date.
///
/// Whatever is not set is free, and `None` is a veto. Setting or lifting a veto makes the agent
/// [reconsider](goap_core::Agent::reconsider); other changes count from its next search.
#[derive(Component, Clone, Debug)]
pub struct Costs<D: Domain> {
    added: BTreeMap<D::Action, Option<u32>>,
    travel: BTreeMap<Leg<D>, Option<u32>>,
    pub(crate) vetoes_changed: bool,
}

type Leg<D> = (Option<<D as Domain>::Target>, <D as Domain>::Target);

impl<D: Domain> Costs<D> {
    /// Adds `cost` to each use of `action`, in place of any earlier addition.
    pub fn set_added_cost(&mut self, action: D::Action, cost: Option<u32>) {
        self.vetoes_changed |= set(&mut self.added, action, cost);
    }

    /// Prices the way from one kind of target to another. `from` is `None` for where the agent stands.
    pub fn set_travel(&mut self, from: Option<D::Target>, to: D::Target, cost: Option<u32>) {
        self.vetoes_changed |= set(&mut self.travel, (from, to), cost);
    }
}

impl<D: Domain> Default for Costs<D> {
    fn default() -> Self {
        Self { added: BTreeMap::new(), travel: BTreeMap::new(), vetoes_changed: false }
    }
}

const FREE: Option<u32> = Some(0);

/// Whether a veto came or went.
fn set<K: Ord>(costs: &mut BTreeMap<K, Option<u32>>, key: K, cost: Option<u32>) -> bool {
    costs.insert(key, cost).unwrap_or(FREE).is_some() != cost.is_some()
}

/// The actor with which an agent decides.
pub(crate) struct Priced<'a, D: Domain>(pub Option<&'a Costs<D>>);

impl<D: Domain> Actor<D> for Priced<'_, D> {
    fn added_cost(&mut self, action: D::Action) -> Option<u32> {
        self.0.and_then(|costs| costs.added.get(&action).copied()).unwrap_or(FREE)
    }

    fn travel(&mut self, from: Option<D::Target>, to: D::Target) -> Option<u32> {
        self.0.and_then(|costs| costs.travel.get(&(from, to)).copied()).unwrap_or(FREE)
    }
}
