//! A user's program, which `.ci/packages` builds outside the checkout with goap-core renamed.

#![deny(warnings)]

brains::goap! {
    domain door {
        facts { has_key: bool, open: bool }
        action take_key { effects: { has_key = true } }
        action unlock { cost: 2, requires: has_key, effects: { open = true } }
        action force { cost: 9, effects: { open = true } }
        goal get_in { wants: open }
    }
}

fn main() -> Result<(), brains::PlanError> {
    let plan = brains::Planner::<door::Domain, 16>::new().plan(door::State::new(), door::Goal::GetIn)?;
    assert_eq!(plan.actions(), [door::Action::TakeKey, door::Action::Unlock]);
    println!("{plan}");
    Ok(())
}
