//! A save keeps the choice, and gives up one that has lost its meaning.

use super::wood::Wood;
use super::wood::forest::{Action, Domain, Fact};
use crate::saves::reloaded;
use goap_core::Event::*;
use goap_core::{Agent, Condition, Migrated, Order, StepEnd, goap};
use serde_json::{Value, json};

goap! {
    domain renamed {
        targets { mill, #[was(tree)] #[candidates(1)] oak }
        facts { logs: 0..=12, planks: 0..=12, #[sensed] axe: bool = true }
        action chop { at: oak, requires: axe, effects: { logs += 1 } }
        action saw { at: mill, effects: { logs -= 1; planks += 1 } }
        goal plank { wants: planks >= 1 }
        options { table_bytes: 0 }
    }
}

goap! {
    domain moved {
        targets { #[candidates(2)] tree, #[candidates(2)] hedge }
        facts { logs: 0..=12, planks: 0..=12, #[sensed] axe: bool = true }
        action chop { at: hedge, requires: axe, effects: { logs += 1 } }
        action saw { at: tree, effects: { logs -= 1; planks += 1 } }
        goal plank { wants: planks >= 1 }
        options { table_bytes: 0 }
    }
}

/// On its way to the tree 101, to chop twice and saw twice.
fn on_its_way() -> Wood {
    let mut wood = Wood::with_trees(&[-5, 20, 60]);
    wood.agent.set_order(Order::new([Condition::at_least(Fact::Planks, 2).unwrap()]).unwrap());
    wood.run(2);
    wood
}

fn save() -> Value {
    serde_json::to_value(&on_its_way().agent).unwrap()
}

fn route<D: goap_core::Domain>(agent: &Agent<D, u64>) -> Vec<Option<u64>> {
    agent.waypoints().map(|waypoint| waypoint?.candidate()).collect()
}

#[test]
fn a_loaded_agent_has_its_trees_and_can_still_turn_to_another() {
    for as_text in [false, true] {
        let mut wood = on_its_way();
        wood.agent = reloaded(&wood.agent, as_text);
        assert_eq!(route(&wood.agent), [Some(101), Some(101), None, None]);
        wood.trees.remove(&101);
        assert_eq!(wood.run(1), [StepEnded(Action::Chop, StepEnd::TargetLost)]);
        assert_eq!(route(&wood.agent), [Some(100), Some(100), None, None]);
    }
}

#[test]
fn the_notes_are_as_documented_and_their_ids_can_be_mapped() {
    let note = |next| json!({ "candidate": { "next": next, "target": "tree", "id": 101, "is_final": false } });
    assert!(save()["extras"].as_array().unwrap().ends_with(&[note(None), note(Some(0))]), "{}", save());
    let mut agent: Agent<Domain, u64> = serde_json::from_value(save()).unwrap();
    agent.map_candidates(|id| id + 1);
    assert_eq!(route(&agent), [Some(102), Some(102), None, None]);
}

/// Never regenerate this file: it stands for the saves that players have.
#[test]
fn the_stored_binary_save_keeps_its_choice() {
    let stored = include_bytes!("../saves/version-2-candidates.postcard");
    let agent: Agent<Domain, u64> = postcard::from_bytes(stored).unwrap();
    assert_eq!(route(&agent), [Some(101), Some(101), None, None]);
}

#[test]
fn the_choice_follows_a_renamed_target_and_is_reported_where_the_action_has_moved() {
    let renamed: Agent<renamed::Domain, u64> = serde_json::from_value(save()).unwrap();
    assert_eq!(route(&renamed), [Some(101), Some(101), None, None]);

    let (agent, changes) = serde_json::from_value::<Migrated<Agent<moved::Domain, u64>>>(save()).unwrap().into_parts();
    assert_eq!(route(&agent), [None; 4]);
    assert_eq!(changes.to_string(), "a step's choice of `tree` is dropped\n");
    assert!(serde_json::from_value::<Agent<moved::Domain, u64>>(save()).is_ok());
}

#[test]
fn a_save_from_before_there_were_candidates_gets_them_at_each_claim() {
    let mut wood = Wood::with_trees(&[-5, 20]);
    wood.body.keeps_to_kinds = true;
    wood.decide();
    assert_eq!(serde_json::to_value(&wood.agent).unwrap()["extras"], json!([]));
    (wood.agent, wood.body.keeps_to_kinds) = (reloaded(&wood.agent, true), false);
    assert_eq!((wood.run(2), wood.route()), (vec![StepStarted(Action::Chop)], vec![101]));
}

#[test]
fn a_candidate_for_no_step_or_a_second_for_one_is_damage() {
    for (next, fault) in [(3, "a step that it lacks"), (60_000, "a step that it lacks"), (0, "two candidates")] {
        let mut save = save();
        let note = json!({ "candidate": { "next": next, "target": "tree", "id": 1, "is_final": false } });
        save["extras"].as_array_mut().unwrap().push(note);
        let error = serde_json::from_value::<Migrated<Agent<Domain, u64>>>(save).err().unwrap();
        assert!(error.to_string().contains(fault), "{error}");
    }
}
