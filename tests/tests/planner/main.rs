//! The planner's contract, on domains small enough to solve in one's head.

/// Runs `$test` with the domain's items in scope: once with distance tables, and once without.
macro_rules! with_and_without_tables {
    ({ $($items:tt)* } $(max_steps: $steps:tt,)? $test:block) => {
        with_and_without_tables!(@once { $($items)* options { $(max_steps: $steps)? } } $test);
        with_and_without_tables!(@once { $($items)* options { table_bytes: 0, $(max_steps: $steps)? } } $test);
    };
    (@once $items:tt $test:block) => {{
        goap_core::goap! { #[allow(unreachable, unused, dominated, unwritten)] domain subject $items }
        use subject::*;
        $test
    }};
}

mod budget;
mod extremes;
mod hooks;
mod invariants;
mod large;
mod pitfalls;
mod pruning;
mod sizing;
mod vetoes;
mod worlds;

use goap_core::{Domain, PlanError, Planner};

/// The plan as it prints.
fn plan<D: Domain>(_: D, start: D::State, goal: D::Goal) -> Result<String, PlanError> {
    Planner::<D, 512>::new().plan(start, goal).map(|plan| plan.to_string())
}

goap_core::goap! {
    /// Without tables, a search for `all_on` meets all 256 states.
    domain panel {
        enum Switch { A, B, C, D, E, F, G, H }
        facts { on: [bool; Switch] }
        action flip(switch: Switch) { requires: !on[switch], effects: { on[switch] = true } }
        goal all_on { wants: on[A] && on[B] && on[C] && on[D] && on[E] && on[F] && on[G] && on[H] }
        goal first_on { wants: on[A] }
        options { table_bytes: 0 }
    }
}
