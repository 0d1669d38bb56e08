//! Agents of a domain with the option `lean_agents`.

use crate::rig::{Rig, TICK};
use goap_core::{ActionSet, Agent, Change, Domain, Migrated, goap};

macro_rules! errands {
    ($name:ident, $is_lean:tt) => {
        goap! {
            domain $name {
                facts { #[sensed] wood: 0..=6, #[sensed] axe: bool = true, #[sensed] wolf: bool }
                action chop { requires: axe, while: axe, effects: { wood += 2 } }
                action gather { cost: 3, effects: { wood += 1 } }
                action shout { effects: { wolf = false } }
                goal stocked { wants: wood >= 4, then: { wood = 0 } }
                goal safe { priority: 9, wants: !wolf }
                options { table_bytes: 0, lean_agents: $is_lean }
            }
        }
    };
}

errands!(full, false);
errands!(lean, true);

/// The events of a day with a wolf and a mislaid axe, as text.
fn day<D: Domain>(seed: u64) -> Vec<String> {
    let (mut rig, mut random) = (Rig::<D>::paced(Default::default(), 1), fastrand::Rng::with_seed(seed));
    for tick in 0..200 {
        if random.u8(..4) == 0 {
            let fact = D::FACTS[random.usize(1..3)];
            D::set_value(rig.agent.state_mut(), fact, random.bool().into()).unwrap();
        }
        rig.agent = crate::saves::reloaded(&rig.agent, tick % 2 == 0);
        rig.run(1);
    }
    rig.events.iter().map(ToString::to_string).collect()
}

#[test]
fn a_lean_agent_is_smaller_and_otherwise_chooses_and_acts_like_any_other() {
    assert!(size_of::<Agent<lean::Domain>>() + 100 <= size_of::<Agent<full::Domain>>());
    (0..3).for_each(|seed| assert_eq!(day::<lean::Domain>(seed), day::<full::Domain>(seed)));
}

#[test]
fn a_lean_agent_has_no_rests_hooks_or_budget() {
    let mut rig = Rig::<lean::Domain>::new(Default::default());
    rig.actor.failing = ActionSet::all();
    rig.actor.added.insert(lean::Action::Chop, None);
    rig.planner.refill(0);
    rig.run(3);
    assert_eq!(rig.entered(), [lean::Action::Chop; 3]);
}

#[test]
fn a_save_with_what_a_lean_agent_lacks_needs_migrating() {
    let mut agent = Agent::<full::Domain, u8>::default();
    agent.request([full::Goal::Safe]);
    agent.rest(full::Action::Chop, TICK * 99);
    let save = serde_json::to_string(&agent).unwrap();
    assert!(serde_json::from_str::<Agent<lean::Domain, u8>>(&save).unwrap_err().to_string().contains("lean"));
    let (agent, changes) = serde_json::from_str::<Migrated<Agent<lean::Domain, u8>>>(&save).unwrap().into_parts();
    assert!(changes.iter().eq([Change::SettingsDropped]));
    let mut rig = Rig { agent, ..Rig::new(Default::default()) };
    rig.run(1);
    assert_eq!(rig.entered(), [lean::Action::Chop]);
}
