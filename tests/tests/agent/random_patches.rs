//! Whatever a patch does, `Migrated` loads, the facts that remain keep their values, and the agent goes on.

use crate::rig::{Rig, TICK};
use fastrand::Rng;
use goap_core::{ActionSet, Agent, Change, Claim, Condition, Domain, FactType, Migrated, Order, Query, Value};
use goap_corpus::patches::RENAMED;

include!(concat!(env!("OUT_DIR"), "/patches.rs"));

fn former(name: impl ToString) -> String {
    name.to_string().replace(RENAMED, "")
}

fn any_value(ty: FactType, random: &mut Rng) -> Value<'static> {
    match ty {
        FactType::Int { low, high } => Value::Int(random.i32(low..=high)),
        FactType::Enum(variants) => Value::Variant(random.choice(variants).unwrap()),
        _ => Value::Bool(random.bool()),
    }
}

fn played<D: Domain>(capability: ActionSet<D>, random: &mut Rng) -> Rig<D> {
    let mut rig = Rig::<D>::paced(Default::default(), 2);
    rig.actor.offer = Claim::Granted(7);
    for &fact in D::FACTS {
        D::set_value(rig.agent.state_mut(), fact, any_value(D::fact_type(fact), random)).unwrap();
    }
    let fact = *random.choice(D::FACTS).unwrap();
    match random.u8(..5) {
        0 => rig.agent.set_actions(capability),
        1 => rig.agent.rest(*random.choice(D::ACTIONS).unwrap(), TICK * 30),
        2 => rig.agent.request(random.choice(D::GOALS).copied()),
        3 => rig.agent.set_order(Order::new(Condition::equals(fact, any_value(D::fact_type(fact), random))).unwrap()),
        _ => {}
    }
    rig.run(random.usize(..9));
    rig
}

/// Each fact has its value or the nearest to it, and one that has not is reported.
fn assert_facts_kept<Old: Domain, New: Domain>(old: Old::State, new: New::State, changes: &[Change<'_>]) {
    for &fact in Old::FACTS {
        let (name, saved) = (fact.to_string(), Old::value(old, fact));
        let Some(&heir) = New::FACTS.iter().find(|heir| former(heir) == name) else {
            assert!(changes.contains(&Change::FactGone { name: &name }), "{name} in {changes:?}");
            continue;
        };
        let (name, now) = (&heir.to_string(), New::value(new, heir));
        let change = match (saved, New::fact_type(heir)) {
            (Value::Int(saved), FactType::Int { low, high }) if !(low..=high).contains(&saved) => {
                assert_eq!(now, Value::Int(saved.clamp(low, high)));
                Change::FactClamped { name, saved: saved.into(), now: saved.clamp(low, high) }
            }
            (Value::Int(_), FactType::Int { .. }) | (Value::Bool(_), FactType::Bool) => {
                assert_eq!(now, saved, "{name}");
                continue;
            }
            (Value::Variant(saved), FactType::Enum(variants)) if variants.iter().any(|each| former(each) == saved) => {
                assert_eq!(former(now), saved, "{name}");
                continue;
            }
            _ => Change::FactReset { name },
        };
        assert!(changes.contains(&change), "{change:?} in {changes:?}");
    }
}

/// It frees what it held, and then meets every goal that has a plan.
fn assert_goes_on<D: Domain>(agent: Agent<D, u8>, held: usize) {
    let mut rig = Rig { agent, ..Rig::new(Default::default()) };
    rig.run(60);
    rig.agent.choose_by_priority();
    rig.run(300);
    assert_eq!(rig.actor.count("release Some(7)"), held);
    for &goal in D::GOALS {
        let plan = rig.planner.solve(&Query::new(rig.agent.state(), goal).only(rig.agent.actions()));
        assert!(plan.is_err() || plan.unwrap().actions().is_empty(), "{goal} in {:?}", rig.agent);
    }
}

/// The number of changes that the saves needed.
fn check<Old: Domain, New: Domain>(capability: ActionSet<Old>) -> usize {
    let changes = (0..40).map(|seed| {
        let saved = played(capability, &mut Rng::with_seed(seed)).agent;
        let (text, bytes) = (serde_json::to_string(&saved).unwrap(), postcard::to_allocvec(&saved).unwrap());
        let migrated: Migrated<Agent<New, u8>> =
            if seed % 2 == 0 { serde_json::from_str(&text).unwrap() } else { postcard::from_bytes(&bytes).unwrap() };
        let (agent, mut changes) = migrated.into_parts();
        assert_eq!(serde_json::from_str::<Agent<New, u8>>(&text).is_ok(), changes.is_empty(), "{changes}");
        let held = saved.step().and_then(|step| step.handle()).iter().len() - changes.take_handle().iter().len();
        let changes: Vec<_> = changes.iter().collect();
        assert_facts_kept::<Old, New>(saved.state(), agent.state(), &changes);
        assert_goes_on(agent, held);
        changes.len()
    });
    changes.sum()
}

#[test]
fn a_save_survives_random_patches_of_random_domains() {
    assert!(PATCHES.iter().map(|check| check()).sum::<usize>() > 0, "the patches are too tame");
}
