//! What an actor is told when it is asked for a claim.

use super::Waypoint;
use super::route::Route;
use crate::Domain;
use core::fmt;

/// What a step wants to claim, and what the plan does afterwards.
pub struct Intent<'a, D: Domain> {
    pub(super) action: D::Action,
    pub(super) target: Option<D::Target>,
    pub(super) candidate: Option<u64>,
    pub(super) route: &'a Route<D>,
}

impl<D: Domain> Intent<'_, D> {
    /// The step's action.
    #[inline]
    pub fn action(&self) -> D::Action {
        self.action
    }

    /// The kind of target in the action's `at`.
    #[inline]
    pub fn target(&self) -> Option<D::Target> {
        self.target
    }

    /// The instance to claim. If it is `None`, the actor chooses.
    #[inline]
    pub fn candidate(&self) -> Option<u64> {
        self.candidate
    }

    /// Tells the agent that the actor grants the candidate `id`, and not the one that was asked for.
    /// It means nothing to a target without `#[candidates]`.
    #[inline]
    pub fn substitute(&mut self, id: u64) {
        self.candidate = Some(id);
    }

    /// The actions that follow in the plan.
    pub fn later_actions(&self) -> impl Iterator<Item = D::Action> {
        self.route.later().map(|(action, _)| action)
    }

    /// Where they happen, for those that have a target.
    pub fn later_waypoints(&self) -> impl Iterator<Item = Waypoint<D>> {
        self.route.later().filter_map(|(_, waypoint)| waypoint)
    }
}

impl<D: Domain> fmt::Debug for Intent<'_, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Intent")
            .field("action", &self.action)
            .field("candidate", &self.candidate)
            .finish_non_exhaustive()
    }
}
