//! `Action`, `Goal`, `Fact`, `Target` and declared enums.

use crate::shop::{Action, Domain, Fact, Goal, Item, Place, State, Target};
use goap_core::{ActionSet, Domain as _, Named, PlanError, Planner, Query};

fn round_trips<T: Named>(all: &[T], count: usize) {
    assert_eq!(all.len(), count);
    assert!(all.is_sorted_by(|a, b| a < b));
    for &value in all {
        assert_eq!(value.to_string().parse(), Ok(value));
    }
}

#[test]
fn every_name_parses_as_it_prints() {
    round_trips(Action::ALL, 12);
    round_trips(Goal::ALL, 6);
    round_trips(Fact::ALL, 13);
    round_trips(Target::ALL, 4);
    round_trips(Item::ALL, 3);
}

#[test]
fn names_print_as_the_domain_spells_them() {
    let printed =
        format!("{} {} {}", Action::Buy(Item::Tin, 2), Action::Haggle(-1), Fact::Seen(Item::Tin, Place::Home));
    assert_eq!(printed, "buy(Tin, 2) haggle(-1) seen[Tin][Home]");
    assert_eq!(
        format!("{:>10}|{:-<7}|{:^6}|", Goal::Own(Item::Tin), Action::Sleep, Item::Gold),
        "  own(Tin)|sleep--| Gold |"
    );
    assert_eq!(format!("{:?}", Action::Buy(Item::Tin, 2)), "Buy(Tin, 2)");
}

#[test]
fn parsing_forgives_spaces_and_nothing_else() {
    for text in ["buy(Tin,2)", " buy ( Tin , 2 )\r\n"] {
        assert_eq!(text.parse(), Ok(Action::Buy(Item::Tin, 2)));
    }
    for text in ["", "buy", "buy(Tin)", "buy(Tin, 3)", "buy(Tin, 2) x", "b uy(Tin, 2)", "Sleep", "sleepy", "slëep"] {
        assert!(text.parse::<Action>().unwrap_err().to_string().contains("`Action::ALL`"), "{text}");
    }
}

#[test]
fn an_action_with_a_parameter_out_of_range_is_inapplicable() {
    for count in [i32::MIN, 0, 3, i32::MAX] {
        let action = Action::Buy(Item::Tin, count);
        assert_eq!((State::new().apply(action), Domain::cost(State::new(), action)), (None, None));
        assert_eq!((Domain::target(action), Domain::duration(action)), (None, None));
        assert!(!ActionSet::<Domain>::all().contains(action));
        assert_eq!(ActionSet::<Domain>::empty().with(action), ActionSet::empty());
        assert_eq!(ActionSet::<Domain>::all().without(action), ActionSet::all());
    }
}

#[test]
fn a_goal_with_a_parameter_out_of_range_is_never_met() {
    let (mut planner, start) = (Planner::<Domain, 512>::new(), State::new());
    for goal in [i32::MIN, 8, 11, i32::MAX].map(Goal::Save) {
        assert!(!start.with_coins(20).satisfies(goal));
        assert_eq!(planner.plan(start, goal), Err(PlanError::NoPlan));
        assert_eq!(planner.solve(&Query::new(start, goal)), Err(PlanError::NoPlan));
        assert_eq!(
            planner.solve(&Query::cheapest_of(start, [goal, Goal::Save(10)])).unwrap().goal(),
            Some(Goal::Save(10))
        );
    }
}
