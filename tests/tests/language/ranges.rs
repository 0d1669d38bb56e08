use field::{Action, Fact, Flags, Goal, State, Target};
use goap_core::{Domain, Planner, Value, goap};

goap! {
    domain field {
        const TOLL: [i32; 1..=4] = { 3: 9, _: 1 };
        facts { #[sensed] free: [bool; 1..=4] = { 2: false, _: true }, at: 1..=4, marks: [0..=3; -1..=1], #[sensed] lit: [bool; -1..1] }
        targets { cover[1..=4] }
        action step { requires: at < 4 && free[at + 1], cost: TOLL[at + 1], effects: { at += 1 } }
        action leap(from: 1..=4) {
            at: cover[from + 2], cost: 5,
            requires: from <= 2 && at == from && free[from + 2], effects: { at = from + 2 },
        }
        action mark { requires: at < 4 && lit[-1], effects: { marks[at - 2] += 1 } }
        goal across { wants: at == 4 }
        goal marked { wants: marks[1] == 1 }
        check barred { goal: across, given: { for i: 3..=4 { free[i] = false } }, impossible }
        check far { goal: across, travel: { cover[3]: 2 }, cost: 8 }
    }
}

#[test]
fn a_range_indexes_facts_constants_and_targets() {
    let mut planner = Planner::<field::Domain, 256>::new();
    assert_eq!(planner.plan(State::new(), Goal::Across).unwrap().actions(), [Action::Leap(1), Action::Step]);
    assert_eq!(planner.plan(State::new().with_flags(Flags::all()), Goal::Marked).unwrap().cost(), 6);
    assert_eq!(field::Domain::target(Action::Leap(2)), Some(Target::Cover(4)));
    assert_eq!("marks[-1]".parse(), Ok(Fact::Marks(-1)));
    assert_eq!(
        State::new().with_lit(-1, true).flags(),
        Flags::FREE_1 | Flags::FREE_3 | Flags::FREE_4 | Flags::LIT_MINUS_1
    );
}

#[test]
fn an_element_outside_the_range_is_no_other_element() {
    let mut state = State::new().with_marks(1, 2);
    assert_eq!((state.marks(2), state.free(5)), (0, false));
    assert_eq!(state.with_marks(2, 3).with_free(0, false), state);
    assert!(state.try_set_marks(2, 1).is_err());
    assert!(field::Domain::set_value(&mut state, Fact::Free(9), Value::Bool(true)).is_err());
}
