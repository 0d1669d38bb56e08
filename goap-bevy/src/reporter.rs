//! The actor that tells an agent how its step is getting on.

use crate::Policy;
use crate::odometer::Odometer;
use bevy_ecs::prelude::*;
use goap_core::{ActionSet, Actor, Claim, Domain, Offer, Outcome, Status, Step, Waypoint};
use std::time::Duration;

pub(crate) struct Reporter<'a, D: Domain> {
    pub status: Status,
    /// The step's target, if that is still there.
    pub target: Option<Entity>,
    pub is_lost: bool,
    pub policy: &'a Policy<D>,
    pub odometer: Odometer,
}

impl<D: Domain> Actor<D> for Reporter<'_, D> {
    fn claim(&mut self, _: D::Action, kind: Option<D::Target>) -> Claim<()> {
        if kind.is_some() { Claim::Wait } else { Claim::Nothing }
    }

    /// A step that fails rests its action if its candidate is still there. If not, its next claim finds another.
    fn candidates(&mut self, _: D::Target, offer: &mut Offer) {
        match self.target {
            Some(target) => offer.add(target.to_bits(), 0),
            None => offer.leave_open(),
        }
    }

    fn travel_between(&mut self, from: Option<Waypoint<D>>, to: Waypoint<D>) -> Option<u32> {
        self.odometer.travel_between(from, to)
    }

    fn is_present(&mut self, _: D::Action, (): &()) -> bool {
        !self.is_lost
    }

    fn approach(&mut self, _: &mut Step<D>, _: Duration) -> Status {
        self.status
    }

    fn tick(&mut self, _: D::Action, _: Duration) -> Status {
        self.status
    }

    fn rest(&mut self, action: D::Action, outcome: Outcome) -> Duration {
        self.policy.rest(action, outcome)
    }

    fn rests_with(&mut self, action: D::Action, outcome: Outcome) -> ActionSet<D> {
        self.policy.rests_with(action, outcome)
    }
}
