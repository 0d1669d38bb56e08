//! A game and its mods are the domain that one author would have written.

use crate::{identity, loader, only_error};

const GAME: &str = r#"
    #![allow(unused, dominated)]
    const FIRST = 1;
    enum Item { Log, Plank }
    table Recipe { #[tunable(1..=9)] work: i32, gives: [i32; Item] } = { Saw { work: 2, gives: { Plank: 1 } } }
    #[tunable(1..=9)] const CHOP = 3;
    const PRICE: [i32; Item] = [1, 2];
    facts { stock: [0..=3; Item] }
    let enough = 2;
    action chop { cost: CHOP, effects: { stock[Log] += 1 } }
    action craft(r: Recipe) { cost: r.work, effects: { for i: Item { stock[i] += r.gives[i] } } }
    action buy(i: Item) { cost: 9 + PRICE[i], effects: { stock[i] += 1 } }
    goal warm { wants: stock[Log] >= enough }
    goal housed { wants: stock[Plank] >= 1 }
    capability worker { chop, craft }
    check saws { goal: housed, uses: [craft], avoids: [chop] }
    options { max_steps: 8 }"#;

/// The game with `mods` is the game with `edits` made in its text.
fn assert_amounts_to(mods: &[(&str, &str)], edits: &[(&str, &str)]) {
    let edit = |text: String, (old, new): &(&str, &str)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    };
    let by_hand = identity(&loader(&[("game.goap", &edits.iter().fold(GAME.to_owned(), edit))]));
    assert_ne!(by_hand, identity(&loader(&[("game.goap", GAME)])));
    assert_eq!(identity(&loader(&[&[("game.goap", GAME)], mods].concat())), by_hand);
}

#[test]
fn two_mods_add_variants_values_rows_and_actions() {
    let bees = r#"extend enum Item { Honey } extend const PRICE { Honey: 5 } extend table Recipe from "bees.csv";"#;
    let clay = "extend enum Item { Clay } extend const PRICE = { Clay: 7 };
        extend table Recipe { Dig { work: 1, gives: { Clay: 2 } } }
        action drop { effects: { stock[Clay] = 0 } } extend capability worker { drop }";
    let rows = "Plank: 1 } }, Hive { work: 4, gives: { Honey: 1 } }, Dig { work: 1, gives: { Clay: 2 } } }";
    assert_amounts_to(
        &[("bees.goap", bees), ("bees.csv", "name,work,gives\nHive,4,Honey: 1"), ("clay.goap", clay)],
        &[
            ("Log, Plank", "Log, Plank, Honey, Clay"),
            ("[1, 2]", "[1, 2, 5, 7]"),
            ("Plank: 1 } } }", rows),
            ("goal warm", "action drop { effects: { stock[Clay] = 0 } } goal warm"),
            ("chop, craft", "chop, craft, drop"),
        ],
    );
}

#[test]
fn a_replacement_takes_the_place_of_what_it_replaces() {
    let text = "replace action chop { cost: CHOP, effects: { stock[Log] += 2 } }
        replace goal warm { wants: stock[Log] > enough }
        #[tunable(1..=9)] replace const CHOP = 4; replace let enough = 1; replace options { max_steps: 9 }";
    let edits =
        [("[Log] += 1", "[Log] += 2"), (">= enough", "> 1"), ("CHOP = 3", "CHOP = 4"), ("steps: 8", "steps: 9")];
    assert_amounts_to(&[("mod.goap", text)], &edits);
}

#[test]
fn what_is_removed_leaves_capabilities_and_two_mods_may_agree_on_it() {
    assert_amounts_to(
        &[("a.goap", "remove action chop; remove goal warm;"), ("b.goap", "remove action chop")],
        &[
            ("action chop { cost: CHOP, effects: { stock[Log] += 1 } }", ""),
            ("goal warm { wants: stock[Log] >= enough }", ""),
            ("chop, craft", "craft"),
            ("[chop]", "[]"),
        ],
    );
}

#[test]
fn a_mod_may_come_before_what_it_changes() {
    let text = "extend table Recipe { Dig { work: 1, gives: { Log: 1 } } } remove action buy;";
    assert_eq!(
        identity(&loader(&[("game.goap", text), ("b.goap", GAME)])),
        identity(&loader(&[("game.goap", GAME), ("b.goap", text)]))
    );
}

#[test]
fn a_check_of_the_game_holds_for_its_mods_unless_they_lift_it() {
    let with = |text| loader(&[("game.goap", GAME), ("mod.goap", text)]);
    let error = only_error(&with("remove action craft;"));
    assert_eq!(error.message, "the check `saws` needs `craft`; add `remove check saws;`");
    assert_eq!(error.location.unwrap().file, "mod.goap");
    with("remove action craft; remove check saws;").check().unwrap();
    with("remove action craft; replace check saws { goal: housed, cost: 11 }").check().unwrap();
    with("remove action craft; replace check saws { goal: housed, cost: 12 }").check().unwrap_err();
}

#[test]
fn a_variant_without_its_value_is_the_fault_of_the_mod_that_adds_it() {
    let with = |game: &str, text| only_error(&loader(&[("game.goap", game), ("mod.goap", text)]));
    for game in [GAME, &GAME.replace("[1, 2]", "{ Log: 1, Plank: 2 }")] {
        let error = with(game, "extend enum Item { Honey }");
        assert_eq!(error.message, "`PRICE`, at game.goap:7:32, has no value for `Honey`");
        assert!(error.help.unwrap().contains("`extend const PRICE`"));
        assert_eq!(error.location.unwrap().file, "mod.goap");
    }
    let short = with(&GAME.replace("[1, 2]", "{ Log: 1 }"), "extend enum Item { Honey }");
    assert_eq!(short.location.unwrap().file, "game.goap");
}

#[test]
fn a_clash_names_both_mods() {
    let chop = "replace action chop { effects: { stock[Log] = 3 } }";
    let alike = [
        chop,
        "action rest { effects: { stock[Log] = 0 } }",
        "goal rich { wants: stock[Log] == 3 }",
        "facts { tired: bool }",
        "extend enum Item { Honey } extend const PRICE { _: 1 }",
        "extend table Recipe { Dig { work: 9 } }",
        "replace const CHOP = 1;",
        "replace options { max_steps: 9 }",
        "options { max_rests: 2 }",
    ];
    let unlike = [
        (chop, "remove action chop;"),
        ("facts { tired: bool }", "const tired = 1;"),
        ("facts { tired: bool }", "let tired = 1;"),
        ("facts { is_tired: bool }", "facts { IsTired: bool }"),
        ("facts { #[was(worn)] tired: bool }", "facts { worn: bool }"),
    ];
    for (a, b) in alike.map(|text| (text, text)).into_iter().chain(unlike) {
        let error = loader(&[("game.goap", GAME), ("a.goap", a), ("b.goap", b)]).check().unwrap_err();
        let first = error.report().diagnostics()[0].to_string();
        assert!(first.contains("a.goap:1:") && first.contains("b.goap:1:"), "{a}\n{error}");
    }
}
