//! What counts as a right answer.

use goap_core::{Domain, HeapPlanner, Hooks, Plan, PlanError, Query};

pub const EFFORT: u32 = 200;
pub const MOST_EXPANSIONS: u32 = 1_000;

/// Every journey costs this much, and staying costs nothing.
#[derive(Clone, Copy)]
pub struct Roads(pub u32);

impl<D: Domain> Hooks<D> for Roads {
    fn travel(&mut self, from: Option<D::Target>, to: D::Target) -> Option<u32> {
        Some(if from == Some(to) { 0 } else { self.0 })
    }
}

pub fn planner<D: Domain>() -> HeapPlanner<D> {
    HeapPlanner::with_nodes(16_384).unwrap()
}

/// The plan from the defaults, replayed. The limit is only there so that a failing test ends soon.
fn solve<D: Domain>(goal: D::Goal, mut roads: Roads, effort: Option<u32>) -> (Result<Plan<D>, PlanError>, u32) {
    let (mut planner, query) = (planner(), Query::new(D::State::default(), goal).limit(5 * MOST_EXPANSIONS));
    let answer = planner.solve_with(&effort.map_or(query, |effort| query.effort(effort)), &mut roads);
    if let Ok(plan) = &answer {
        assert_eq!(replay(plan, goal, roads), Some(plan.cost()), "{plan}");
    }
    (answer, planner.expansions())
}

/// What the plan costs, if it leads from the defaults to the goal.
pub fn replay<D: Domain>(plan: &Plan<D>, goal: D::Goal, mut roads: Roads) -> Option<u32> {
    let (mut state, mut at, mut cost) = (D::State::default(), None, 0);
    for &action in plan.actions() {
        if let Some(target) = D::target(action) {
            cost += Hooks::<D>::travel(&mut roads, at.replace(target), target)?;
        }
        cost += D::cost(state, action)?;
        state = D::apply(state, action)?;
    }
    D::satisfies(state, goal).then_some(cost)
}

/// With an effort, the plan is soon found and within 5% of the cheapest.
#[track_caller]
pub fn assert_is_near<D: Domain>(goal: D::Goal, roads: Roads, cheapest: u32) {
    let (answer, expansions) = solve::<D>(goal, roads, Some(EFFORT));
    let plan = answer.unwrap_or_else(|error| panic!("{error:?} after {expansions} expansions"));
    assert!(plan.lower_bound() <= cheapest && cheapest <= plan.cost(), "the cheapest costs {cheapest}: {plan}");
    assert!(plan.cost() * 100 <= cheapest * 105, "the cheapest costs {cheapest}: {plan}");
    assert!(expansions <= MOST_EXPANSIONS, "{expansions} expansions");
}

/// Without an effort a plan is a cheapest one. Unless that is soon found, an effort must do.
#[track_caller]
pub fn assert_answers<D: Domain>(goal: D::Goal, roads: Roads, cheapest: u32) {
    let (answer, expansions) = solve::<D>(goal, roads, None);
    match &answer {
        Ok(plan) => assert_eq!(plan.cost(), cheapest, "{plan}"),
        Err(error) => assert!(matches!(error, PlanError::OutOfNodes | PlanError::LimitReached), "{error:?}"),
    }
    if answer.is_err() || expansions > MOST_EXPANSIONS {
        assert_is_near::<D>(goal, roads, cheapest);
    }
}
