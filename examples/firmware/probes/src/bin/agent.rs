//! An agent with its planner. The optimiser cannot see the agent's settings or the actor's answers.

#![no_std]
#![no_main]

use core::hint::black_box;
use core::time::Duration;
use goap::{Actor, Agent, Outcome, Status};
use robot::Planner;
use robot::courier::{Action, Domain, Parcel, State};

const START: State = State::new().with_battery(1).with_parcel(Parcel::Waiting);

struct Hardware {
    ticks: u32,
}

impl Actor<Domain> for Hardware {
    fn sense(&mut self, state: &mut State) {
        *state = black_box(state.with_spill(state.spill() || self.ticks == 3));
    }

    fn enter(&mut self, action: Action) {
        black_box(action);
    }

    fn tick(&mut self, action: Action, _dt: Duration) -> Status {
        black_box(action);
        black_box(if self.ticks == 6 { Status::Failed } else { Status::Done })
    }

    fn exit(&mut self, action: Action, outcome: Outcome) {
        black_box((action, outcome));
    }
}

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut PLANNER: Planner = Planner::new();
    static mut AGENT: Agent<Domain> = Agent::new(START);
    let agent = black_box(AGENT);
    probes::gauge(&mut || {
        for ticks in 0..40 {
            black_box(&agent.tick(PLANNER, &mut Hardware { ticks }, black_box(Duration::from_secs(1))));
        }
        agent.state().parcel() == Parcel::Absent && PLANNER.peak_nodes() > 1
    })
}
