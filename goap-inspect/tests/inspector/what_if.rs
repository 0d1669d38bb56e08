//! Questions about a copy of an agent.

use crate::client::{ask, view};
use crate::game::{farm, serve, tick};
use goap_core::{ActionSet, Agent};
use serde_json::{Value, json};

fn what_if(mut agent: Agent<farm::Domain>, mut question: Value) -> Value {
    let inspector = serve();
    view(&inspector, json!({ "agent": "0:1" }));
    agent.pause();
    tick(&inspector, 1, &mut agent);
    (question["agent"], question["goal"]) = ("0:1".into(), 0.into());
    ask(&inspector, json!({ "whatIf": question })).unwrap()
}

#[test]
fn counts_the_actors_travel_and_gives_margins() {
    let answer = what_if(Agent::default(), json!({ "whyNot": 2 }));
    let items = json!([{ "cost": 6, "travel": 5 }, { "cost": 1, "travel": 0 }]);
    assert_eq!(answer["plan"], json!({ "steps": [0, 1], "cost": 7, "items": items }));
    assert_eq!(answer["alternative"][0], "the best plan with `buy` costs 7 more: buy (cost 14)");
    assert_eq!(
        (&answer["actions"][0]["margin"]["rise"], &answer["actions"][2]["margin"]["cut"]),
        (&json!(8), &json!(8))
    );
}

#[test]
fn facts_and_costs_can_change_either_way() {
    for change in [json!({ "facts": { "0": false } }), json!({ "costs": { "1": 8 } }), json!({ "costs": { "2": -8 } })]
    {
        assert_eq!(what_if(Agent::default(), change)["plan"]["steps"], json!([2]));
    }
}

#[test]
fn the_agents_own_limits_hold_unless_they_are_lifted() {
    let limited =
        || Agent::new(farm::State::new().with_seed(false)).with_actions(ActionSet::all().without(farm::Action::Buy));
    let findings = what_if(limited(), json!({}))["diagnosis"].to_string();
    assert!(
        findings.contains("`sow` needs `seed`") && findings.contains("`buy` is not among the allowed"),
        "{findings}"
    );
    assert_eq!(what_if(limited(), json!({ "usable": { "2": true } }))["plan"]["cost"], 14);
}

#[test]
fn a_run_of_questions_is_about_one_copy_of_the_agent() {
    let (inspector, mut agent) = (serve(), Agent::default());
    let steps = |since| {
        let question = json!({ "whatIf": { "agent": "0:1", "goal": 0, "since": since } });
        ask(&inspector, question).unwrap()["plan"]["steps"].clone()
    };
    view(&inspector, json!({ "agent": "0:1" }));
    tick(&inspector, 1, &mut agent);
    assert_eq!(steps(1), json!([1]));
    tick(&inspector, 1, &mut agent);
    assert_eq!([steps(1), steps(2)], [json!([1]), json!([])]);
}
