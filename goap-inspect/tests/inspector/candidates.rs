//! Plans that choose among the instances of a target.

use crate::client::{ask, view};
use crate::game::{TICK, serve};
use goap_core::{Actor, Agent, Offer, Planner, Status, Step, Waypoint, goap};
use goap_inspect::Inspector;
use serde_json::{Value, json};
use std::time::Duration;

goap! {
    domain forest {
        targets { #[candidates(3)] tree, sawmill }
        facts { log: bool, plank: bool }
        action chop { at: tree, effects: { log = true } }
        action buy { at: sawmill, cost: 9, effects: { log = true } }
        action saw { at: sawmill, requires: log, effects: { log = false; plank = true } }
        goal build { wants: plank }
    }
}
use forest::Domain;

const SAWMILL: i32 = 20;

/// The agent stands at 0, and a tree's id is 100 more than its place.
struct Road {
    free_trees: Vec<i32>,
}

fn place(waypoint: Waypoint<Domain>) -> i32 {
    waypoint.candidate().map_or(SAWMILL, |id| id as i32 - 100)
}

impl Actor<Domain> for Road {
    fn candidates(&mut self, _: forest::Target, offer: &mut Offer) {
        self.free_trees.iter().for_each(|&tree| offer.add((100 + tree) as u64, tree.unsigned_abs()));
    }

    fn travel_between(&mut self, from: Option<Waypoint<Domain>>, to: Waypoint<Domain>) -> Option<u32> {
        Some(from.map_or(0, place).abs_diff(place(to)))
    }

    fn approach(&mut self, _: &mut Step<Domain>, _: Duration) -> Status {
        Status::Running
    }
}

/// An agent on its way to the tree at 12, which its claim has taken off the offer.
fn show(free_trees: &[i32]) -> Inspector {
    let (inspector, mut agent) = (serve(), Agent::<Domain>::default());
    view(&inspector, json!({ "agent": "0:1" }));
    agent.tick(&mut Planner::<Domain, 64>::new(), &mut Road { free_trees: vec![-3, 12] }, TICK);
    let route = agent.waypoints().flatten().map(|waypoint| [place(waypoint) as f32, 0.0]);
    inspector.frame().agent(1, &agent).at([0.0, 0.0]).route(route).costs(&mut Road { free_trees: free_trees.into() });
    inspector
}

fn what_if(inspector: &Inspector, mut question: Value) -> Value {
    (question["agent"], question["goal"]) = ("0:1".into(), 0.into());
    ask(inspector, json!({ "whatIf": question })).unwrap()
}

#[test]
fn the_chosen_agent_has_its_candidates_and_its_route() {
    let agent = &view(&show(&[-3]), json!({ "agent": "0:1" }))["agent"];
    assert_eq!(agent["places"], json!(["tree 112", null]));
    assert_eq!((&agent["route"], &agent["stops"]), (&json!([[12.0, 0.0], [20.0, 0.0]]), &json!([1, 2])));
}

#[test]
fn what_if_chooses_as_the_agent_does_and_prices_each_journey() {
    let answer = what_if(&show(&[-3]), json!({ "whyNot": 1 }));
    let items = json!([{ "cost": 13, "travel": 12, "place": "tree 112" }, { "cost": 9, "travel": 8 }]);
    assert_eq!(answer["plan"], json!({ "steps": [0, 2], "cost": 22, "items": items }));
    assert_eq!(answer["alternative"][0], "the best plan with `buy` costs 8 more: buy, saw (cost 30)");
    assert_eq!(answer["actions"][0]["margin"]["rise"], 9);
}

#[test]
fn an_earlier_plan_is_priced_at_its_best_candidates() {
    let answer = what_if(&show(&[-1, -3]), json!({ "costs": { "0": 20 }, "recalled": [0, 2] }));
    assert_eq!((&answer["plan"]["steps"], &answer["recalled"]["cost"]), (&json!([1, 2]), &json!(42)));
}
