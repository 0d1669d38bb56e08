//! The map, which is also the sailor's actor: with one agent, nothing has to be shared.

use super::sailor::{Action, Domain, State, Target};
use crate::Point;
use fastrand::Rng;
use goap_core::{Actor, Outcome, Status, Step};
use std::time::Duration;

const SPEED: f32 = 3.0;

/// Where everything is in one round.
#[derive(Clone, Debug)]
pub struct Island {
    /// The agent's body.
    pub sailor: Point,
    /// Where a sword can be made.
    pub forge: Point,
    /// The sword on the ground, while it is there.
    pub sword: Option<Point>,
    /// The box to open.
    pub locked_box: Point,
    /// The way off the island.
    pub boat: Point,
    /// Added to the domain's cost of forging.
    pub forge_surcharge: u32,
    /// Added to the domain's cost of picking the sword up.
    pub pick_up_surcharge: u32,
}

impl Island {
    pub(super) fn random(rng: &mut Rng) -> Self {
        let mut spot = || Point::new(20.0, 20.0).scattered(20.0, rng);
        Self {
            sailor: spot(),
            forge: spot(),
            sword: Some(spot()),
            locked_box: spot(),
            boat: spot(),
            forge_surcharge: 0,
            pick_up_surcharge: 0,
        }
    }

    pub(super) fn place(&self, target: Target) -> Option<Point> {
        match target {
            Target::Forge => Some(self.forge),
            Target::Sword => self.sword,
            Target::Box => Some(self.locked_box),
            Target::Boat => Some(self.boat),
        }
    }
}

impl Actor<Domain> for Island {
    fn sense(&mut self, state: &mut State) {
        state.set_sword_on_ground(self.sword.is_some());
    }

    fn travel(&mut self, from: Option<Target>, to: Target) -> Option<u32> {
        let from = from.map_or(Some(self.sailor), |target| self.place(target))?;
        Some(from.cost_to(self.place(to)?))
    }

    fn added_cost(&mut self, action: Action) -> Option<u32> {
        Some(match action {
            Action::ForgeSword => self.forge_surcharge,
            Action::PickUpSword => self.pick_up_surcharge,
            Action::OpenBox | Action::Board => 0,
        })
    }

    fn approach(&mut self, step: &mut Step<Domain>, dt: Duration) -> Status {
        let place = step.target().and_then(|target| self.place(target));
        place.map_or(Status::Failed, |place| self.sailor.walk(place, SPEED, dt))
    }

    fn exit(&mut self, action: Action, outcome: Outcome) {
        if (action, outcome) == (Action::PickUpSword, Outcome::Done) {
            self.sword = None;
        }
    }
}
