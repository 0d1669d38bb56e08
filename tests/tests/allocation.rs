//! Planning never touches the heap. This is a test program of its own, as it replaces the allocator.

use allocation_counter::measure;
use goap_core::{
    ActionSet, AnyPlanner, Condition, HeapPlanner, Hooks, PlanError, Planner, Query, Storage, Ticket, goap,
};
use goap_examples::camp;
use std::io::Write;

goap! {
    #[allow(unreachable)]
    domain tower {
        targets { stairs, lift }
        facts { floor: 0..=300, #[sensed] power: bool, #[sensed] toll: bool }
        action climb { at: stairs, cost: if toll { 2_000_000_000 } else { 2 }, effects: { floor += 1 } }
        action ride { at: lift, cost: 9, requires: power, effects: { floor += 10 } }
        goal reach(level: 1..=3) { wants: floor == 100 * level }
        options { table_bytes: 0 }
    }
}
use tower::{Action, Domain, Fact, Goal, State, Target};

struct Lobby;

impl Hooks<Domain> for Lobby {
    fn travel(&mut self, from: Option<Target>, to: Target) -> Option<u32> {
        Some((from != Some(to)).into())
    }
}

fn ask_everything(planner: &mut AnyPlanner<Domain, impl Storage<Domain>>) {
    let (dark, lit) = (State::new(), State::new().with_power(true));
    let query = Query::new(lit, Goal::Reach(1));
    assert_eq!(planner.plan(lit, Goal::Reach(1)).unwrap().cost(), 90);
    assert_eq!(planner.solve_with(&query, &mut Lobby).unwrap().cost(), 91);
    assert_eq!(planner.solve(&Query::cheapest_of(lit, [Goal::Reach(3), Goal::Reach(2)])).unwrap().cost(), 180);
    assert_eq!(
        planner.solve(&Query::conditions(lit, &[Condition::at_least(Fact::Floor, 12).unwrap()])).unwrap().cost(),
        13
    );

    assert_eq!(planner.solve(&query.only(ActionSet::empty().with(Action::Climb))), Err(PlanError::PlanTooLong));
    assert_eq!(planner.plan(dark.with_floor(101), Goal::Reach(1)), Err(PlanError::NoPlan));
    assert_eq!(planner.plan(dark.with_toll(true), Goal::Reach(1)), Err(PlanError::CostOverflow));
    assert_eq!(planner.solve_with(&Query::new(lit, Goal::Reach(3)), &mut Lobby), Err(PlanError::OutOfNodes));

    let mut ticket = Ticket::new();
    let pauses = (0..1_000).take_while(|_| {
        planner.refill(5);
        planner.advance(&query, &mut Lobby, &mut ticket).is_pending()
    });
    assert!((2..1_000).contains(&pauses.count()));
}

#[test]
fn an_inline_planner_never_allocates() {
    assert_eq!(measure(|| ask_everything(&mut Planner::<Domain, 320>::new())).count_total, 0);
}

#[test]
fn a_heap_planner_allocates_only_when_it_is_made() {
    let mut planner = None;
    assert!(measure(|| planner = HeapPlanner::<Domain>::with_nodes(320).ok()).count_total > 0);
    assert_eq!(measure(|| ask_everything(planner.as_mut().unwrap())).count_total, 0);
}

#[test]
fn walking_a_table_printing_and_parsing_never_allocate() {
    let counted = measure(|| {
        let start = camp::State::new();
        let plan = Planner::<camp::Domain, 0>::new().plan(start, camp::Goal::StockUp).unwrap();
        write!(&mut [0; 1024][..], "{plan} {plan:?} {start:?} {:?} {:>20}", start.flags(), plan.actions()[0]).unwrap();
        assert_eq!("walk(Shop)".parse(), Ok(plan.actions()[0]));
    });
    assert_eq!(counted.count_total, 0);
}

goap! {
    domain field {
        #[tunable(1..=99)] const SOW = 3;
        facts { sown: 0..=150, watered: 0..=150 }
        action sow { cost: SOW, effects: { sown += 1 } }
        action water { effects: { watered += 1 } }
        goal grown { wants: sown == 150 && watered == 150 }
    }
}

#[test]
fn building_tables_for_a_tuning_never_allocates() {
    let mut planner = HeapPlanner::<field::Domain>::with_nodes(0).unwrap();
    let counted = measure(|| {
        for cost in 4..8 {
            let tuning = goap_core::Tuning::new().with(field::tunable::SOW, cost).unwrap();
            let start = tuning.apply_to(field::State::new().with_sown(140).with_watered(145));
            assert_eq!(planner.plan(start, field::Goal::Grown).unwrap().cost(), 10 * cost as u32 + 5);
        }
    });
    assert_eq!(counted.count_total, 0);
}
