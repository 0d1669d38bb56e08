//! Planners of every size, wherever they live.

use crate::panel::{Domain, Flags, Goal, State};
use goap_core::{Domain as _, HeapPlanner, MAX_NODES, PlanError, Planner};
use std::sync::Mutex;
use std::thread;

/// Runs `job` on a stack far smaller than a large planner.
fn on_a_small_stack<T: Send + 'static>(job: fn() -> T) -> T {
    thread::Builder::new().stack_size(128 << 10).spawn(job).unwrap().join().unwrap()
}

#[test]
fn a_million_nodes_live_in_a_static() {
    static PLANNER: Mutex<Planner<Domain, 1_000_000>> = Mutex::new(Planner::new());
    let plan = on_a_small_stack(|| PLANNER.lock().unwrap().plan(State::new(), Goal::AllOn));
    assert_eq!(plan.unwrap().cost(), 8);
    assert_eq!(PLANNER.lock().unwrap().capacity(), 1_000_000);
}

#[test]
fn a_heap_planner_never_passes_through_the_stack() {
    let plan =
        on_a_small_stack(|| HeapPlanner::<Domain>::with_nodes(1_000_000).unwrap().plan(State::new(), Goal::AllOn));
    assert_eq!(plan, Planner::<Domain, 256>::new().plan(State::new(), Goal::AllOn));
}

#[test]
fn too_many_nodes_are_refused() {
    for nodes in [MAX_NODES + 1, usize::MAX] {
        let refusal = HeapPlanner::<Domain>::with_nodes(nodes).unwrap_err();
        assert_eq!(refusal.to_string(), format!("{nodes} search nodes are too many: ask for at most {MAX_NODES}"));
    }
}

#[test]
fn the_smallest_planners_answer_what_they_can() {
    fn costs<const NODES: usize>() -> [Result<u32, PlanError>; 2] {
        let cost = |start| Planner::<Domain, NODES>::new().plan(start, Goal::FirstOn).map(|plan| plan.cost());
        [State::new().with_flags(Flags::ON_A), State::new()].map(cost)
    }
    assert_eq!(costs::<0>(), [Ok(0), Err(PlanError::OutOfNodes)]);
    assert_eq!(costs::<1>(), [Ok(0), Err(PlanError::OutOfNodes)]);
    assert_eq!(costs::<2>(), [Ok(0), Ok(1)]);
}

#[test]
fn an_exact_table_needs_no_nodes() {
    use goap_examples::camp;
    let plan = Planner::<camp::Domain, 0>::new().plan(camp::State::new(), camp::Goal::StockUp);
    assert_eq!(plan.unwrap().cost(), 16);
}

#[test]
fn the_bound_is_enough_and_the_peak_is_remembered() {
    const BOUND: usize = Domain::NODE_BOUND.unwrap();
    let mut planner = Planner::<Domain, BOUND>::new();
    assert_eq!((BOUND, planner.peak_nodes()), (256, 0));
    assert!(planner.plan(State::new(), Goal::AllOn).is_ok());
    let peak = planner.peak_nodes();
    assert!(planner.plan(State::new(), Goal::FirstOn).is_ok());
    assert_eq!((planner.peak_nodes(), planner.searches()), (peak, 2));
    let mut tight = HeapPlanner::<Domain>::with_nodes(peak - 1).unwrap();
    assert_eq!(tight.plan(State::new(), Goal::AllOn), Err(PlanError::OutOfNodes));
}

#[test]
fn a_node_takes_sixteen_bytes_and_a_state() {
    let growth = size_of::<Planner<Domain, 2_000>>() - size_of::<Planner<Domain, 1_000>>();
    assert_eq!(growth, 1_000 * (16 + size_of::<State>()));
}
