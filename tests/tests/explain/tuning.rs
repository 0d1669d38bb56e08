//! Other plans, and how far costs can move.

use goap_core::explain::{Explainer, Flip};
use goap_core::{PlanError, Planner, Query, goap};

goap! {
    #[allow(unreachable, unused, dominated, unwritten)]
    domain tea {
        facts { tea: bool, leaves: 0..=9, hummed: bool, invited: bool }
        action order_in { cost: 9, effects: { tea = true } }
        action buy { cost: 5, effects: { tea = true } }
        action pick { cost: 3, effects: { leaves += 1 } }
        action brew { requires: leaves >= 2, effects: { tea = true } }
        action visit { requires: invited, effects: { tea = true } }
        action hum { effects: { hummed = true } }
        goal drink { wants: tea }
        options { max_steps: 3, table_bytes: 0 }
    }
}

use tea::Action::*;

fn query() -> Query<'static, tea::Domain> {
    Query::new(tea::State::new(), tea::Goal::Drink)
}

#[test]
fn compares_the_plan_with_the_best_that_uses_an_action() {
    let mut planner = Planner::<tea::Domain, 64>::new();
    let mut why_not = |action| Explainer::new(&mut planner, query()).why_not(action).unwrap().to_string();
    assert_eq!(why_not(Buy), "the plan uses `buy`: buy (cost 5)");
    assert_eq!(
        why_not(Brew),
        "the best plan with `brew` costs 2 more: pick, pick, brew (cost 7)\nthe chosen plan: buy (cost 5)"
    );
    assert_eq!(why_not(Visit), "no plan can use `visit`\nthe chosen plan: buy (cost 5)");
    assert!(why_not(Hum).contains("works as well with `hum` left out"));
}

#[test]
fn a_cut_counts_once_for_each_use() {
    let mut planner = Planner::<tea::Domain, 64>::new();
    let mut margin = |action| Explainer::new(&mut planner, query()).cost_margin(action).unwrap().to_string();
    assert_eq!(margin(Buy), "`buy`: a rise of 3 gives pick, pick, brew (cost 7); no cut changes the plan");
    assert_eq!(margin(Pick), "`pick`: no rise changes the plan; a cut of 2 gives pick, pick, brew (cost 3)");
    assert_eq!(margin(Brew), "`brew`: no rise changes the plan; no cut changes the plan");
}

#[test]
fn too_few_nodes_are_owned_up_to() {
    let mut planner = Planner::<tea::Domain, 5>::new();
    let mut explainer = Explainer::new(&mut planner, query());
    assert_eq!(explainer.why_not(Brew).unwrap().best(), Err(PlanError::OutOfNodes));
    assert_eq!(explainer.cost_margin(Pick).unwrap().cut(), &Flip::OutOfNodes);
}

goap! {
    #[allow(unreachable, unused, dominated, unwritten)]
    domain stairs {
        facts { floor: 0..=5 }
        action climb { cost: 2, effects: { floor += 1 } }
        action lift { cost: 7, requires: floor == 0, effects: { floor = 5 } }
        action hoist { cost: 4000000000, requires: floor < 2, effects: { floor += 1 } }
        goal top { wants: floor == 5 }
        options { max_steps: 4 }
    }
}

#[test]
fn a_rival_with_too_many_steps_is_not_cut_short() {
    let mut planner = Planner::<stairs::Domain, 64>::new();
    let mut explainer = Explainer::new(&mut planner, Query::new(stairs::State::new(), stairs::Goal::Top));
    assert_eq!(explainer.why_not(stairs::Action::Climb).unwrap().best(), Err(PlanError::PlanTooLong));
    assert!(matches!(explainer.cost_margin(stairs::Action::Climb).unwrap().cut(), Flip::At { by: 1, plan: None, .. }));
    let changes = [(stairs::Action::Hoist, i32::MAX)];
    let best = explainer.with_cost_changes(&changes).why_not(stairs::Action::Hoist).unwrap();
    assert_eq!(best.best(), Err(PlanError::CostOverflow));
}
