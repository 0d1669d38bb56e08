//! The game that the inspector's browser tests look at. Its arguments are the number of agents and a port.
//!
//! Agent 0 never finishes its first step, agent 1 is kept from work by a wolf, and agent 2 works on.

use goap_core::{Actor, Agent, Planner, Status};
use goap_examples::camp::{self, Action, Domain, Goal, State};
use goap_inspect::Inspector;
use std::error::Error;
use std::time::Duration;

const TICK: Duration = Duration::from_millis(50);
const MARKUP: &str = "<img src=x onerror=alert(1)>";

struct Woodcutter(u64);

impl Actor<Domain> for Woodcutter {
    fn tick(&mut self, _: Action, _: Duration) -> Status {
        if self.0 == 2 { Status::Done } else { Status::Running }
    }

    fn added_cost(&mut self, action: Action) -> Option<u32> {
        Some(u32::from(action == Action::BuyAxe))
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let argument = |position, default: &str| std::env::args().nth(position).unwrap_or(default.into());
    let start = |id| State::new().with_wolf_near(id == 1).with_hunger(if id > 2 { id % 100 } else { 0 });
    let mut agents: Vec<_> = (0..argument(1, "3").parse()?).map(|id| Agent::<Domain>::new(start(id))).collect();
    let mut planner = Planner::<camp::Domain, 512>::new();
    let inspector = Inspector::serve(MARKUP, argument(2, "0").parse()?)?;
    println!("{}", inspector.url());
    loop {
        inspector.wait(TICK);
        let mut frame = inspector.frame();
        frame.counter(MARKUP, MARKUP);
        frame.target(MARKUP, [-1.0, -1.0]).note(MARKUP);
        frame.target("well", [1.0, 1.0]);
        for (id, agent) in (0..).zip(&mut agents) {
            let events = agent.tick(&mut planner, &mut Woodcutter(id), TICK);
            inspector.record(id, agent, events.iter());
            if events.met() == Some(Goal::StockUp) {
                *agent.state_mut() = State::new();
            }
            let name = if id == 0 { MARKUP.to_owned() } else { format!("Cutter {id}") };
            let angle = id as f32;
            let position = if id == 1 { [0.0, 0.0] } else { [angle.cos(), (1.7 * angle).sin()] };
            frame.agent(id, agent).name(name).at(position).costs(&mut Woodcutter(id));
        }
    }
}
