//! `State` and its accessors.

use crate::shop::{self, Action, Domain, Goal, Item, Place, State, Target};
use goap_core::{Domain as _, ValueError, goap};
use std::collections::HashSet;
use std::time::Duration;

#[test]
fn a_new_state_has_the_defaults() {
    const START: State = State::new().with_has_cart(true);
    assert_eq!((START.has_cart(), START.at(), START.coins(), START.fatigue()), (true, Place::Market, 8, 0));
    assert_eq!(Item::ALL.iter().map(|&item| START.stock(item)).collect::<Vec<_>>(), [0, 1, 2]);
    assert_eq!(State::default(), State::new());
    assert_eq!((shop::LOT, shop::PRICE), (2, [1, 2, 5]));
}

#[test]
fn a_setter_changes_its_own_fact_alone() {
    let start = State::new();
    let changes = [
        ("has_cart", start.with_has_cart(true)),
        ("at", start.with_at(Place::Home)),
        ("coins", start.with_coins(-3)),
        ("stock[Iron]", start.with_stock(Item::Iron, 9)),
        ("seen[Gold][Home]", start.with_seen(Item::Gold, Place::Home, true)),
        ("fatigue", start.with_fatigue(100)),
    ];
    for (name, state) in changes {
        let changed = Domain::FACTS.iter().filter(|&&fact| Domain::value(state, fact) != Domain::value(start, fact));
        assert_eq!(changed.map(ToString::to_string).collect::<Vec<_>>(), [name]);
    }
}

#[test]
fn setters_clamp_and_try_set_refuses() {
    let mut state = State::new();
    for (given, kept) in [(i32::MIN, -3), (-4, -3), (-3, -3), (20, 20), (21, 20), (i32::MAX, 20)] {
        state.set_coins(given);
        assert_eq!(state, State::new().with_coins(kept));
        assert_eq!(state.coins(), kept);
    }
    let refusal = state.try_set_coins(-4).unwrap_err();
    assert!(matches!(refusal, ValueError::OutOfRange { value: -4, low: -3, high: 20, .. }));
    assert_eq!(refusal.to_string(), "-4 is outside the fact's range, -3..=20");
    assert!(state.try_set_stock(Item::Tin, 10).is_err());
    assert_eq!(state, State::new().with_coins(20));
    assert_eq!((state.try_set_stock(Item::Tin, 9), state.stock(Item::Tin)), (Ok(()), 9));
}

#[test]
fn ranges_may_be_all_of_i32_or_one_value() {
    goap! {
        #[allow(unreachable, unused, dominated, unwritten)]
        domain ends {
            facts { all: -2_147_483_648..=2_147_483_647, one: 7..=7, top: 2_147_483_646..=2_147_483_647 }
        }
    }
    let start = ends::State::new();
    assert_eq!((start.all(), start.one(), start.top()), (i32::MIN, 7, i32::MAX - 1));
    for value in [i32::MIN, -1, 0, i32::MAX] {
        let state = start.with_all(value).with_one(value).with_top(value);
        assert_eq!((state.all(), state.one(), state.top()), (value, 7, value.max(i32::MAX - 1)));
    }
}

#[test]
fn equal_facts_make_equal_states_however_they_came_about() {
    let stepped = State::new().apply(Action::Haggle(-1)).unwrap().apply(Action::Haggle(1)).unwrap();
    let reset = State::new().with_fatigue(i32::MAX).with_fatigue(i32::MIN);
    assert_eq!(HashSet::from([State::new(), stepped, reset]).len(), 1);
}

#[test]
fn an_effect_saturates_or_makes_the_action_inapplicable() {
    assert_eq!(State::new().with_fatigue(70).apply(Action::Walk(Place::Home)).unwrap().fatigue(), 100);
    assert_eq!(State::new().with_coins(7).apply(Action::Buy(Item::Gold, 2)).unwrap().coins(), -3);
    assert_eq!(State::new().with_coins(6).apply(Action::Buy(Item::Gold, 2)), None);
    assert_eq!(State::new().with_stock(Item::Tin, 9).apply(Action::Buy(Item::Tin, 1)), None);
}

#[test]
fn the_domain_describes_its_actions_and_goals() {
    let tired = State::new().with_fatigue(50);
    assert_eq!([Place::Home, Place::Market].map(|to| Domain::cost(tired, Action::Walk(to))), [Some(2), None]);
    assert_eq!((Domain::priority(tired, Goal::Rested), Domain::priority(tired, Goal::Save(9))), (50, 0));
    let actions = [Action::Buy(Item::Iron, 1), Action::Sleep, Action::Haggle(0)];
    assert_eq!(actions.map(Domain::target), [Some(Target::Stall(Item::Iron)), Some(Target::Bed), None]);
    assert_eq!(actions.map(Domain::duration), [None, Some(Duration::from_millis(250)), None]);
    assert_eq!((Domain::NAME, Domain::MAX_STEPS), ("shop", 32));
}

#[test]
fn debug_prints_names() {
    goap! {
        #[allow(unreachable, unused, dominated, unwritten)]
        domain small {
            enum Hand { Left, Right }
            facts { heat: -5..=5, uses: Hand = Right, full: [bool; Hand] }
        }
    }
    let state = small::State::new().with_full(small::Hand::Right, true);
    assert_eq!(format!("{state:?}"), "State { heat: -5, uses: Right, full[Left]: false, full[Right]: true }");
    assert!(format!("{state:#?}").starts_with("State {\n    heat: -5,\n    uses: Right,\n"));
    assert_eq!(size_of::<small::State>(), 4);
}
