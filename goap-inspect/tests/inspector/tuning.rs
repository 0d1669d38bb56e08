//! Changing a tuning from the page.

use crate::client::{ask, view};
use crate::game::serve;
use goap_core::{Agent, Tuning, goap};
use goap_inspect::Inspector;
use serde_json::{Value, json};

goap! {
    domain mine {
        enum Ore { Tin, Gold }
        #[tunable(1..=60)] const DIG = 8;
        #[tunable(0..100)] const WORTH: [i32; Ore] = { Gold: 9, _: 2 };
        facts { has: [bool; Ore] }
        action dig(ore: Ore) { cost: DIG, effects: { has[ore] = true } }
        goal find(ore: Ore) { priority: WORTH[ore], wants: has[ore] }
    }
}

fn edit(inspector: &Inspector, tuning: usize, edit: Value) -> Result<Value, String> {
    ask(inspector, json!({ "tune": { "tuning": tuning, "edit": edit } }))
}

fn set(tunable: usize, value: i64) -> Value {
    json!({ "set": { "tunable": tunable, "value": value } })
}

#[test]
fn a_change_reaches_one_tuning_and_is_undone_to_the_games_own_value() {
    let inspector = serve();
    let slow = Tuning::new().with(mine::tunable::DIG, 20).unwrap();
    let (mut dwarves, mut trolls) = (Tuning::<mine::Domain>::new(), slow);
    let mut turn = || ([inspector.tune("Dwarves", &mut dwarves), inspector.tune("Trolls", &mut trolls)], trolls);
    assert_eq!(turn(), ([false, false], slow));

    for value in [30, 40, 50] {
        edit(&inspector, 1, set(0, value)).unwrap();
    }
    let shown = &view(&inspector, json!({ "isTuning": true }))["tunings"][1];
    assert_eq!((&shown["values"], &shown["pending"]), (&json!([50, 2, 9]), &json!({ "0": 50 })));
    assert_eq!(turn(), ([false, true], slow.with(mine::tunable::DIG, 50).unwrap()));
    assert_eq!(turn().0, [false, false]);

    edit(&inspector, 1, json!("undo")).unwrap();
    assert_eq!(turn().1.get(mine::tunable::DIG), 40);
    edit(&inspector, 1, json!("undoAll")).unwrap();
    assert_eq!(turn(), ([false, true], slow));
}

#[test]
fn a_change_needs_the_games_leave_and_a_value_in_range() {
    let (inspector, mut tuning) = (serve(), Tuning::<mine::Domain>::new());
    inspector.frame().agent(1, &Agent::<mine::Domain>::default());
    assert!(edit(&inspector, 0, set(0, 9)).unwrap_err().contains("`Inspector::tune`"));

    assert!(!inspector.tune("Dwarves", &mut tuning));
    assert_eq!(edit(&inspector, 0, set(2, 100)).unwrap_err(), "`WORTH[Gold]` takes an integer in 0..=99, not 100");
    assert!(edit(&inspector, 0, set(3, 1)).is_err() && edit(&inspector, 0, set(0, 1 << 32 | 5)).is_err());
    assert!(!inspector.tune("Dwarves", &mut tuning));
}

#[test]
fn a_question_is_put_under_the_tuning_that_the_game_has_or_is_about_to() {
    let (inspector, mut tuning) = (serve(), Tuning::<mine::Domain>::new());
    view(&inspector, json!({ "agent": "0:1" }));
    let mut turn = || {
        _ = inspector.tune("Dwarves", &mut tuning);
        inspector.frame().agent(1, &Agent::<mine::Domain>::default().with_tuning(tuning));
    };
    let cost = || {
        ask(&inspector, json!({ "whatIf": { "agent": "0:1", "goal": 1, "since": 1 } })).unwrap()["plan"]["cost"].clone()
    };
    turn();
    assert_eq!(cost(), 8);
    edit(&inspector, 0, set(0, 30)).unwrap();
    assert_eq!(cost(), 30);
    turn();
    turn();
    assert_eq!(cost(), 30);
}

#[test]
fn an_agent_is_shown_and_questioned_under_its_own_tuning() {
    let inspector = serve();
    let slow = Tuning::new().with(mine::tunable::DIG, 20).unwrap();
    inspector.frame().agent(1, &Agent::<mine::Domain>::default().with_tuning(slow));
    assert_eq!(view(&inspector, json!({ "agent": "0:1" }))["agent"]["tuning"], json!([20, 2, 9]));
    let answer = ask(&inspector, json!({ "whatIf": { "agent": "0:1", "goal": 1 } })).unwrap();
    assert_eq!((&answer["plan"]["cost"], &answer["actions"][0]["cost"]), (&json!(20), &json!(20)));

    let source = &ask(&inspector, json!({ "catalog": { "domain": 0 } })).unwrap()["tunableSource"];
    assert_eq!(source[1], "\n#[tunable(0..100)] const WORTH: [i32; Ore] = { Tin: \x001\0, Gold: \x002\0 };");
}
