//! A second game for the inspector's browser tests. Its argument is a port.
//!
//! It has its own clock, asks `should_tick`, and reports frames while it is paused too. Its smiths have enum facts
//! and a graph of more than 80 cards, and share the goal `rested` with the guards of another domain.
//! Smith 5 is ordered to make a bell, and from the curfew on a key, which a moment's tiredness puts off.
//! The lamplighter settles for an unproved plan.

use goap_core::{ActionSet, Actor, Agent, Condition, HeapPlanner, Order, Planner, Status, goap};
use goap_inspect::Inspector;
use std::error::Error;
use std::time::Duration;

goap! {
    /// Works metal into <b>wares</b>.
    domain smith {
        enum Metal { Tin, Lead, Zinc, Iron, Copper, Silver, Gold, Nickel, Cobalt, Chrome }
        enum Ware { Nothing, Nail, Cup, Bell, Key, Ring, Plate, Hinge, Spoon, Chain, Lamp }

        facts {
            /// What is in the crucible.
            molten: Metal,
            made: Ware,
            hot: bool,
            fuel: 0..=3 = 1,
            #[sensed] tired: bool,
        }

        /// Burns one load of `fuel`.
        action stoke { requires: !hot, effects: { fuel -= 1; hot = true } }
        action melt(metal: Metal) { requires: hot && molten != metal, effects: { molten = metal } }
        #[allow(dominated)]
        action cast(metal: Metal, ware: Ware) {
            cost: 2,
            requires: hot && molten == metal && made != ware,
            effects: { made = ware; hot = false },
        }
        action nap { effects: { tired = false } }
        action doze { cost: 5, effects: { tired = false; hot = false } }

        /// The day's order.
        goal lamp { priority: 1, wants: made == Lamp && molten == Gold }
        goal rested { priority: 5, when: tired, wants: !tired }
    }
}

goap! {
    domain guard {
        facts { #[sensed] tired: bool = true }
        action sleep { effects: { tired = false } }
        goal rested { wants: !tired }
    }
}

goap! {
    domain lamplighter {
        facts { lamp: [bool; 0..24] }
        action press(at: 0..24) {
            cost: 1 + at % 3,
            effects: { lamp[at] = true; lamp[(at + 1) % 24] = true; lamp[(at + 4) % 24] = true },
        }
        goal lit { wants: all(at: 0..24, lamp[at]) }
        options { table_bytes: 4096 }
    }
}

const TICK: Duration = Duration::from_millis(50);

/// From this tick on, the game vetoes `nap`.
const CURFEW: u64 = 20;

/// Never finishes a step, so that each plan stays on show.
struct Dawdler {
    tick: u64,
}

impl Actor<smith::Domain> for Dawdler {
    fn tick(&mut self, _: smith::Action, _: Duration) -> Status {
        Status::Running
    }

    fn added_cost(&mut self, action: smith::Action) -> Option<u32> {
        (action != smith::Action::Nap || self.tick < CURFEW).then_some(0)
    }

    fn actions_for(&mut self, goal: smith::Goal) -> ActionSet<smith::Domain> {
        if goal == smith::Goal::Lamp { ActionSet::all().without(smith::Action::Doze) } else { ActionSet::all() }
    }
}

impl Actor<guard::Domain> for Dawdler {
    fn tick(&mut self, _: guard::Action, _: Duration) -> Status {
        Status::Running
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let inspector = Inspector::serve("foundry", std::env::args().nth(1).map_or(Ok(0), |port| port.parse())?)?;
    println!("{}", inspector.url());
    let fresh = smith::State::new();
    let mut smiths = [fresh, fresh.with_tired(true), fresh.with_fuel(0), fresh, fresh].map(Agent::<smith::Domain>::new);
    smiths[3].set_actions(ActionSet::all().without(smith::Action::Stoke));
    let mut guards = vec![Agent::<guard::Domain>::default(); 2];
    let (mut smith_planner, mut guard_planner) = (Planner::<_, 1024>::new(), Planner::<_, 16>::new());
    let mut lamplighter = Agent::<lamplighter::Domain>::default();
    lamplighter.set_effort(20);
    let lamplighter_events = lamplighter.decide(&mut HeapPlanner::with_nodes(4096)?, &mut (), TICK);
    let mut actor = Dawdler { tick: 0 };
    loop {
        if inspector.should_tick() {
            actor.tick += 1;
            let ware = if actor.tick < CURFEW { smith::Ware::Bell } else { smith::Ware::Key };
            smiths[4].set_order(Order::new([Condition::equals(smith::Fact::Made, ware)?])?.with_priority(3));
            smiths[4].state_mut().set_tired(actor.tick == CURFEW + 1);
            for (id, smith) in (1..).zip(&mut smiths) {
                let events = smith.tick(&mut smith_planner, &mut actor, TICK);
                inspector.record(id, smith, events.iter());
            }
            for (id, guard) in (1..).zip(&mut guards) {
                let events = guard.tick(&mut guard_planner, &mut actor, TICK);
                inspector.record(id, guard, events.iter());
            }
            inspector.record(1, &lamplighter, lamplighter_events.iter().filter(|_| actor.tick == 1));
        }
        let mut frame = inspector.frame();
        frame.counter("ticks played", actor.tick);
        frame.target("furnace", [500.0, 500.0]);
        for (id, smith) in (1..).zip(&smiths) {
            frame.agent(id, smith).at([100.0 * id as f32, 0.0]).costs(&mut actor);
        }
        for (id, guard) in (1..).zip(&guards) {
            frame.agent(id, guard).at([0.0, 100.0 * id as f32]);
        }
        frame.agent(1, &lamplighter);
        drop(frame);
        std::thread::sleep(TICK);
    }
}
