//! Saves that are loaded after their domain was patched.

use crate::rig::{Rig, TICK, assert_has};
use goap_core::Event::*;
use goap_core::{ActionSet, Agent, Change, Changes, Claim, Condition, Domain, GoalEnd, Migrated, Order, goap};
use serde::Serialize;
use serde::de::DeserializeOwned;

goap! {
    #[allow(unused)]
    domain launch {
        enum Item { Axe, Saw }
        enum Place { Home, Shop, Fair }
        facts { at: Place, owns: [bool; Item], wood: 0..=20, mood: 0..=3, dream: Place, lucky: bool }
        targets { stall[Place] }
        action walk(to: Place) { requires: at != to, effects: { at = to } }
        action buy(item: Item) { requires: at == Shop, effects: { owns[item] = true } }
        action chop { requires: owns[Axe], effects: { wood += 2 } }
        action whistle { effects: { mood += 1 } }
        goal stocked { priority: 5, wants: wood >= 16 }
        goal merry { wants: mood == 3 }
        capability trader { walk, buy, whistle }
    }
}

goap! {
    #[allow(unused)]
    domain renamed {
        enum Item { Pick, #[was(Axe)] Hatchet, Saw }
        enum Place { Home, #[was(Shop)] Store, Fair }
        facts { at: Place, #[was(owns)] has: [bool; Item], #[was(timber, wood)] logs: 0..=20, mood: 0..=3, dream: Place, lucky: bool }
        targets { #[was(stall)] booth[Place] }
        #[was(walk)] action go(to: Place) { requires: at != to, effects: { at = to } }
        #[was(buy)] action purchase(item: Item) { requires: at == Store, effects: { has[item] = true } }
        action chop { requires: has[Hatchet], effects: { logs += 2 } }
        action whistle { effects: { mood += 1 } }
        #[was(stocked)] goal supplied { priority: 5, wants: logs >= 16 }
        goal merry { wants: mood == 3 }
        #[was(trader)] capability merchant { go, purchase, chop }
    }
}

goap! {
    #[allow(unused)]
    domain cut {
        enum Item { Axe, Saw }
        enum Place { Home, Shop }
        facts { at: Place, owns: [bool; Item], wood: 0..=9, dream: Place, lucky: 0..=5 = 2 }
        action walk(to: Place) { requires: at != to, effects: { at = to } }
        action buy(item: Item) { requires: at == Shop, effects: { owns[item] = true } }
        action hew { requires: owns[Axe], effects: { wood += 1 } }
        goal equipped { wants: owns[Saw] }
        goal stocked { priority: 5, wants: wood >= 9 }
        options { max_steps: 4 }
    }
}

use launch::{Action, Item, Place, State};

/// What each of JSON and postcard makes of `saved`.
fn loads<T: DeserializeOwned>(saved: &impl Serialize) -> [Option<T>; 2] {
    [
        serde_json::from_str(&serde_json::to_string(saved).unwrap()).ok(),
        postcard::from_bytes(&postcard::to_allocvec(saved).unwrap()).ok(),
    ]
}

/// One tick into its first step, which holds a claim.
fn under_way(state: State) -> Rig<launch::Domain> {
    let mut rig = Rig::paced(state, 3);
    rig.actor.offer = Claim::Granted(7);
    rig.run(1);
    rig
}

/// It checks too that a plain load refuses.
fn migrations<D: Domain>(agent: &Agent<launch::Domain, u8>) -> [(Rig<D>, Changes<u8>); 2] {
    assert!(loads::<Agent<D, u8>>(agent).iter().all(Option::is_none));
    loads::<Migrated<Agent<D, u8>>>(agent).map(|migrated| {
        let (agent, changes) = migrated.unwrap().into_parts();
        (Rig { agent: crate::saves::reloaded(&agent, true), ..Rig::new(Default::default()) }, changes)
    })
}

#[track_caller]
fn assert_reports(changes: &Changes<u8>, expected: Change<'_>) {
    assert_eq!(changes.iter().filter(|&change| change == expected).count(), 1, "{expected:?} in {changes:#?}");
}

#[test]
fn a_plain_load_honours_former_names_everywhere() {
    use renamed::{Action::*, Fact, Item::Hatchet, Place::Store};
    let mut rig = under_way(State::new().with_wood(12).with_dream(Place::Shop));
    rig.agent.rest(Action::Buy(Item::Saw), TICK);
    rig.agent.set_order(Order::new([Condition::equals(launch::Fact::Dream, Place::Shop).unwrap()]).unwrap());
    for agent in loads::<Agent<renamed::Domain, u8>>(&rig.agent).map(Option::unwrap) {
        assert_eq!(agent.state(), renamed::State::new().with_logs(12).with_dream(Store));
        assert!(agent.plan().eq([Go(Store), Purchase(Hatchet), Chop, Chop]));
        assert_eq!(
            (agent.goal(), agent.rest_left(Purchase(renamed::Item::Saw))),
            (Some(renamed::Goal::Supplied), TICK)
        );
        assert_eq!(agent.order().unwrap().to_string(), "dream == Store");
    }
    let names =
        (Action::Walk(Place::Shop), launch::Fact::Owns(Item::Axe), launch::Target::Stall(Place::Shop), Item::Axe);
    assert_eq!(loads(&names), [Some((Go(Store), Fact::Has(Hatchet), renamed::Target::Booth(Store), Hatchet)); 2]);
    for text in ["walk", "walk(Shop, Shop)", "walk(Sho)", "wal(Shop)", "walk(Shops)", ""] {
        assert_eq!(loads::<renamed::Action>(&text), [None; 2], "{text}");
    }
}

#[test]
fn a_capability_or_a_whole_family_loads_as_it_is_now() {
    let purchases = ActionSet::family(renamed::Action::Purchase(renamed::Item::Pick));
    assert_eq!(loads(&launch::TRADER), [Some(renamed::MERCHANT); 2]);
    assert_eq!(
        loads(&ActionSet::<launch::Domain>::family(Action::Buy(Item::Axe))),
        [Some::<ActionSet<renamed::Domain>>(purchases); 2]
    );

    let all_but_one =
        Agent::<launch::Domain>::default().with_actions(launch::TRADER.without(Action::Walk(Place::Fair)));
    for agent in loads::<Agent<renamed::Domain>>(&all_but_one).map(Option::unwrap) {
        let walks = [renamed::Place::Home, renamed::Place::Store].map(renamed::Action::Go);
        assert_eq!(agent.actions(), purchases.with(renamed::Action::Whistle) | walks.into_iter().collect());
    }
}

#[test]
fn a_state_keeps_what_it_can_and_reports_the_rest() {
    let state = State::new().with_at(Place::Shop).with_wood(15).with_dream(Place::Fair).with_lucky(true);
    assert_eq!(loads::<cut::State>(&state), [None; 2]);
    for (state, changes) in loads::<Migrated<cut::State>>(&state).map(|migrated| migrated.unwrap().into_parts()) {
        assert_eq!(state, cut::State::new().with_at(cut::Place::Shop).with_wood(9));
        let expected = [
            Change::FactClamped { name: "wood", saved: 15, now: 9 },
            Change::FactGone { name: "mood" },
            Change::FactReset { name: "dream" },
            Change::FactReset { name: "lucky" },
        ];
        assert!(changes.iter().eq(expected), "{changes}");
    }
}

#[test]
fn a_set_loses_only_the_actions_that_are_gone() {
    for migrated in loads::<Migrated<ActionSet<cut::Domain>>>(&launch::TRADER) {
        let (set, changes) = migrated.unwrap().into_parts();
        assert_eq!(set, ActionSet::all().without(cut::Action::Hew));
        assert_eq!(changes.to_string(), "the action `walk(Fair)` is gone\nthe action `whistle` is gone\n");
    }
}

#[test]
fn a_plan_that_lost_an_action_is_dropped_while_its_step_runs_on() {
    for (mut rig, changes) in migrations::<cut::Domain>(&under_way(State::new().with_wood(8)).agent) {
        assert_reports(&changes, Change::ActionGone { name: "chop" });
        assert_reports(&changes, Change::PlanDropped);
        assert_has(&rig.run(5), GoalEnded(cut::Goal::Stocked, GoalEnd::Met));
        assert_eq!(rig.actor.calls[..3], ["tick Some(7)", "exit walk(Shop) Done", "release Some(7)"]);
    }
}

#[test]
fn a_plan_longer_than_max_steps_is_dropped() {
    let mut save = serde_json::to_value(&under_way(State::new().with_wood(8)).agent).unwrap();
    save["next"] = serde_json::json!(vec!["buy(Axe)"; 5]);
    let (agent, changes) = serde_json::from_value::<Migrated<Agent<cut::Domain, u8>>>(save).unwrap().into_parts();
    assert_reports(&changes, Change::PlanDropped);
    assert_eq!(agent.plan().count(), 1);
}

#[test]
fn a_step_whose_action_is_gone_hands_its_claim_back() {
    let saved = under_way(State::new().with_owns(Item::Axe, true).with_wood(7));
    for (mut rig, mut changes) in migrations::<cut::Domain>(&saved.agent) {
        assert_reports(&changes, Change::StepDropped { name: "chop", was_entered: true });
        assert_eq!((changes.take_handle(), rig.agent.step().is_none()), (Some(7), true));
        assert_has(&rig.run(5), GoalEnded(cut::Goal::Stocked, GoalEnd::Met));
    }
}

#[test]
fn a_step_whose_goal_or_order_is_gone_gets_its_exit_and_release() {
    let mut on_goal = under_way(State::new().with_wood(8));
    let save = serde_json::to_string(&on_goal.agent).unwrap().replace("stocked", "hoarding");
    let (agent, changes) = serde_json::from_str::<Migrated<Agent<launch::Domain, u8>>>(&save).unwrap().into_parts();
    assert!(changes.iter().eq([Change::GoalGone { name: "hoarding" }, Change::PlanDropped]));
    (on_goal.agent, on_goal.actor.calls) = (crate::saves::reloaded(&agent, false), Vec::new());
    on_goal.run(1);
    assert_eq!(on_goal.actor.calls[..2], ["exit walk(Shop) Interrupted", "release Some(7)"]);

    on_goal.agent.set_order(Order::new([Condition::at_least(launch::Fact::Wood, 10).unwrap()]).unwrap());
    on_goal.run(1);
    for (mut rig, changes) in migrations::<cut::Domain>(&on_goal.agent) {
        assert_reports(&changes, Change::OrderDropped { condition: "wood >= 10" });
        assert_has(&rig.run(1), OrderEnded(GoalEnd::Withdrawn));
        assert_eq!(rig.actor.calls[..2], ["exit walk(Shop) Interrupted", "release Some(7)"]);
    }
}

#[test]
fn changes_past_the_room_for_them_are_counted_and_can_all_be_heard() {
    let save: serde_json::Value = (0..100).map(|fact| (format!("old{fact}"), fact)).collect();
    let mut heard = 0;
    let (_, changes) = Migrated::<cut::State>::load_with(&save, |_| heard += 1).unwrap().into_parts();
    assert_eq!((changes.iter().count(), changes.unlisted(), heard), (48, 52, 100));
    assert!(changes.to_string().ends_with("the fact `old51` is gone\nand 52 more\n"), "{changes}");
}

#[test]
fn migrating_allocates_nothing() {
    let agent = under_way(State::new().with_wood(12).with_lucky(true)).agent;
    let (text, bytes) = (serde_json::to_string(&agent).unwrap(), postcard::to_allocvec(&agent).unwrap());
    let allocations = allocation_counter::measure(|| {
        let loads: [Migrated<Agent<cut::Domain, u8>>; 2] =
            [serde_json::from_str(&text).unwrap(), postcard::from_bytes(&bytes).unwrap()];
        assert!(loads.into_iter().all(|migrated| !migrated.into_parts().1.is_empty()));
    });
    assert_eq!(allocations.count_total, 0);
}
