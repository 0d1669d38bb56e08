//! Whatever a data format wrote, it reads; and a refusal says why in any of them.

use crate::rig::{Rig, TICK};
use goap_core::{ActionSet, Agent, Checked, Claim, Condition, Migrated, Order, goap};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use shed::{Action, Domain, Fact, Metal, State};

/// Never regenerate this file or its binary twin: they stand for the saves that players have.
const VERSION_2: &str = include_str!("saves/version-2.json");

goap! {
    domain shed {
        enum Metal { Tin, Iron }
        facts { stock: [0..=3; Metal], held: Metal, #[sensed] warmth: -5..=5, open: bool }
        targets { shelf }
        action take(metal: Metal) { at: shelf, effects: { stock[metal] += 1; held = metal } }
        action unbar { effects: { open = true } }
        action light { effects: { warmth = 5 } }
        goal stocked { wants: stock[Tin] >= 2 && stock[Iron] >= 2 && held == Iron }
        goal warm { priority: 20, wants: warmth > 0 }
        goal inside { wants: open }
        capability porter { unbar, light }
    }
}

/// An agent in mid-action, with much that only version 2 can hold.
fn busy() -> Agent<Domain, u8> {
    let mut rig = Rig::paced(State::new(), 4);
    rig.actor.offer = Claim::Granted(7);
    rig.agent.set_actions(shed::PORTER | ActionSet::family(Action::Take(Metal::Tin)));
    rig.agent.set_cost_weight(200);
    rig.agent.rest(Action::Light, TICK * 50);
    let order = Order::raise(Fact::Stock(Metal::Tin)).unwrap().with_priority(15);
    rig.agent.set_order(order.and(Condition::equals(Fact::Held, Metal::Tin).unwrap()).unwrap());
    rig.run(2);
    rig.agent
}

fn holding_a_unit() -> Agent<Domain> {
    let mut save = as_json(&busy());
    save["step"]["claim"] = json!({ "granted": null });
    serde_json::from_value(save).unwrap()
}

fn as_json(value: &impl Serialize) -> Value {
    serde_json::to_value(value).unwrap()
}

fn through_cbor<T: Serialize + DeserializeOwned>(value: &T) -> T {
    let mut bytes = Vec::new();
    ciborium::into_writer(value, &mut bytes).unwrap();
    ciborium::from_reader(&bytes[..]).unwrap()
}

#[test]
fn the_stored_saves_of_version_2_load_whole() {
    let binary: Agent<Domain, u8> = postcard::from_bytes(include_bytes!("saves/version-2.postcard")).unwrap();
    let stored: Value = serde_json::from_str(VERSION_2).unwrap();
    assert_eq!(as_json(&binary), as_json(&serde_json::from_str::<Agent<Domain, u8>>(VERSION_2).unwrap()));
    assert!(binary.plan().eq(busy().plan()) && binary.order() == busy().order());
    [binary, busy()].iter().for_each(|agent| crate::saves::assert_holds_all_of(&as_json(agent), &stored));
}

goap! {
    domain dormitory {
        targets { bed, well }
        facts { #[sensed] free: 0..=3 = 1, rested: bool, washed: bool }
        action lie_down { at: bed, effects: { free -= 1; rested = true } }
        action wash { at: well, effects: { washed = true } }
        goal clean { priority: 9, wants: washed }
        goal awake { wants: rested }
    }
}

/// An agent that has been refused the way to the well, and whose claim took the last bed.
fn sleepy() -> Rig<dormitory::Domain> {
    let mut rig = Rig::<dormitory::Domain>::new(dormitory::State::new());
    (rig.actor.offer, rig.actor.distance) = (Claim::Granted(7), 4);
    rig.actor.travel.insert(dormitory::Target::Well, None);
    rig.agent.clear_effort();
    rig.agent.set_limit(900);
    rig.run(1);
    rig.agent.state_mut().set_free(0);
    rig.run(1);
    rig
}

/// Never regenerate these files: they stand for the saves that players have.
#[test]
fn version_3_is_written_and_its_stored_saves_run_on() {
    let text = include_str!("saves/version-3.json");
    let (mut stored, written) = (serde_json::from_str::<Value>(text).unwrap(), as_json(&sleepy().agent));
    stored["rules"] = written["rules"].clone();
    assert_eq!(written, stored);
    let binary = postcard::from_bytes(include_bytes!("saves/version-3.postcard")).unwrap();
    for agent in [serde_json::from_str(text).unwrap(), binary] {
        let mut rig = Rig { agent, ..sleepy() };
        rig.run(3);
        rig.actor.travel.clear();
        rig.run(12);
        assert_eq!(
            (rig.entered(), rig.agent.effort()),
            (vec![dormitory::Action::LieDown, dormitory::Action::Wash], None)
        );
    }
}

#[test]
fn a_save_of_version_2_keeps_the_bed_that_it_claimed_and_tries_again_after_a_veto() {
    let mut save = as_json(&sleepy().agent);
    (save["version"], save["extras"]) = (json!(2), json!([]));
    let error = serde_json::from_value::<Agent<dormitory::Domain, u8>>(save.clone()).unwrap_err();
    assert!(error.to_string().contains("only format version 3 has `claimed`"), "{error}");
    save.as_object_mut().unwrap().remove("claimed");
    let mut rig = Rig { agent: serde_json::from_value(save).unwrap(), ..sleepy() };
    rig.actor.travel.clear();
    rig.run(15);
    assert_eq!(rig.entered(), [dormitory::Action::LieDown, dormitory::Action::Wash]);
}

#[test]
fn a_json_reader_for_firmware_reads_what_it_wrote() {
    let (agent, mut buffer) = (busy(), [0; 2048]);
    let length = serde_json_core::to_slice(&agent, &mut buffer).unwrap();
    let (loaded, _): (Agent<Domain, u8>, _) = serde_json_core::from_slice(&buffer[..length]).unwrap();
    assert_eq!(as_json(&loaded), as_json(&agent));

    let (state, _): (Migrated<State>, _) = serde_json_core::from_str(r#"{"mana":3,"warmth":-9,"open":true}"#).unwrap();
    assert_eq!(state.into_parts().0, State::new().with_warmth(-5).with_open(true));
}

#[test]
fn a_save_survives_the_buffering_of_flatten_and_tagged_enums() {
    #[derive(Serialize, Deserialize)]
    struct Flat<T> {
        id: u8,
        #[serde(flatten)]
        inner: T,
    }
    #[derive(Serialize, Deserialize)]
    #[serde(tag = "kind")]
    enum Tagged {
        Worker { mind: Agent<Domain> },
    }

    let flat = Flat { id: 1, inner: holding_a_unit() };
    assert_eq!(through_cbor(&flat).inner.step().unwrap().handle(), Some(&()));
    assert_eq!(as_json(&through_cbor(&flat)), as_json(&flat));
    assert_eq!(as_json(&crate::saves::reloaded(&flat, true)), as_json(&flat));
    let tagged = Tagged::Worker { mind: holding_a_unit() };
    assert_eq!(as_json(&through_cbor(&tagged)), as_json(&tagged));
    let state = Flat { id: 1, inner: State::new().with_warmth(3).with_open(true) };
    assert_eq!(through_cbor(&state).inner, state.inner);
    assert_eq!(as_json(&through_cbor(&busy())), as_json(&busy()));
}

#[test]
fn a_newer_save_is_refused_for_its_version_wherever_that_stands() {
    let mut save = as_json(&busy());
    save["version"] = json!(4);
    save["aura"] = json!({ "colour": [1, 2] });
    save["step"]["aura"] = json!(1);
    save["goal"] = json!("ascend");
    let errors = [
        serde_json::from_str::<Agent<Domain, u8>>(&save.to_string()).unwrap_err(),
        serde_json::from_value::<Migrated<Agent<Domain, u8>>>(save.clone()).unwrap_err(),
        serde_json::from_value::<Agent<Domain, u8>>(save).unwrap_err(),
    ];
    errors.iter().for_each(|error| assert!(error.to_string().contains("format version 4"), "{error}"));
}

#[test]
fn postcard_users_can_learn_why_a_save_is_refused() {
    let why = |bytes: &[u8]| {
        let checked: Checked<Agent<Domain, u8>> = postcard::from_bytes(bytes).unwrap();
        checked.into_result().map(|_| ()).map_err(|error| error.to_string())
    };
    let save = postcard::to_allocvec(&busy()).unwrap();
    assert_eq!(why(&save), Ok(()));
    assert!(why(&[&[9], &save[1..]].concat()).unwrap_err().contains("format version 9"));
    assert!(why(&save[..20]).unwrap_err().starts_with("the save is damaged: its `state` cannot be read"));
    let mut misspelt = save.clone();
    misspelt[save.windows(6).position(|bytes| bytes == b"warmth").unwrap()] = b'W';
    assert!(why(&misspelt).unwrap_err().contains("no Fact `Warmth`"));
    let migrated: Checked<Migrated<Agent<Domain, u8>>> = postcard::from_bytes(&misspelt).unwrap();
    assert_eq!(migrated.into_result().unwrap().into_parts().1.to_string(), "the fact `Warmth` is gone\n");
}

#[test]
fn a_migrated_save_with_any_bit_flipped_is_refused_or_runs_and_a_cut_one_is_refused() {
    let save = postcard::to_allocvec(&busy()).unwrap();
    for bit in 0..save.len() * 8 {
        assert!(postcard::from_bytes::<Migrated<Agent<Domain, u8>>>(&save[..bit / 8]).is_err());
        let mut flipped = save.clone();
        flipped[bit / 8] ^= 1 << (bit % 8);
        let Ok(migrated) = postcard::from_bytes::<Migrated<Agent<Domain, u8>>>(&flipped) else { continue };
        let mut rig = Rig { agent: migrated.into_parts().0, ..Rig::new(State::new()) };
        rig.agent = crate::saves::reloaded(&rig.agent, false);
        rig.agent.resume();
        rig.agent.choose_by_priority();
        rig.run(20);
        assert!(rig.actor.count("exit") > 1, "bit {bit}");
    }
}

#[test]
fn contradictory_extras_are_damage() {
    let order = json!({ "order": { "priority": 0, "compare": false, "failed": null, "retry": false } });
    let on_order = json!({ "on_order": { "withdrawn": false } });
    let faults = [
        (json!([]), "no `goal`"),
        (json!([on_order]), "without an `order`"),
        (json!([on_order, order]), "only one of `order` and `wants`"),
        (json!([on_order, "goal_gone"]), "more than one of"),
        (json!([on_order, order, { "wants": "raise warmth" }, { "wants": "lower warmth" }]), "two numbers"),
    ];
    for (extras, expected) in faults {
        let mut save = as_json(&busy());
        save["extras"] = extras;
        let error = serde_json::from_value::<Migrated<Agent<Domain, u8>>>(save).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}
