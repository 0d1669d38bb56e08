//! The rules by which a kind of agent uses its actions and its claims.

use bevy_ecs::prelude::*;
#[cfg(feature = "reflect")]
use bevy_reflect::{ReflectDeserialize, ReflectSerialize, std_traits::ReflectDefault};
use goap_core::{ActionSet, Domain, Outcome};
use std::time::Duration;

const REST_AFTER_FAILURE: Duration = Duration::from_secs(1);

/// Which actions serve a goal, how long actions rest, and which claims last for a goal.
///
/// Give one to [`GoapPlugin::with_policy`](crate::GoapPlugin::with_policy) for all agents. As a component it takes
/// that one's place for its entity, and a change to it makes the agent reconsider. Of two rules for the same thing,
/// the later counts.
#[derive(Component, Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(
    feature = "reflect",
    reflect(opaque, type_path = false, Component, Clone, Debug, Serialize, Deserialize, Default)
)]
pub struct Policy<D: Domain> {
    pub(crate) serving: Vec<(D::Goal, ActionSet<D>)>,
    pub(crate) rests: Vec<Rest<D>>,
    pub(crate) kept: Vec<D::Target>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rest<D: Domain> {
    pub actions: ActionSet<D>,
    pub after: Outcome,
    pub time: Duration,
    pub is_shared: bool,
}

impl<D: Domain> Policy<D> {
    /// Every action serves every goal, a failed one rests for a second, and a claim ends with its step.
    pub const fn new() -> Self {
        Self { serving: Vec::new(), rests: Vec::new(), kept: Vec::new() }
    }

    /// Lets only `actions` serve `goal`.
    #[must_use]
    pub fn with_actions_for(mut self, goal: D::Goal, actions: ActionSet<D>) -> Self {
        self.serving.retain(|&(other, _)| other != goal);
        self.serving.push((goal, actions));
        self
    }

    /// Keeps `action` out of plans for `time` after a step of it ends so. A rest after `Done` is a cooldown.
    #[must_use]
    pub fn with_rest(self, action: D::Action, after: Outcome, time: Duration) -> Self {
        self.with(Rest { actions: ActionSet::empty().with(action), after, time, is_shared: false })
    }

    /// Rests all of `actions`, such as a [family](ActionSet::family), when a step of any of them ends so.
    #[must_use]
    pub fn with_shared_rest(self, actions: ActionSet<D>, after: Outcome, time: Duration) -> Self {
        self.with(Rest { actions, after, time, is_shared: true })
    }

    /// Rests any action that fails for `time`, in place of a second.
    #[must_use]
    pub fn with_rest_after_failure(self, time: Duration) -> Self {
        self.with(Rest { actions: ActionSet::all(), after: Outcome::Failed, time, is_shared: false })
    }

    /// Keeps the target of a step of this kind, once that is done, until the goal ends. The goal's later steps of the
    /// kind come back to it. If one of them fails, the target is freed.
    #[must_use]
    pub fn with_kept_claim(mut self, kind: D::Target) -> Self {
        if !self.keeps(kind) {
            self.kept.push(kind);
        }
        self
    }

    fn with(mut self, rest: Rest<D>) -> Self {
        self.rests.retain(|other| (other.actions, other.after) != (rest.actions, rest.after));
        self.rests.push(rest);
        self
    }

    pub(crate) fn actions_for(&self, goal: D::Goal) -> ActionSet<D> {
        self.serving.iter().find(|&&(other, _)| other == goal).map_or(ActionSet::all(), |&(_, actions)| actions)
    }

    pub(crate) fn rest(&self, action: D::Action, outcome: Outcome) -> Duration {
        let usual = if outcome == Outcome::Failed { REST_AFTER_FAILURE } else { Duration::ZERO };
        self.rule(action, outcome).map_or(usual, |rest| rest.time)
    }

    pub(crate) fn rests_with(&self, action: D::Action, outcome: Outcome) -> ActionSet<D> {
        self.rule(action, outcome).filter(|rest| rest.is_shared).map_or(ActionSet::empty(), |rest| rest.actions)
    }

    pub(crate) fn keeps(&self, kind: D::Target) -> bool {
        self.kept.contains(&kind)
    }

    fn rule(&self, action: D::Action, outcome: Outcome) -> Option<&Rest<D>> {
        self.rests.iter().rfind(|rest| rest.after == outcome && rest.actions.contains(action))
    }
}

impl<D: Domain> Default for Policy<D> {
    fn default() -> Self {
        Self::new()
    }
}

/// The policy of the agents that have none of their own.
#[derive(Resource)]
pub(crate) struct CommonPolicy<D: Domain>(pub Policy<D>);
