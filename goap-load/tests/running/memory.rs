use crate::{CAMP, SECOND, load};
use goap_core::explain::Explainer;
use goap_core::{Actor, Agent, Query};
use goap_load::{Domain, Small};
use std::fmt::Write;

struct Idler;

impl Actor<Domain<Small>> for Idler {}

#[test]
fn planning_and_ticking_allocate_nothing() {
    let camp = load(CAMP);
    let (mut planner, mut state) = (camp.planner(4_096).unwrap(), camp.state());
    state.assign("CHOP=9").unwrap();
    let (build, gold) = (camp.goal("build").unwrap(), camp.fact("gold").unwrap());
    let (order, mut text) = ([camp.condition("stock[Plank] >= 7").unwrap()], String::with_capacity(1_000));
    let counted = allocation_counter::measure(|| {
        state.set(gold, 3).unwrap();
        write!(text, "{}", planner.plan(state, build).unwrap()).unwrap();
        planner.solve(&Query::conditions(state, &order).effort(100)).unwrap();
        let barred = Query::new(state, build).only(goap_core::ActionSet::empty());
        write!(text, "{}", Explainer::new(&mut planner, barred).why_no_plan().unwrap()).unwrap();
        let mut agent = Agent::new(state);
        (0..20).for_each(|_| _ = agent.tick(&mut planner, &mut Idler, SECOND));
        assert!(agent.state().satisfies(build));
    });
    assert_eq!(counted.count_total, 0);
}
