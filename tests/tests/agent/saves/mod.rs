//! Saves: the stored format, domains that have changed since, and damage.

use crate::rig::{Rig, TICK, assert_has};
use goap_core::Event::*;
use goap_core::{ActionSet, Agent, Claim, GoalEnd, PlanError, PlanReason, Queue, Sensor, Standing, StepEnd, goap};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// Never regenerate this file or its binary twin: they stand for the saves that players have.
const VERSION_1: &str = include_str!("version-1.json");

goap! {
    domain first {
        enum Item { Tin, Iron }
        facts { stock: [0..=3; Item], held: Item, #[sensed] warmth: -5..=5, #[sensed] key: bool, open: bool }
        targets { shelf }
        action take(item: Item) { at: shelf, effects: { stock[item] += 1; held = item } }
        action unlock { requires: key, effects: { open = true } }
        action light { effects: { warmth = 5 } }
        goal stocked(item: Item) { priority: 1, wants: stock[item] >= 2 && held == item }
        goal warm { wants: warmth > 0 }
        goal inside { priority: 9, wants: open }
    }
}

goap! {
    domain grown {
        enum Item { Gold, Iron, Tin }
        facts { open: bool, coins: 0..=9 = 4, #[sensed] key: bool, #[sensed] warmth: -9..=9, held: Item, stock: [0..=7; Item] }
        targets { shelf }
        action light { effects: { warmth = 5 } }
        action bribe { effects: { coins -= 1; open = true } }
        action unlock { requires: key, effects: { open = true } }
        action take(item: Item) { at: shelf, effects: { stock[item] += 1; held = item } }
        goal inside { priority: 9, wants: open }
        goal warm { wants: warmth > 0 }
        goal stocked(item: Item) { priority: 1, wants: stock[item] >= 2 && held == item }
    }
}

type First = Agent<first::Domain, u8>;

pub fn reloaded<T: Serialize + DeserializeOwned>(value: &T, as_text: bool) -> T {
    if as_text {
        serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
    } else {
        postcard::from_bytes(&postcard::to_allocvec(value).unwrap()).unwrap()
    }
}

/// The agent of the stored save, two ticks into an action of four.
fn in_mid_action() -> Rig<first::Domain> {
    let mut rig = Rig::paced(first::State::new().with_warmth(-2), 4);
    rig.actor.offer = Claim::Granted(7);
    rig.agent = rig.agent.with_margin(2).with_interval(TICK * 600);
    rig.agent.set_shift(first::Goal::Stocked(first::Item::Iron), 3);
    rig.agent.rest(first::Action::Light, TICK * 50);
    rig.run(2);
    rig
}

fn stored() -> Value {
    serde_json::from_str(VERSION_1).unwrap()
}

#[test]
fn nothing_of_version_1_is_lost() {
    let loaded = serde_json::from_str::<First>(VERSION_1).unwrap();
    for agent in [&in_mid_action().agent, &loaded] {
        assert_holds_all_of(&serde_json::to_value(agent).unwrap(), &stored());
    }
}

/// Checks that `written` has each field and note of an `older` save, but for what a change of rules puts in doubt.
#[track_caller]
pub fn assert_holds_all_of(written: &Value, older: &Value) {
    let settled = |value: &Value| value.to_string().replace(r#""retry":true"#, r#""retry":false"#);
    for (field, value) in older.as_object().unwrap() {
        match field.as_str() {
            "version" | "rules" | "check_plan" => {}
            "extras" => {
                let notes = settled(&written[field]);
                value.as_array().unwrap().iter().for_each(|note| assert!(notes.contains(&settled(note)), "{note}"));
            }
            _ => assert_eq!(settled(&written[field]), settled(value), "{field}"),
        }
    }
}

#[test]
fn the_binary_form_of_version_1_still_loads() {
    let agent: First = postcard::from_bytes(include_bytes!("version-1.postcard")).unwrap();
    let expected = serde_json::to_value(serde_json::from_str::<First>(VERSION_1).unwrap()).unwrap();
    assert_eq!(serde_json::to_value(&agent).unwrap(), expected);
}

#[test]
fn the_stored_save_runs_on_without_entering_again() {
    let mut rig = Rig::paced(first::State::new(), 4);
    rig.agent = serde_json::from_str::<First>(VERSION_1).unwrap();
    assert_has(&rig.run(2), StepEnded(first::Action::Take(first::Item::Iron), StepEnd::Done));
    assert_eq!(rig.actor.calls, ["tick Some(7)", "tick Some(7)", "exit take(Iron) Done", "release Some(7)"]);
    assert_has(&rig.run(5), GoalEnded(first::Goal::Stocked(first::Item::Iron), GoalEnd::Met));
}

#[test]
fn a_save_loads_into_a_domain_that_was_reordered_and_has_grown() {
    use grown::{Action, Goal, Item};
    let binary = postcard::to_allocvec(&in_mid_action().agent).unwrap();
    for agent in [serde_json::from_str(VERSION_1).unwrap(), postcard::from_bytes(&binary).unwrap()] {
        let mut rig = Rig::<grown::Domain> { agent, ..Rig::new(grown::State::new()) };
        assert_eq!(rig.agent.state(), grown::State::new().with_warmth(-2).with_held(Item::Tin));
        assert_eq!(rig.plan(), [Action::Take(Item::Iron); 2]);
        assert_eq!((rig.agent.shift(Goal::Stocked(Item::Iron)), rig.agent.rest_left(Action::Light)), (3, TICK * 48));
        assert_eq!(rig.agent.standing(Goal::Inside), Standing::SearchFailed(PlanError::NoPlan));
        assert_has(&rig.run(1), ActionEntered(Action::Bribe));
    }
}

#[test]
fn a_plan_that_was_edited_is_checked_before_it_is_followed() {
    let mut rig = in_mid_action();
    let mut save = serde_json::to_value(&rig.agent).unwrap();
    save["next"] = json!(["take(Tin)"]);
    rig.agent = serde_json::from_value(save).unwrap();
    assert_eq!(rig.run(1), [Planned(first::Goal::Stocked(first::Item::Iron), PlanReason::FactsChanged)]);
}

#[test]
fn a_bad_save_is_an_error_that_names_the_fault() {
    let rest = json!({ "action": "light", "left_ns": 1 });
    let faults = [
        ("/version", json!(2), "format version 2"),
        ("/state", json!({ "mana": 1 }), "no Fact `mana`"),
        ("/goal", json!("stocked(Gold)"), "no Goal `stocked(Gold)`"),
        ("/step/action", json!("bribe"), "no Action `bribe`"),
        ("/actions", json!(["fly"]), "no Action `fly`"),
        ("/state/warmth", json!(6), "`warmth` was saved as `6`, but it takes an integer in -5..=5"),
        ("/state/warmth", json!(1u64 << 32), "`warmth` was saved as `4294967296`"),
        ("/state/warmth", json!(1.5), "for the fact `warmth`"),
        ("/state/open", json!(1), "`open` was saved as `1`, but it takes true or false"),
        ("/step/start/held", json!("Gold"), "`held` was saved as `Gold`, but it takes one of Tin, Iron"),
        ("/next", json!(vec!["light"; 33]), "`max_steps`"),
        ("/goal", Value::Null, "no `goal`"),
        ("/replan", json!("step_failed"), "both `next` steps and a `replan`"),
        ("/step/phase", json!("claiming"), "has its claim `granted`"),
        ("/goals/0/requested", json!(true), "without `on_request`"),
        ("/goals/0/goal", json!("inside"), "a goal twice"),
        ("/rests", json!([rest, rest]), "an action twice"),
        ("/interval_ns", json!(0), "more than `interval_ns`"),
    ];
    for (place, value, expected) in faults {
        let mut save = stored();
        *save.pointer_mut(place).unwrap() = value;
        let error = serde_json::from_value::<First>(save).unwrap_err().to_string();
        assert!(error.contains(expected), "{place}: {error}");
    }
    let twice = serde_json::from_str::<first::State>(r#"{ "key": true, "key": false }"#).unwrap_err();
    assert!(twice.to_string().contains("`key` twice"));
}

#[test]
fn no_field_can_go_missing_unnoticed() {
    for place in ["", "/step", "/goals/0", "/rests/0"] {
        for field in stored().pointer(place).unwrap().as_object().unwrap().keys() {
            let mut save = stored();
            save.pointer_mut(place).unwrap().as_object_mut().unwrap().remove(field);
            let error = serde_json::from_value::<First>(save).unwrap_err().to_string();
            assert!(error.contains(&format!("missing field `{field}`")), "{error}");
        }
    }
}

#[test]
fn a_save_with_any_bit_flipped_is_refused_or_runs_and_a_cut_one_is_refused() {
    let save = postcard::to_allocvec(&in_mid_action().agent).unwrap();
    for bit in 0..save.len() * 8 {
        assert!(postcard::from_bytes::<First>(&save[..bit / 8]).is_err());
        let mut flipped = save.clone();
        flipped[bit / 8] ^= 1 << (bit % 8);
        let Ok(agent) = postcard::from_bytes::<First>(&flipped) else { continue };
        let mut rig = Rig { agent, ..Rig::new(first::State::new()) };
        rig.agent.resume();
        rig.agent.choose_by_priority();
        rig.run(20);
        assert!(rig.events.iter().any(|event| matches!(event, GoalEnded(_, GoalEnd::Met))), "bit {bit}");
    }
}

#[test]
fn a_handle_without_data_is_still_a_handle() {
    let mut save = stored();
    save["step"]["claim"] = json!({ "granted": null });
    let agent: Agent<first::Domain> = serde_json::from_value(save).unwrap();
    assert_eq!(reloaded(&agent, true).step().unwrap().handle(), Some(&()));
}

#[test]
fn the_small_pieces_are_saved_too() {
    let actions: ActionSet<first::Domain> = [first::Action::Take(first::Item::Tin)].into_iter().collect();
    let mut sensor = Sensor::new(TICK * 3, first::Item::Tin);
    sensor.update(TICK, || first::Item::Iron);
    let pieces = (actions, sensor, first::Fact::Stock(first::Item::Iron), first::Target::Shelf);
    let expected = json!([["take(Tin)"], { "period_ns": 300_000_000, "left_ns": 300_000_000, "value": "Iron" }, "stock[Iron]", "shelf"]);
    assert_eq!(serde_json::to_value(pieces).unwrap(), expected);
    assert_eq!([reloaded(&pieces, true), reloaded(&pieces, false)], [pieces; 2]);

    let held_by_two = json!({ "things": [[1, 5], [1, 6]], "line": [] });
    assert!(serde_json::from_value::<Queue<u8, u8, 4>>(held_by_two).unwrap_err().to_string().contains("twice"));
}

#[test]
fn saving_and_loading_allocate_nothing() {
    let (agent, mut buffer) = (in_mid_action().agent, [0; 512]);
    let allocations = allocation_counter::measure(|| {
        let loaded: First = postcard::from_bytes(postcard::to_slice(&agent, &mut buffer).unwrap()).unwrap();
        assert!(loaded.plan().eq(agent.plan()));
    });
    assert_eq!(allocations.count_total, 0);
}
