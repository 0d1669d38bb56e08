//! What a Rust programmer writes without thinking twice.

use goap_core::goap;
use serde::{Deserialize, Serialize};

goap! {
    domain derived {
        #[derive(super::Serialize, super::Deserialize)]
        #[serde(rename_all = "lowercase")]
        enum Both { Tin }
        #[cfg_attr(all(), derive(serde::Serialize), serde(rename_all = "UPPERCASE"))]
        enum Saved { Tin }
        #[cfg_attr(any(), derive(serde::Serialize))]
        enum Neither { tin_ore }
        #[deprecated]
        action old {}
    }
}

#[test]
fn a_derived_trait_takes_the_place_of_the_features() {
    let values = (derived::Both::Tin, derived::Saved::Tin, derived::Neither::TinOre);
    assert_eq!(serde_json::to_string(&values).unwrap(), r#"["tin","TIN","tin_ore"]"#);
    assert_eq!(serde_json::from_str(r#"["tin","Tin","tin_ore"]"#).ok(), Some(values));
}

macro_rules! earner {
    ($test:expr, $($effect:expr),*) => {
        goap! {
            #[allow(unwritten)]
            domain earner {
                facts { gold: 0..=i32::MAX, debt: i8::MIN..=0, paid: bool }
                action earn { requires: !$test, effects: { $($effect);* } }
            }
        }
    };
}

#[test]
fn effects_pass_through_another_macro_and_integer_types_have_their_ends() {
    earner!(gold >= 1, gold += u16::MAX, paid = gold == 0);
    let state = earner::State::new().apply(earner::Action::Earn).unwrap();
    assert_eq!((state.gold(), state.debt(), state.paid()), (65_535, -128, true));
    assert_eq!(state.apply(earner::Action::Earn), None);
}
