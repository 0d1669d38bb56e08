use crate::{Body, CAMP, SECOND, load, load_as};
use goap_core::{Agent, Domain as _, Event, PlanError, Query, ValueError};
use goap_load::{Domain, Medium, Small, State};

#[test]
fn an_id_of_another_load_is_refused() {
    let (one, other) = (load(CAMP), load(CAMP));
    let (mut planner, mut state) = (one.planner(256).unwrap(), one.state());
    let (gold, build) = (other.fact("gold").unwrap(), other.goal("build").unwrap());
    assert_eq!(state.set(gold, 1), Err(ValueError::OtherDomain));
    assert_eq!(state.set_number(gold, 1), Err(ValueError::OtherDomain));
    assert_eq!(state.get(gold), Err(ValueError::OtherDomain));
    assert_eq!(state.apply(other.action("busk(4, Calm)").unwrap()), None);
    assert_eq!(planner.plan(state, build), Err(PlanError::OtherDomain));
    assert_eq!(planner.plan(State::default(), build), Err(PlanError::OtherDomain));
    let conditions = [other.condition("has_axe").unwrap()];
    assert_eq!(planner.solve(&Query::conditions(state, &conditions)), Err(PlanError::OtherDomain));
    let query = Query::new(other.state(), build);
    assert_eq!(planner.solve(&query.only(one.capability("woodwork").unwrap())), Err(PlanError::OtherDomain));
    assert_eq!(planner.solve(&query).unwrap().cost(), 22);
}

#[test]
fn an_agent_reports_a_state_of_another_load() {
    let (one, other) = (load(CAMP), load(CAMP));
    let (mut planner, mut body, mut agent) = (one.planner(256).unwrap(), Body::default(), Agent::new(one.state()));
    agent.tick(&mut planner, &mut body, SECOND);
    *agent.state_mut() = other.state();
    assert_eq!(Vec::from_iter(agent.tick(&mut planner, &mut body, SECOND).iter()), [Event::OtherDomain]);
}

#[test]
fn what_is_left_of_a_dropped_domain_is_refused() {
    let camp = load(CAMP);
    let (domain, mut state, gold, build) =
        (camp.domain(), camp.state(), camp.fact("gold").unwrap(), camp.goal("build").unwrap());
    drop(camp);
    let later = load(CAMP);
    assert_eq!(state.set(gold, 1), Err(ValueError::OtherDomain));
    assert_eq!(later.planner(256).unwrap().plan(state, build), Err(PlanError::OtherDomain));
    assert!(domain.actions().is_empty() && serde_json::to_string(&state).is_err());
    assert!(domain.fact("gold").unwrap_err().to_string().contains("dropped"));
    assert!(later.adopt_state(state).unwrap_err().to_string().contains("the old domain is gone"));
    assert!(domain.adopt_state(later.state()).unwrap_err().to_string().contains("the new domain is gone"));
}

#[test]
fn a_name_does_not_lead_into_a_class_that_is_too_small() {
    let wide = load_as::<Medium>("facts { #[sensed] a: [0..=9999; 0..=19] } goal g { wants: a[19] > 0 }");
    let goal = wide.goal("g").unwrap();
    let cramped = Domain::<Small>::of(goal);
    assert_eq!(cramped.planner(16).unwrap().plan(cramped.state(), goal), Err(PlanError::OtherDomain));
}

#[test]
fn many_domains_plan_side_by_side_on_many_threads() {
    let text = |cost| {
        format!("facts {{ f: bool }} action a {{ cost: {cost}, effects: {{ f = true }} }} goal g {{ wants: f }}")
    };
    let domains: Vec<_> = (1..=40).map(|cost| (cost, load(&text(cost)))).collect();
    let plan_all = || {
        let mut planner = domains[0].1.planner(16).unwrap();
        for (cost, domain) in domains.iter().cycle().take(200) {
            assert_eq!(planner.plan(domain.state(), domain.goal("g").unwrap()).unwrap().cost(), *cost);
        }
    };
    std::thread::scope(|scope| (0..3).for_each(|_| drop(scope.spawn(plan_all))));
}
