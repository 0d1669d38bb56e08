//! The floor that the robot works on, simulated: it stands in for sensors and motors.

use crate::Planner;
use crate::courier::{Action, DISTANCE, Domain, FULL, Parcel, State};
use core::time::Duration;
use goap::{Actor, Agent, Event, Outcome, Status};

const TICK: Duration = Duration::from_secs(1);
const SHIFT_SECONDS: u32 = 40;

/// What is really so, whatever the robot believes.
struct Floor {
    truth: State,
    /// Ticks that the running action still needs.
    work_left: i32,
}

impl Floor {
    /// The things that happen to the robot, and not through it.
    fn disturb(&mut self, second: u32) {
        match second {
            2 => self.truth.set_parcel(Parcel::Waiting),
            3 => self.truth.set_spill(true),
            11 => self.truth.set_door_open(false),
            _ => {}
        }
    }
}

impl Actor<Domain> for Floor {
    fn sense(&mut self, state: &mut State) {
        state.set_battery(self.truth.battery());
        state.set_parcel(self.truth.parcel());
        state.set_door_open(self.truth.door_open());
        state.set_spill(self.truth.spill());
    }

    fn enter(&mut self, action: Action) {
        self.work_left = match action {
            Action::Drive(to) => DISTANCE[self.truth.at() as usize][to as usize],
            Action::Charge => (FULL - self.truth.battery()) / 2,
            Action::Bask => 9,
            Action::Mop | Action::HandOver => 2,
            Action::OpenDoor | Action::PickUp => 1,
        };
    }

    fn tick(&mut self, _action: Action, _dt: Duration) -> Status {
        self.work_left -= 1;
        if self.work_left > 0 { Status::Running } else { Status::Done }
    }

    fn exit(&mut self, action: Action, outcome: Outcome) {
        if let (Outcome::Done, Some(next)) = (outcome, self.truth.apply(action)) {
            self.truth = next;
        }
    }
}

/// Runs the robot for one shift, and tells `report` each event with its second and the agent.
pub fn run_shift(planner: &mut Planner, mut report: impl FnMut(u32, Event<Domain>, &Agent<Domain>)) {
    let mut floor = Floor { truth: State::new(), work_left: 0 };
    let mut agent = Agent::<Domain>::new(State::new());
    for second in 0..SHIFT_SECONDS {
        floor.disturb(second);
        // The two halves of `Agent::tick`, so that a new plan is reported before its first step runs.
        agent.decide(planner, &mut floor, TICK).iter().for_each(|event| report(second, event, &agent));
        agent.act(&mut floor, TICK).iter().for_each(|event| report(second, event, &agent));
    }
}
