//! Generated code under the strictest settings. `cargo clippy` enforces the clippy lints.

#![no_std]
#![deny(warnings, missing_docs, missing_debug_implementations, missing_copy_implementations)]
#![deny(unreachable_pub, unused_qualifications, unused_results, trivial_casts, trivial_numeric_casts)]
#![deny(rust_2018_idioms, clippy::pedantic, clippy::nursery)]
#![forbid(unsafe_code)]

use goap_core::Planner;

goap_core::goap! {
    pub domain market {
        enum Item { Tin, Iron }
        const PRICE = [1, 100_000];
        const HOARD = 5_000_000_000;
        facts { stock: [0..=3; Item], held: Item, #[sensed] open: bool, #[sensed] #[saturating] mood: -5..=5 }
        targets { stall[Item] }
        #[uninterruptible]
        action buy(item: Item, count: 1..=2) {
            at: stall[item], duration: 1.5s, while: open, cost: PRICE[item] * count + abs(mood) % 2,
            effects: { stock[item] += count; held = item; mood += 1 },
        }
        never { stock[held] * HOARD > 2 * HOARD && !open }
        goal own(item: Item) { priority: -mood, when: open, wants: stock[item] == 2, then: { stock[item] = 0 } }
        capability buyer { buy }
    }
}

goap_core::goap! { pub domain empty {} }

goap_core::goap! {
    /// Getters that clippy has views on.
    pub domain getters {
        enum One { Only }
        facts { #[sensed] len: 0..=3, #[sensed] iter: bool, #[sensed] deep: [[[[[[bool; One]; One]; One]; One]; One]; One] }
    }
}

/// A module without the prelude, whose own names are those that generated code might reach for.
#[no_implicit_prelude]
pub mod hostile {
    ::goap_core::goap! {
        pub domain core {
            enum Option { None, Some }
            enum Result { Ok, Err, Error, Output }
            enum Default { Item, Iterator }
            enum Named { From }
            const N = 1;
            const NONE = Option::None;
            const OK = true;
            #[tunable(0..=9)] const TUNABLE = 1;
            table Tunable { #[tunable(0..=9)] tunable: i32 } = { Rebuilt { tunable: 2 } }
            facts { value: Option, state: Result, eq: bool, hash: 0..=N, fmt: bool, into: bool, all: bool, r#type: bool }
            action move(f: Result) { requires: value == NONE && OK, effects: { state = f; value = Some } }
            action error { cost: Rebuilt.tunable - min(TUNABLE, Rebuilt.tunable), duration: TUNABLE * 1s, effects: { eq = true; hash += 1; fmt = true; into = true; all = true; r#type = true } }
            goal err { wants: state == Err && eq && hash == N && fmt && into && all && r#type }
        }
    }
}

macro_rules! counter {
    ($visibility:vis $name:ident, $range:expr, $step:expr, $fact:ident: $ty:ty, $(#[$attribute:meta])*) => {
        goap_core::goap! {
            $(#[$attribute])*
            $visibility domain $name {
                facts { count: $range, #[sensed] $fact: $ty }
                action step { requires: !$fact, effects: { count += 2 * $step } }
                goal full { wants: count == 6 }
                check one_step { goal: full, plan: [step] }
            }
        }
    };
}

counter!(pub counter, 0..=9, 1 + 2, tired: bool, #[doc = "Written by another macro."] #[allow(unused)]);

#[test]
fn domains_work_side_by_side() {
    let plan = Planner::<market::Domain, 64>::new().plan(market::State::new(), market::Goal::Own(market::Item::Tin));
    assert_eq!(plan.unwrap().cost(), 3);
    let plan = Planner::<hostile::core::Domain, 64>::new().plan(hostile::core::State::new(), hostile::core::Goal::Err);
    assert_eq!(plan.unwrap().cost(), 2);
    assert_eq!(counter::State::new().apply(counter::Action::Step).unwrap().count(), 6);
    assert_eq!(empty::Action::ALL.len(), 0);
}

#[test]
fn a_domain_works_in_a_function_body() {
    goap_core::goap! {
        domain lamp {
            #[derive(Clone, Debug, Default)]
            enum Level { Off, #[default] Dim }
            facts { level: Level }
            action light { effects: { level = Dim } }
            goal lit { wants: level > Off }
        }
    }
    assert_eq!(lamp::State::new().apply(lamp::Action::Light).unwrap().level(), lamp::Level::default());
}

goap_core::goap! {
    /// Wide, and with a table that is mostly blank.
    pub domain warehouse {
        table Order { takes: [i32; 0..2_000] } = { Small { takes: { 3: 1 } } }
        const MARKED: [bool; 0..2_000] = { 5: true, _: false };
        facts { #[sensed] stock: [0..=9; 0..2_000] }
        action ship(order: Order) { effects: { for i: 0..2_000 { stock[i] -= order.takes[i] } } }
        goal shipped { wants: stock[3] == 0 }
    }
}
