//! A frame writes over the records of an earlier one, of which nothing may show through.

use crate::client::{ask, view};
use crate::game::{Farmer, farm, maze, serve, tick};
use goap_core::Agent;
use serde_json::json;

#[test]
fn a_name_a_place_or_a_plan_does_not_pass_to_another_agent() {
    let (inspector, mut busy) = (serve(), Agent::default());
    tick(&inspector, 1, &mut busy);
    for _ in 0..3 {
        let mut frame = inspector.frame();
        frame.agent(1, &busy).name("Ann").at([1.0, 1.0]);
        frame.agent(2, &busy).name("Bob").at([2.0, 2.0]);
    }
    let mut frame = inspector.frame();
    frame.agent(3, &Agent::<farm::Domain>::default());
    frame.agent(4, &Agent::<maze::Domain>::default());
    drop(frame);
    let now = view(&inspector, json!({}));
    let rows: Vec<_> = now["rows"].as_array().unwrap().iter().map(|row| json!([row["name"], row["action"]])).collect();
    assert_eq!(json!(rows), json!([["farm 3", null], ["maze 4", null], ["Ann", 1], ["Bob", 1]]));
    assert_eq!(now["map"]["marks"], json!([]));
}

#[test]
fn a_copy_for_what_if_is_not_written_over() {
    let (inspector, mut agent) = (serve(), Agent::default());
    let plan = || ask(&inspector, json!({ "whatIf": { "agent": "0:1", "goal": 0 } })).unwrap()["plan"]["steps"].take();
    view(&inspector, json!({ "agent": "0:1" }));
    tick(&inspector, 1, &mut agent);
    assert_eq!(plan(), json!([1]));
    for _ in 0..4 {
        inspector.frame().agent(1, &Agent::<farm::Domain>::default()).costs(&mut Farmer(0));
    }
    assert_eq!(plan(), json!([1]));
}
