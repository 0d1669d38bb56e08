//! Facts, conditions and sets of actions that are chosen at run time.

use crate::shop::{Action, BUYER, Domain, Fact, Item, Place, State};
use goap_core::{ActionSet, Condition, Domain as _, FactType, Value, ValueError};

#[test]
fn facts_are_read_and_set_by_value() {
    let mut state = State::new();
    for (fact, value) in [(Fact::HasCart, true.into()), (Fact::At, Place::Home.into()), (Fact::Coins, (-2).into())] {
        Domain::set_value(&mut state, fact, value).unwrap();
        assert_eq!(Domain::value(state, fact), value);
    }
    assert_eq!(state, State::new().with_has_cart(true).with_at(Place::Home).with_coins(-2));
    assert_eq!(Domain::value(state, Fact::At), Value::Variant("Home"));
    assert_eq!(Domain::fact_type(Fact::Stock(Item::Tin)), FactType::Int { low: 0, high: 9 });
    assert_eq!(Domain::FACTS.iter().filter(|&&fact| Domain::is_sensed(fact)).collect::<Vec<_>>(), [&Fact::Fatigue]);
}

#[test]
fn a_wrong_value_is_refused_with_what_the_fact_takes() {
    let refusals = [
        (Fact::HasCart, Value::Int(1), "the fact takes true or false"),
        (Fact::At, Item::Tin.into(), "the fact takes one of Home, Market"),
        (Fact::Coins, Value::Bool(true), "the fact takes an integer in -3..=20"),
        (Fact::Coins, Value::Int(21), "21 is outside the fact's range, -3..=20"),
    ];
    for (fact, value, message) in refusals {
        let mut state = State::new();
        assert_eq!(Domain::set_value(&mut state, fact, value).unwrap_err().to_string(), message);
        assert_eq!(Condition::<Domain>::differs(fact, value).unwrap_err().to_string(), message);
        assert_eq!(state, State::new());
    }
}

#[test]
fn conditions_hold_up_to_their_bounds() {
    let holds = |condition: Result<Condition<Domain>, _>| {
        [-3, 7, 8, 20].map(|coins| condition.unwrap().holds(State::new().with_coins(coins)))
    };
    assert_eq!(holds(Condition::equals(Fact::Coins, 7)), [false, true, false, false]);
    assert_eq!(holds(Condition::differs(Fact::Coins, 7)), [true, false, true, true]);
    assert_eq!(holds(Condition::at_least(Fact::Coins, 8)), [false, false, true, true]);
    assert_eq!(holds(Condition::at_most(Fact::Coins, 7)), [true, true, false, false]);
    assert_eq!(holds(Condition::at_least(Fact::Coins, i32::MIN)), [true; 4]);
    assert_eq!(holds(Condition::at_most(Fact::Coins, i32::MAX)), [true; 4]);
}

#[test]
fn a_condition_that_can_never_hold_is_refused() {
    assert!(matches!(Condition::<Domain>::at_least(Fact::Coins, 21), Err(ValueError::OutOfRange { .. })));
    assert!(matches!(Condition::<Domain>::at_most(Fact::Coins, -4), Err(ValueError::OutOfRange { .. })));
    assert!(matches!(Condition::<Domain>::at_least(Fact::At, 0), Err(ValueError::WrongType { .. })));
}

#[test]
fn sets_of_actions_combine() {
    let walks: ActionSet<Domain> = Place::ALL.iter().map(|&to| Action::Walk(to)).collect();
    assert_eq!(BUYER.iter().count(), 7);
    assert_eq!(format!("{:?}", walks & BUYER), "{Walk(Market)}");
    assert_eq!(walks - BUYER, ActionSet::empty().with(Action::Walk(Place::Home)));
    assert_eq!((walks | BUYER).without(Action::Walk(Place::Home)), BUYER);
    assert!(BUYER.contains(Action::Buy(Item::Gold, 2)) && !BUYER.contains(Action::Sleep));
    assert_eq!(ActionSet::<Domain>::all().iter().collect::<Vec<_>>(), Action::ALL);
}
