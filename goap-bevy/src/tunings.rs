//! The values of a domain's `#[tunable]` constants, for all agents or for one kind.

use crate::GoapAgent;
use crate::planners::Planners;
use bevy_ecs::prelude::*;
use goap_core::{Domain, Tuning};
use std::borrow::Cow;
use std::collections::BTreeMap;

/// The tunings that the plugin gives to agents, at the start of each [`Decide`](crate::GoapSet::Decide).
///
/// An agent with a [`TunedAs`] gets the one of that name, and any other gets the common one. An agent for which
/// nothing is set here keeps [its own](goap_core::Agent::set_tuning).
#[derive(Resource, Clone, Debug, Default)]
pub struct Tunings<D: Domain> {
    common: Option<Tuning<D>>,
    named: BTreeMap<String, Tuning<D>>,
}

impl<D: Domain> Tunings<D> {
    /// The tuning of the agents without a [`TunedAs`].
    pub fn common(&self) -> Option<Tuning<D>> {
        self.common
    }

    /// Tunes the agents without a [`TunedAs`].
    pub fn set_common(&mut self, tuning: Tuning<D>) {
        self.common = Some(tuning);
    }

    /// The tuning of the agents that are [`TunedAs`] `name`.
    pub fn get(&self, name: &str) -> Option<Tuning<D>> {
        self.named.get(name).copied()
    }

    /// Tunes the agents that are [`TunedAs`] `name`.
    pub fn set(&mut self, name: impl Into<String>, tuning: Tuning<D>) {
        self.named.insert(name.into(), tuning);
    }

    /// The named tunings, in alphabetical order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, Tuning<D>)> {
        self.named.iter().map(|(name, &tuning)| (name.as_str(), tuning))
    }

    #[cfg(feature = "load")]
    pub(crate) fn values_mut(&mut self) -> impl Iterator<Item = &mut Tuning<D>> {
        self.common.iter_mut().chain(self.named.values_mut())
    }
}

/// Names an agent's kind, for the [`Tunings`] of each of its domains.
#[derive(Component, Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "reflect",
    derive(bevy_reflect::Reflect),
    reflect(Component, no_auto_register),
    type_path = "goap_bevy"
)]
pub struct TunedAs(pub Cow<'static, str>);

impl TunedAs {
    /// The kind called `name`.
    pub fn new(name: impl Into<Cow<'static, str>>) -> Self {
        Self(name.into())
    }
}

/// A loaded domain may gain some with any edit.
pub(crate) fn may_have_tunables<D: Domain>() -> bool {
    D::IS_LOADED || D::ANY.tunables().next().is_some()
}

/// It looks at every agent, since a game may replace a state, and its tuning with it, at any time.
pub(crate) fn tune<D: Domain>(
    mut agents: Query<(&mut GoapAgent<D>, Option<&TunedAs>)>,
    mut planners: ResMut<Planners<D>>,
    tunings: Res<Tunings<D>>,
) -> Result {
    if tunings.common.is_some() || !tunings.named.is_empty() {
        for (mut agent, kind) in &mut agents {
            let due = kind.map_or(tunings.common, |kind| tunings.get(&kind.0));
            if let Some(tuning) = due.filter(|&tuning| tuning != agent.tuning()) {
                agent.set_tuning(tuning);
            }
        }
    }
    planners.prepare_for(tunings.common.into_iter().chain(tunings.named.values().copied()))
}
