//! The robot out of doors, where each metre drains its battery. Its journeys have effects, in place of a `drive` action.

use core::time::Duration;
use goap::{Actor, Agent, Domain as _, Event, Status, Step};

goap::goap! {
    /// A delivery along one straight path.
    pub domain rover {
        const FULL = 15;

        facts { #[sensed] battery: 0..=FULL = FULL, has_parcel: bool, is_delivered: bool }
        targets { store, dock, gatehouse }

        travel { effects: { battery -= distance } }
        action charge { at: dock, cost: 3, effects: { battery = FULL } }
        action pick_up { at: store, requires: !is_delivered, effects: { has_parcel = true } }
        action hand_over { at: gatehouse, requires: has_parcel, effects: { has_parcel = false; is_delivered = true } }

        goal deliver { wants: is_delivered }

        options { max_steps: 8, table_bytes: 0, lean_agents: true }
    }
}

use rover::{Action, Domain, FULL, State, Target};

/// The planner for the yard, which cannot run out of nodes.
pub type Planner = goap::Planner<Domain, { Domain::NODE_BOUND.unwrap() }>;

/// Where the robot really is, in metres along the path, and what its battery holds.
struct Path {
    position: i32,
    battery: i32,
}

fn position_of(target: Target) -> i32 {
    match target {
        Target::Store => 2,
        Target::Dock => -1,
        Target::Gatehouse => 12,
    }
}

impl Actor<Domain> for Path {
    fn sense(&mut self, state: &mut State) {
        state.set_battery(self.battery);
    }

    fn travel(&mut self, from: Option<Target>, to: Target) -> Option<u32> {
        Some(from.map_or(self.position, position_of).abs_diff(position_of(to)))
    }

    fn approach(&mut self, step: &mut Step<Domain>, _: Duration) -> Status {
        let goal = step.target().map_or(self.position, position_of);
        if self.position != goal {
            if self.battery <= 0 {
                return Status::Failed;
            }
            self.position = self.position.wrapping_add(if goal > self.position { 1 } else { -1 });
            self.battery = self.battery.wrapping_sub(1);
        }
        if self.position == goal { Status::Done } else { Status::Running }
    }

    fn enter(&mut self, action: Action) {
        if action == Action::Charge {
            self.battery = FULL;
        }
    }
}

/// Sets off with so much `battery`, and tells `report` each event with the agent. Returns whether the parcel arrived.
pub fn deliver(planner: &mut Planner, battery: i32, mut report: impl FnMut(Event<Domain>, &Agent<Domain>)) -> bool {
    let (mut path, mut agent) = (Path { position: 0, battery }, Agent::<Domain>::new(State::new()));
    for _ in 0..30 {
        agent.decide(planner, &mut path, Duration::from_secs(1)).iter().for_each(|event| report(event, &agent));
        agent.act(&mut path, Duration::from_secs(1)).iter().for_each(|event| report(event, &agent));
    }
    agent.state().is_delivered()
}
