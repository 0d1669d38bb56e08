//! An order is shown, filtered, explained and tried like any other goal.

use crate::client::{ask, view};
use crate::game::{farm, serve, tick};
use goap_core::{ActionSet, Agent, Condition, Order};
use goap_inspect::Inspector;
use serde_json::{Value, json};

/// The number after that of the farm's one goal.
const ORDER: usize = 1;

/// The inspector after one tick of an agent with `order`, and what it says of the agent.
fn watch(mut agent: Agent<farm::Domain>, order: Order<farm::Domain>) -> (Inspector, Value) {
    let inspector = serve();
    view(&inspector, json!({ "agent": "0:1" }));
    agent.set_order(order);
    tick(&inspector, 1, &mut agent);
    let detail = view(&inspector, json!({ "agent": "0:1" }))["agent"].take();
    (inspector, detail)
}

fn what_if(inspector: &Inspector, detail: &Value, mut question: Value) -> Value {
    (question["agent"], question["goal"], question["order"]) = ("0:1".into(), ORDER.into(), detail["order"].clone());
    ask(inspector, json!({ "whatIf": question })).unwrap()
}

fn two_corn_calmly() -> Order<farm::Domain> {
    let calm = Condition::differs(farm::Fact::Mood, farm::Mood::VeryCross).unwrap();
    Order::new([Condition::at_least(farm::Fact::Corn, 2).unwrap(), calm]).unwrap()
}

#[test]
fn it_is_counted_filtered_and_in_the_timeline() {
    let (inspector, detail) = watch(Agent::default(), two_corn_calmly());
    assert_eq!(
        (&detail["summary"]["goal"], &detail["goals"][ORDER]["reason"]),
        (&json!(ORDER), &json!("being pursued"))
    );
    let planned = &detail["timeline"][1];
    assert_eq!((&planned["subject"], &planned["plan"]["steps"]), (&json!(ORDER), &json!([0, 1, 0, 1])));
    assert_eq!(planned["order"]["text"], "corn >= 2 && mood != VeryCross");
    assert_eq!(view(&inspector, json!({}))["census"], json!([[0, ORDER, 1]]));
    for (filter, matching) in [("goal:order", 1), ("is:ordered", 1), ("goal:stocked", 0), ("is:goalless", 0)] {
        assert_eq!(view(&inspector, json!({ "filter": filter }))["matching"], matching, "{filter}");
    }
}

#[test]
fn it_has_a_graph_and_can_be_tried() {
    let (inspector, detail) = watch(Agent::default(), two_corn_calmly());
    let focus = json!({ "domain": 0, "goal": ORDER, "order": detail["order"] });
    let graph = ask(&inspector, json!({ "graph": focus })).unwrap();
    let names: Vec<_> = graph["cards"].as_array().unwrap().iter().map(|card| &card["name"]).collect();
    assert_eq!(names, ["order", "reap", "buy", "sow"]);

    let answer = what_if(&inspector, &detail, json!({ "facts": { "0": false, "1": false }, "graph": focus }));
    assert_eq!((&answer["plan"]["steps"], &answer["readings"][0]["holds"]), (&json!([2, 2]), &json!([false, true])));
}

#[test]
fn one_without_a_plan_is_explained() {
    let limited =
        Agent::new(farm::State::new().with_seed(false)).with_actions(ActionSet::all().without(farm::Action::Buy));
    let (inspector, detail) = watch(limited, two_corn_calmly());
    assert_eq!((&detail["summary"]["activity"], &detail["goals"][ORDER]["failed"]), (&json!("stuck"), &json!(true)));
    let findings = what_if(&inspector, &detail, json!({}))["diagnosis"].to_string();
    assert!(findings.contains("it wants `corn >= 2`") && findings.contains("`sow` needs `seed`"), "{findings}");
}

#[test]
fn one_to_raise_a_number_goes_as_far_as_plans_do() {
    let (inspector, detail) = watch(Agent::default(), Order::raise(farm::Fact::Corn).unwrap());
    assert_eq!(
        what_if(&inspector, &detail, json!({}))["summit"],
        json!({ "condition": "corn >= 9", "isProved": true })
    );
    let one_crop = json!({ "facts": { "0": false, "1": true, "2": 3 }, "usable": { "2": false } });
    let answer = what_if(&inspector, &detail, one_crop);
    assert_eq!((&answer["summit"]["condition"], &answer["plan"]["steps"]), (&json!("corn >= 4"), &json!([1])));
}
