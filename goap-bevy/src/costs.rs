//! The world's say in one agent's plans.

use bevy_ecs::prelude::*;
#[cfg(feature = "reflect")]
use bevy_reflect::{ReflectDeserialize, ReflectSerialize, std_traits::ReflectDefault};
use goap_core::{Domain, Waypoint};
use std::collections::BTreeMap;

/// What the world adds to the costs in this entity's plans. Sensors keep it up to date.
///
/// Whatever is not set is free, or costs its
/// [distance](crate::GoapPlugin::with_distance), and `None` is a veto. Setting or lifting a veto makes the agent
/// [reconsider](goap_core::Agent::reconsider); other changes count from its next search.
#[derive(Component, Clone, Debug)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(
    feature = "reflect",
    reflect(opaque, type_path = false, Component, Clone, Debug, Serialize, Deserialize, Default)
)]
pub struct Costs<D: Domain> {
    pub(crate) added: BTreeMap<D::Action, Option<u32>>,
    pub(crate) travel: BTreeMap<Way<D>, Option<u32>>,
    pub(crate) vetoes_changed: bool,
}

/// Its ends, and the route fact that has to hold for it, if any.
pub(crate) type Way<D> = ((Option<<D as Domain>::Target>, <D as Domain>::Target), Option<<D as Domain>::Fact>);

impl<D: Domain> Costs<D> {
    /// Adds `cost` to each use of `action`, in place of any earlier addition.
    pub fn set_added_cost(&mut self, action: D::Action, cost: Option<u32>) {
        self.vetoes_changed |= set(&mut self.added, action, cost);
    }

    /// Prices the way from one kind of target to another, in place of its distance. `from` is `None` for where the
    /// agent stands.
    pub fn set_travel(&mut self, from: Option<D::Target>, to: D::Target, cost: Option<u32>) {
        self.vetoes_changed |= set(&mut self.travel, ((from, to), None), cost);
    }

    /// As [`set_travel`](Self::set_travel), for those points of a plan at which the `#[opens_routes]` fact `route` holds.
    /// Where several such prices apply, the least counts.
    pub fn set_travel_while(&mut self, route: D::Fact, from: Option<D::Target>, to: D::Target, cost: Option<u32>) {
        // A new price may lift the veto of the plain way.
        let before = self.travel.insert(((from, to), Some(route)), cost);
        self.vetoes_changed |= before.is_none_or(|before| before.is_some() != cost.is_some());
    }

    pub(crate) fn added(&self, action: D::Action) -> Option<u32> {
        self.added.get(&action).copied().unwrap_or(FREE)
    }

    /// What was set for this way, if anything was.
    pub(crate) fn travel(&self, from: Option<D::Target>, to: Waypoint<D>) -> Option<Option<u32>> {
        let ends = (from, to.target());
        let prices = self.travel.range((ends, None)..).take_while(|((each, _), _)| *each == ends);
        let open = prices.filter(|((_, route), _)| route.is_some_and(|route| to.is_open(route)));
        let least = open.map(|(_, &cost)| cost).min_by_key(|&cost| (cost.is_none(), cost));
        least.or_else(|| self.travel.get(&(ends, None)).copied())
    }

    pub(crate) fn prices_travel_to(&self, kind: D::Target) -> bool {
        self.travel.keys().any(|&((_, to), _)| to == kind)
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
