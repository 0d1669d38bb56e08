//! What the planner and its explanations make of the village.

use crate::village::{Action, Customer, Domain, Goal, Road, State, Target};
use goap_core::explain::{Explainer, dot};
use goap_core::{Domain as _, PlanError, Planner, Query, Site};

fn plan(start: State, goal: Goal, road: &mut Road) -> Result<String, PlanError> {
    Planner::<Domain, 512>::new().solve_with(&Query::new(start, goal), road).map(|plan| plan.to_string())
}

fn why_not(start: State) -> String {
    let (mut planner, mut road) = (Planner::<Domain, 512>::new(), Road::at(0));
    Explainer::new(&mut planner, Query::new(start, Goal::Fed)).with_hooks(&mut road).why_no_plan().unwrap().to_string()
}

#[test]
fn conditions_are_tested_on_arrival() {
    let from = |clock| plan(State::new().with_clock(clock), Goal::Fed, &mut Road::at(0));
    assert_eq!(from(400).unwrap(), "wait, buy (cost 81)");
    assert_eq!(from(420).unwrap(), "buy (cost 61)");
    assert_eq!(from(959).unwrap(), "buy (cost 61)");
    assert_eq!(from(960), Err(PlanError::NoPlan));
}

#[test]
fn a_lever_shortens_a_route_where_that_pays() {
    let with = |detour| plan(State::new().with_clock(600), Goal::Fed, &mut Road { detour, ..Road::at(0) }).unwrap();
    assert_eq!(with(140), "pull, buy (cost 62)");
    assert_eq!(with(0), "buy (cost 61)");
}

#[test]
fn a_journey_has_its_own_cost_and_stays_in_range() {
    let noon = State::new().with_clock(720);
    assert_eq!(plan(noon.with_laden(true), Goal::Fed, &mut Road::at(0)).unwrap(), "buy (cost 121)");
    assert_eq!(Domain::apply_travel(noon, 65), Some(noon.with_clock(785).with_stamina(94)));
    assert_eq!(Domain::apply_travel(noon.with_stamina(5), 60), None);
    assert_eq!(Domain::apply_travel(noon.with_stamina(0), 1), None);
    assert_eq!(Domain::apply_travel(noon.with_stamina(0), 0), Some(noon.with_stamina(0)));
    assert_eq!(Domain::apply_travel(noon, u32::MAX), None);
}

#[test]
fn a_fact_picks_the_target_with_hooks_and_without() {
    let mut planner = Planner::<Domain, 512>::new();
    for (customer, cost) in [(Customer::Ann, 71), (Customer::Bob, 31)] {
        let start = State::new().with_bread(true).with_customer(customer);
        let priced = planner.solve_with(&Query::new(start, Goal::Deliver), &mut Road::at(0)).unwrap();
        assert_eq!(priced.cost(), cost);
        for plan in [priced, planner.plan(start, Goal::Deliver).unwrap()] {
            assert_eq!(plan.site(0).map(Site::target), Some(Target::Npc(customer)));
        }
    }
}

#[test]
fn an_explanation_says_what_goes_wrong_on_the_way() {
    let late = why_not(State::new().with_clock(1009));
    let shut = "`buy` needs `clock < 1020`, which is false by the time the agent arrives at `bakery` (clock is 1069)";
    assert!(late.contains(shut), "{late}");
    let tired = why_not(State::new().with_clock(600).with_stamina(0));
    assert!(
        tired.contains("`buy` happens at `bakery`, and the journey of 60 there needs `stamina > 0` (stamina is 0)"),
        "{tired}"
    );
    assert!(dot::<Domain>().to_string().contains("stamina -= distance / 10"));
}

#[test]
fn a_step_that_shortens_the_way_is_not_called_needless() {
    let (mut planner, mut road) = (Planner::<Domain, 512>::new(), Road { detour: 140, ..Road::at(0) });
    let query = Query::new(State::new().with_clock(900), Goal::Fed);
    assert!(!Explainer::new(&mut planner, query).with_hooks(&mut road).why_not(Action::Pull).unwrap().is_needless());
}
