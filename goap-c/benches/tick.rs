//! Ticks one loaded agent in mid-action so many times, as `tick.c` does. `run` counts the instructions.

use goap_core::{Actor, Agent, Phase, Status};
use goap_load::{Action, Domain, Folder, Loaded, Loader};
use std::error::Error;
use std::hint::black_box;
use std::time::Duration;

struct Busy;

impl Actor<Domain> for Busy {
    fn tick(&mut self, _: Action, _: Duration) -> Status {
        Status::Running
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let ticks: u32 = std::env::args().nth(1).ok_or("run `benches/run`")?.parse()?;
    let yard: Loaded = Loader::new(Folder::new(".")).file("woodyard.goap").load()?;
    let (mut planner, mut agent) = (yard.planner(4096)?, Agent::new(yard.state()));
    for _ in 0..ticks {
        black_box(black_box(&mut agent).tick(&mut planner, &mut Busy, black_box(Duration::from_millis(16))).is_empty());
    }
    assert_eq!(agent.step().map(|step| step.phase()), Some(Phase::Acting));
    Ok(())
}
