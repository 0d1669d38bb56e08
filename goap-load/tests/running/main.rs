//! Planners and agents on loaded domains. The package `goap-tests` compares them with compiled ones.

mod classes;
mod ids;
mod memory;
mod reload;
mod text;

use goap_core::{Actor, Claim, Outcome, Status};
use goap_load::{Action, Class, Domain, Loaded, Loader, Memory, Small, Target};
use std::time::Duration;

const CAMP: &str = "
    enum Item { Log, Plank }
    enum Mood { Calm, Cross }
    #[tunable(1..=20)] const CHOP = 2;
    facts { gold: 0..=99, has_axe: bool, mood: Mood, stock: [0..=9; Item] }
    targets { tree, bench }
    action buy_axe { requires: gold >= 10, effects: { gold -= 10; has_axe = true } }
    action chop { at: tree, duration: 3s, requires: has_axe, cost: CHOP, effects: { stock[Log] += 1 } }
    action saw { at: bench, effects: { stock[Log] -= 1; stock[Plank] += 2 } }
    action busk(coins: 4..=5, mood_after: Mood) { cost: 9, effects: { gold += coins; mood = mood_after } }
    capability woodwork { chop, saw }
    goal build { wants: stock[Plank] >= 2 }
";

const SECOND: Duration = Duration::from_secs(1);

fn load_as<C: Class>(text: &str) -> Loaded<C> {
    Loader::new(Memory::new()).text("camp.goap", text).load().unwrap()
}

fn load(text: &str) -> Loaded<Small> {
    load_as(text)
}

/// It can be neither copied nor saved.
#[derive(Debug, PartialEq)]
struct Permit(u32);

/// Claims each target, and writes down how steps end.
#[derive(Default)]
struct Body {
    granted: u32,
    log: Vec<String>,
}

impl Actor<Domain<Small>, Permit> for Body {
    fn claim(&mut self, _: Action, target: Option<Target>) -> Claim<Permit> {
        self.granted += u32::from(target.is_some());
        target.map_or(Claim::Nothing, |_| Claim::Granted(Permit(self.granted)))
    }

    fn tick(&mut self, _: Action, _: Duration) -> Status {
        Status::Done
    }

    fn exit(&mut self, action: Action, outcome: Outcome) {
        self.log.push(format!("exit {action} {outcome:?}"));
    }

    fn release(&mut self, action: Action, permit: Option<Permit>) {
        self.log.extend(permit.map(|Permit(number)| format!("release {action} {number}")));
    }
}
