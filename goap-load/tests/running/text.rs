use crate::{CAMP, load};
use goap_core::{Domain as _, Tuning, Value};

#[test]
fn names_are_found_as_they_print_give_or_take_spaces() {
    let camp = load(CAMP);
    for action in camp.actions().iter() {
        assert_eq!(camp.action(&action.to_string()), Ok(action));
    }
    let busk = camp.action(" busk ( 5,Cross ) ").unwrap();
    assert_eq!(format!("{busk:>16}"), "  busk(5, Cross)");
    assert_eq!([0, 1, 2].map(|position| busk.argument(position)), [Some(5), Some(1), None]);
    assert_eq!(camp.family("busk").unwrap().iter().count(), 4);
    assert_eq!(format!("{:?}", camp.capability("woodwork").unwrap()), "{chop, saw}");
    assert_eq!(camp.target_named("bench").unwrap().index(), 1);
    assert!(camp.action("bu sk(5, Cross)").is_err());
}

#[test]
fn constants_and_columns_can_be_read() {
    let tables = "table Tool { worth: i32, mood: Mood, takes: [i32; Item] } = { Adze { worth: -4, mood: Cross }, Awl { worth: 9, mood: Calm, takes: { Log: 2 } } }";
    let camp = load(&format!("{CAMP} {tables} const SOLD: [bool; Item] = true;"));
    let read = |name| camp.constant(name).map(Vec::from_iter).map_err(|error| error.to_string());
    assert_eq!([read("CHOP"), read("SOLD")], [Ok(vec![2]), Ok(vec![1, 1])]);
    assert_eq!([read("Tool.worth"), read("Tool.mood")], [Ok(vec![-4, 9]), Ok(vec![1, 0])]);
    assert_eq!(read("Tool.takes"), Ok(vec![0, 0, 2, 0]));
    assert_eq!(read("Tool.wroth").unwrap_err(), "the domain has no constant `Tool.wroth`; did you mean `Tool.worth`?");
}

#[test]
fn an_unknown_name_says_what_there_is() {
    let camp = load(CAMP);
    let errors = [camp.fact("glod").unwrap_err(), camp.fact("stock").unwrap_err(), camp.goal("\x1bsleep").unwrap_err()];
    assert_eq!(
        errors.map(|error| error.to_string()),
        [
            "the domain has no fact `glod`; did you mean `gold`?",
            "the domain has no fact `stock`; did you mean `stock[Log]`?",
            "the domain has no goal `\u{fffd}sleep`; it has `build`",
        ]
    );
}

#[test]
fn text_sets_facts_and_tunables() {
    let camp = load(CAMP);
    let mut state = camp.state();
    for text in ["gold=12", " has_axe = true ", "mood=Cross", "stock[ Log ]=3", "CHOP=7"] {
        state.assign(text).unwrap();
    }
    let printed = "State { gold: 12, has_axe: true, mood: Cross, stock[Log]: 3, stock[Plank]: 0, CHOP: 7 }";
    assert_eq!(format!("{state:?}"), printed);
    assert_eq!(state.get(camp.fact("mood").unwrap()), Ok(Value::Variant("Cross")));
    assert_eq!(Tuning::of(state).get(camp.tunable("CHOP").unwrap()), 7);

    for (text, error) in [
        ("gold=100", "in `gold=100`: 100 is outside the fact's range, 0..=99"),
        ("gold=99999999999", "`gold` cannot be `99999999999`; it takes an integer in 0..=99"),
        ("mood=Glad", "`mood` cannot be `Glad`; it takes one of Calm, Cross"),
        ("has_axe=1", "`has_axe` cannot be `1`; it takes true or false"),
        ("gold>=1", "in `gold>=1`: write a fact, `=` and a value, as in `gold=12`"),
        ("", "in ``: write a fact, `=` and a value, as in `gold=12`"),
    ] {
        assert_eq!(state.assign(text).unwrap_err().to_string(), error);
    }
    assert!(state.assign("CHOP=0").is_err());
    assert_eq!(format!("{state:?}"), printed);
}

#[test]
fn text_gives_conditions() {
    let camp = load(CAMP);
    let read = |text| camp.condition(text).map_or_else(|error| error.to_string(), |condition| condition.to_string());
    for same in ["has_axe", "!has_axe", "mood == Calm", "mood != Calm", "stock[Log] >= 3", "gold <= 5"] {
        assert_eq!(read(same), same);
    }
    assert_eq!(["gold>3", "gold<3", "gold=3"].map(read), ["gold >= 4", "gold <= 2", "gold == 3"]);
    assert_eq!(read("gold"), "`gold` is not a `bool`; compare it with a value, as in `gold == ..`");
    assert_eq!(read("mood > Calm"), "in `mood > Calm`: `mood` is not an integer; write `==` or `!=`");
    assert_eq!(read("gold > 99"), "in `gold > 99`: 100 is outside the fact's range, 0..=99");
    assert!(camp.condition("gold > 2147483647").is_err());
}

#[test]
fn numbers_stand_for_values_of_any_type() {
    let camp = load(CAMP);
    let (mut state, mood) = (camp.state(), camp.fact("mood").unwrap());
    state.set_number(mood, 1).unwrap();
    assert!(state.set_number(mood, 2).is_err() && state.set_number(camp.fact("has_axe").unwrap(), -1).is_err());
    assert_eq!((state.number(mood), state.get(mood)), (Ok(1), Ok(Value::Variant("Cross"))));
}
