//! Plans a woodcutter's day, and plays the plan through step by step.

use goap_camp::camp;
use goap_core::{Domain, PlanError, Planner};

fn main() -> Result<(), PlanError> {
    let mut planner = Planner::<camp::Domain, 256>::new();
    let mut state = camp::State::new().with_hunger(30);
    let goal = camp::Goal::StockUp;
    let plan = planner.plan(state, goal)?;

    println!("goal {goal}, from {state:?}");
    for (number, &action) in (1..).zip(plan.actions()) {
        let cost = camp::Domain::cost(state, action).expect("each step of a plan applies");
        state = state.apply(action).expect("each step of a plan applies");
        println!("{number}. {action:<13} cost {cost}   gold {}, wood {}", state.gold(), state.wood());
    }
    println!("total cost {}", plan.cost());
    Ok(())
}
