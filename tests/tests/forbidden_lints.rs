//! Generated code under `forbid`, which no `allow` can lift.

#![forbid(dead_code, deprecated, unused_imports, unused_must_use, unused_variables, unused_mut, unused_parens)]
#![forbid(unreachable_pub, unreachable_patterns, non_upper_case_globals, non_camel_case_types, non_snake_case)]
#![forbid(clippy::all, clippy::pedantic, clippy::cast_possible_truncation)]
#![deny(warnings)]

mod game {
    goap_core::goap! {
        pub domain tailor {
            enum Cloth { Wool, #[was(Flax)] Linen }
            const SPARE = 3;
            #[tunable(1..=9)] const CARE: [i32; Cloth] = 2;
            facts { größe: bool, rolls: [0..=3; Cloth], held: Cloth }
            targets { bench }
            action maß_nehmen { at: bench, effects: { größe = true; rolls[held] += 1 } }
            action hold(cloth: Cloth) { cost: CARE[cloth], duration: CARE[cloth] * 1s, effects: { held = cloth } }
            goal fitted { wants: größe && rolls[Linen] > 0 }
            capability maß { maß_nehmen }
        }
    }

    goap_core::goap! { pub(crate) domain unused {} }
}

#[test]
fn a_domain_needs_no_allow() {
    use game::tailor::{Action, State};
    assert!(State::new().apply(Action::MaßNehmen).unwrap().größe());
}

goap_core::goap! {
    /// Wide, and with a table that is mostly blank.
    pub domain warehouse {
        table Order { takes: [i32; 0..600] } = { Small { takes: { 3: 1 } }, Empty }
        const MARKED: [bool; 0..2000] = { 5: true, _: false };
        facts { #[sensed] stock: [0..=9; 0..600] }
        action ship(order: Order) { effects: { for i: 0..600 { stock[i] -= order.takes[i] } } }
        goal shipped { wants: stock[3] == 0 }
    }
}
