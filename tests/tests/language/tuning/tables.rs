//! When a planner builds tables for a tuning. One without nodes can answer only from a table.

use super::lodge::{Domain, Goal, State, tunable};
use goap_core::{AnyPlanner, HeapPlanner, PlanError, Planner, Query, Storage, Ticket, Tuning, goap};
use std::task::Poll;

fn chopping_at(cost: i32) -> Tuning<Domain> {
    Tuning::new().with(tunable::CHOP, cost).unwrap()
}

fn has_table(planner: &mut AnyPlanner<Domain, impl Storage<Domain>>, chop: i32) -> bool {
    match planner.plan(chopping_at(chop).apply_to(State::new()), Goal::Warm) {
        // With the axe and two chops, or with the saw alone.
        Ok(plan) => assert_eq!(plan.cost(), (8 + 2 * chop as u32).min(19)),
        Err(PlanError::OutOfNodes) => return false,
        Err(error) => panic!("{error}"),
    }
    true
}

#[test]
fn the_first_query_under_a_tuning_already_has_its_tables() {
    let start = chopping_at(30).apply_to(State::new());
    let (query, fresh) = (Query::new(start, Goal::Warm), Planner::<Domain, 0>::new);
    assert_eq!(fresh().plan(start, Goal::Warm).unwrap().cost(), 19);
    assert_eq!(fresh().solve(&query).unwrap().cost(), 19);
    assert_eq!(fresh().solve_with(&query, &mut ()).unwrap().cost(), 19);
    assert_eq!(fresh().advance(&query, &mut (), &mut Ticket::new()).map_ok(|plan| plan.cost()), Poll::Ready(Ok(19)));
}

#[test]
fn a_tunable_that_no_cost_reads_takes_no_room() {
    let mut planner = Planner::<Domain, 0>::new();
    for chill in 0..20 {
        let start = chopping_at(30).with(tunable::CHILL, chill).unwrap().apply_to(State::new());
        assert_eq!(planner.plan(start, Goal::Warm).unwrap().cost(), 19);
    }
}

#[test]
fn a_further_tuning_takes_the_place_of_an_idle_one_but_not_of_a_busy_one() {
    let mut planner = Planner::<Domain, 0>::new();
    for _ in 0..50 {
        assert_eq!([1, 2, 4, 5, 6].map(|chop| has_table(&mut planner, chop)), [true, true, true, true, false]);
    }
    assert!((0..50).any(|_| [1, 4, 5, 6].map(|chop| has_table(&mut planner, chop)) == [true; 4]));
    assert!(!has_table(&mut planner, 2));
}

#[test]
fn many_tunings_in_turn_seldom_cause_a_build() {
    let mut planner = Planner::<Domain, 0>::new();
    let served = (4..=60).cycle().take(1_000).filter(|&chop| has_table(&mut planner, chop)).count();
    assert!((4..200).contains(&served), "{served}");
}

#[test]
fn rebuild_tables_makes_room_for_any_number_of_tunings() {
    let mut planner = Planner::<Domain, 0>::new();
    planner.rebuild_tables((1..=20).map(chopping_at)).unwrap();
    assert!((1..=20).all(|chop| has_table(&mut planner, chop)));
    planner.rebuild_tables([chopping_at(7)]).unwrap();
    assert!((21..=30).chain([7]).all(|chop| has_table(&mut planner, chop)));
}

goap! {
    /// Its tables are too large to go inside a planner.
    domain quarry {
        #[tunable(1..=99)] const HEW = 3;
        facts { east: 0..=120, north: 0..=120 }
        action hew { cost: HEW, effects: { east += 1 } }
        action climb { cost: 2, effects: { north += 1 } }
        action blast { cost: 9, effects: { east += 1; north += 1 } }
        goal through { wants: east == 120 && north == 120 }
        options { max_steps: 240 }
    }
}

fn hewing_at(cost: i32) -> quarry::State {
    Tuning::new().with(quarry::tunable::HEW, cost).unwrap().apply_to(quarry::State::new())
}

#[test]
fn large_tables_are_on_the_heap() {
    let mut heaped = HeapPlanner::<quarry::Domain>::with_nodes(0).unwrap();
    assert_eq!(heaped.plan(hewing_at(1), quarry::Goal::Through).unwrap().cost(), 120 * 3);
    assert_eq!(heaped.plan(hewing_at(8), quarry::Goal::Through).unwrap().cost(), 120 * 9);

    let mut inline = Planner::<quarry::Domain, 0>::new();
    assert!(size_of_val(&inline) < 64 << 10);
    inline.rebuild_tables([]).unwrap();
    assert_eq!(inline.plan(hewing_at(1), quarry::Goal::Through).unwrap().cost(), 120 * 3);
}

#[test]
fn a_paused_search_keeps_its_tables_while_other_tunings_pass_it() {
    let mut planner = HeapPlanner::<quarry::Domain>::with_nodes(1 << 15).unwrap();
    let unblasted = goap_core::ActionSet::all().without(quarry::Action::Blast);
    let long = Query::new(hewing_at(20), quarry::Goal::Through).only(unblasted);
    let (mut ticket, mut passed) = (Ticket::new(), 0);
    let plan = loop {
        planner.refill(40);
        for cost in (30..40).filter(|_| planner.searches() > 0).collect::<Vec<_>>() {
            let short = Query::new(hewing_at(cost).with_east(120).with_north(119), quarry::Goal::Through);
            passed += usize::from(planner.advance(&short, &mut (), &mut Ticket::new()).is_ready());
        }
        if let Poll::Ready(plan) = planner.advance(&long, &mut (), &mut ticket) {
            break plan.unwrap();
        }
        assert!(planner.searches() < 100_000, "the search should end");
    };
    assert!(passed > 0);
    assert_eq!(plan, HeapPlanner::with_nodes(1 << 15).unwrap().solve(&long).unwrap());
}
