//! What holds from the defaults need not hold from a start that the game makes up.

use goap_core::{Domain, Planner, goap};

macro_rules! ring {
    ($name:ident, $bytes:literal) => {
        goap! {
            #[allow(unreachable, unused, dominated, unwritten)]
            domain $name {
                facts { a: bool = true, b: bool, c: bool, key: bool, open: bool }
                action a_to_b { requires: a, effects: { a = false; b = true } }
                action b_to_c { requires: b, effects: { b = false; c = true } }
                action c_to_a { requires: c, effects: { c = false; a = true } }
                action forge { cost: 20, effects: { key = true } }
                action reach_across { requires: a && c, effects: { key = true } }
                action unlock { requires: key, effects: { open = true } }
                goal get_in { wants: open }
                goal straddle { wants: a && c && key }
                options { table_bytes: $bytes }
            }
        }
    };
}

fn costs<D: Domain>(start: D::State) -> Vec<Option<u32>> {
    D::GOALS.iter().map(|&goal| Planner::<D, 32>::new().plan(start, goal).ok().map(|plan| plan.cost())).collect()
}

#[test]
fn two_of_a_group_of_booleans_may_hold_however_small_the_tables() {
    macro_rules! with_bytes {
        ($($bytes:literal)*) => {$({
            ring!(ring, $bytes);
            assert_eq!(costs::<ring::Domain>(ring::State::new()), [Some(21), None], "in {} bytes", $bytes);
            assert_eq!(costs::<ring::Domain>(ring::State::new().with_b(true)), [Some(3), Some(2)], "in {} bytes", $bytes);
        })*};
    }
    with_bytes!(4 8 16 1000);
}
