//! Steps that have run far longer than is usual.

use crate::client::view;
use crate::game::{TICK, serve};
use goap_core::{Actor, Agent, Planner, Status, goap};
use serde_json::{Value, json};
use std::time::Duration;

goap! {
    domain quay {
        facts { #[sensed] ferry: bool, #[sensed] sleepy: bool }
        action wait { effects: { ferry = true } }
        action sleep { duration: 1s, effects: { sleepy = false } }
        goal cross { wants: ferry, then: { ferry = false } }
        goal rested { priority: 1, wants: !sleepy }
    }
}

/// Takes twenty ticks over each wait, for as long as ferries come.
struct Passenger {
    ferries: u32,
    waited: u32,
}

impl Actor<quay::Domain> for Passenger {
    fn tick(&mut self, action: quay::Action, _: Duration) -> Status {
        self.waited += 1;
        if action == quay::Action::Wait && (self.ferries == 0 || self.waited < 20) {
            return Status::Running;
        }
        (self.ferries, self.waited) = (self.ferries.saturating_sub(1), 0);
        Status::Done
    }
}

fn row_after(ticks: u32, ferries: u32, mut agent: Agent<quay::Domain>) -> Value {
    let (inspector, mut planner) = (serve(), Planner::<quay::Domain, 16>::new());
    let mut passenger = Passenger { ferries, waited: 0 };
    for tick in 0..ticks {
        agent.tick(&mut planner, &mut passenger, TICK);
        let mut frame = inspector.frame();
        // Others come and go, which must not restart the count.
        frame.agent(u64::from(tick / 7) + 2, &Agent::<quay::Domain>::default());
        frame.agent(1, &agent);
    }
    view(&inspector, json!({ "agent": "0:1" }))["agent"]["summary"].take()
}

#[test]
fn a_step_is_judged_by_those_before_it() {
    assert!(row_after(1000, 100, Agent::default())["overdue"].is_null());
    assert!(row_after(200 + 90, 10, Agent::default())["overdue"].is_null());
    let late = row_after(200 + 110, 10, Agent::default());
    assert_eq!((&late["overdue"], &late["awaited"]), (&json!({ "ticks": 109, "usual": 19 }), &json!(["ferry"])));
}

#[test]
fn a_step_without_precedent_is_flagged_in_the_end() {
    assert!(row_after(250, 0, Agent::default())["overdue"].is_null());
    assert_eq!(row_after(400, 0, Agent::default())["overdue"], json!({ "ticks": 399, "usual": null }));
}

#[test]
fn a_step_within_its_duration_is_not() {
    let sleeper = row_after(900, 0, Agent::new(quay::State::new().with_sleepy(true)));
    assert_eq!((&sleeper["action"], &sleeper["overdue"]), (&json!(1), &json!(null)));
}
