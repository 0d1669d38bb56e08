//! `goap ids`, run as a user runs it. `.ci/engines` compiles and runs what it writes.

use std::fs;
use std::process::Command;

const CAMP: &str = "
    enum Item { Log, Plank }
    facts { class: bool, café: bool, stock: [0..=9; Item], held: [Item; 0..=1], cell: [[bool; 0..=11]; 0..=11] }
    action shift(by: -1..=1) { effects: { stock[Log] += by } }
";

/// The status, and the output or else the errors, for a file called `file`.
fn ids(file: &str, text: &str, arguments: &[&str]) -> (i32, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(file), text).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_goap"));
    let output = command.args(["ids", file]).args(arguments).current_dir(folder.path()).output().unwrap();
    let shown = if output.status.success() { output.stdout } else { output.stderr };
    (output.status.code().unwrap(), String::from_utf8(shown).unwrap())
}

#[track_caller]
fn assert_has((status, text): (i32, String), expected: i32, parts: &[&str]) {
    assert_eq!(status, expected, "{text}");
    parts.iter().for_each(|part| assert!(text.contains(part), "no `{part}` in:\n{text}"));
}

#[test]
fn every_name_becomes_a_field_that_its_language_takes() {
    let c = [
        "struct base_camp_ids",
        "GoapFact fact_class;",
        "GoapAction action_shift_minus1;",
        "GoapAction action_shift_1;",
        r#"goap_fact_find(domain, "caf\303\251", &ids->fact_café)"#,
        r#"goap_variant_find(domain, ids->fact_held_0, "Plank", &ids->variant_held_Plank)"#,
    ];
    assert_has(ids("base-camp.goap", CAMP, &["--language", "c"]), 0, &c);
    assert_has(ids("camp.goap", CAMP, &["--language", "cpp"]), 0, &["goap::Fact fact_stock_Log;"]);
    let csharp = ["class MyGameIds", "FactCell1_11;", "FactCell11_1;", r#"FactCafé = domain.FindFact("caf\u00E9");"#];
    assert_has(ids("camp.goap", CAMP, &["--language", "csharp", "--name", "my_game"]), 0, &csharp);
}

#[test]
fn what_cannot_be_written_is_refused() {
    let clash = "enum Place { Shop } facts { at: Place } action walk(to: Place) { effects: { at = to } }
        action walk_shop { effects: { at = Shop } }";
    assert_has(ids("camp.goap", clash, &["--language", "csharp"]), 2, &["`walk(Shop)` and `walk_shop`"]);
    assert_has(ids("9.goap", CAMP, &["--language", "c"]), 2, &["--name"]);
    assert_has(ids("camp.goap", "", &["--language", "c"]), 2, &["no names"]);
    assert_has(ids("camp.goap", "goal g { wants: tea }", &["--language", "c"]), 2, &["camp.goap:1:17"]);
    assert_has(ids("camp.goap", CAMP, &["--language", "c", "--output", "no/such.h"]), 2, &["no/such.h"]);
}
