//! A plan that is not proved cheapest says so, and by how much it may miss.

use crate::client::{ask, view};
use crate::game::{TICK, serve};
use goap_core::{Agent, HeapPlanner, SearchRoute, goap};
use goap_inspect::Inspector;
use serde_json::{Value, json};

goap! {
    pub domain puzzle {
        facts { lamp: [bool; 0..60] }
        action press(at: 0..60) {
            cost: 1 + at % 3,
            effects: { lamp[at] = true; lamp[(at + 1) % 60] = true; lamp[(at + 4) % 60] = true },
        }
        goal lit { wants: all(at: 0..60, lamp[at]) }
        options { table_bytes: 4096, max_steps: 64 }
    }
}

fn watch(effort: u32) -> (Inspector, Agent<puzzle::Domain>) {
    let (inspector, mut agent) = (serve(), Agent::default());
    view(&inspector, json!({ "agent": "0:1" }));
    agent.set_effort(effort);
    let events = agent.decide(&mut HeapPlanner::with_nodes(4096).unwrap(), &mut (), TICK);
    inspector.record(1, &agent, events.iter());
    inspector.frame().agent(1, &agent);
    (inspector, agent)
}

fn what_if(inspector: &Inspector, facts: Value) -> Value {
    ask(inspector, json!({ "whatIf": { "agent": "0:1", "goal": 0, "facts": facts } })).unwrap()
}

#[test]
fn the_agent_its_timeline_and_the_filter_say_so() {
    let (inspector, agent) = watch(20);
    assert!(agent.plan_lower_bound() < agent.plan_cost());
    let now = view(&inspector, json!({ "agent": "0:1", "filter": "is:unproved" }));
    assert_eq!((&now["matching"], &now["agent"]["lowerBound"]), (&json!(1), &json!(agent.plan_lower_bound())));
    assert_eq!(now["agent"]["timeline"][2]["kind"], "unproved");
}

#[test]
fn what_if_has_the_agents_effort_and_gives_no_margins_without_a_proof() {
    let (inspector, agent) = watch(20);
    let answer = what_if(&inspector, json!({}));
    assert_eq!(
        (&answer["plan"]["cost"], &answer["lowerBound"]),
        (&json!(agent.plan_cost()), &json!(agent.plan_lower_bound()))
    );
    assert!(answer["actions"][0]["margin"].is_null());
    assert_ne!(answer["search"]["route"], SearchRoute::Walk.to_string());
    assert!(answer["search"]["expansions"].as_u64().unwrap() >= 20, "{answer}");

    let nearly_lit = (2..60).filter(|&lamp| lamp != 4).map(|lamp| (lamp.to_string(), true)).collect();
    let answer = what_if(&inspector, nearly_lit);
    assert_eq!((&answer["plan"]["steps"], &answer["lowerBound"]), (&json!([0]), &json!(null)));
}

#[test]
fn what_if_settles_for_a_good_plan_where_a_proof_takes_too_long() {
    let inspector = serve();
    inspector.frame().agent(1, &Agent::<puzzle::Domain>::default());
    let answer = what_if(&inspector, json!({}));
    assert!(answer["lowerBound"].as_u64().unwrap() < answer["plan"]["cost"].as_u64().unwrap(), "{answer}");
}
