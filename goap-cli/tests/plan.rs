//! `goap plan`, run as a user runs it.

use serde_json::{Value, json};
use std::fs;
use std::process::Command;

const CAMP: &str = "
    enum Place { Home, Shop }
    enum Item { Log, Gem }
    #[tunable(1..=9)] const CHOP = 3;
    facts { at: Place, gold: 0..=20 = 5, has_axe: bool, stock: [0..=9; Item] }
    action walk(to: Place) { cost: 2, requires: at != to, effects: { at = to } }
    action buy_axe { requires: at == Shop && !has_axe, effects: { gold -= 5; has_axe = true } }
    action chop { cost: CHOP, requires: has_axe, effects: { stock[Log] += 1 } }
    goal warm { wants: stock[Log] >= 2 }";

const FILES: [(&str, &str); 5] = [
    ("camp.goap", CAMP),
    ("saw.goap", "action saw { cost: 4, effects: { stock[Log] += 2 } } facts { spare: bool }"),
    ("slip.goap", "goal g { wants: gld > 1 }"),
    ("short.goap", "options { max_steps: 2 }"),
    ("vast.goap", "#![allow(unused)] facts { ledger: [0..=1000000; 0..1000] }"),
];

/// The status, standard output and standard error of `goap plan camp.goap` with more arguments.
fn plan(arguments: &[&str]) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    FILES.iter().for_each(|(path, text)| fs::write(folder.path().join(path), text).unwrap());
    let mut command = Command::new(env!("CARGO_BIN_EXE_goap"));
    command.args(["plan", "camp.goap"]).args(arguments).current_dir(folder.path()).env_remove("CLICOLOR_FORCE");
    let output = command.output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), stdout, stderr)
}

/// The status and the object, without its count of expansions.
fn plan_as_json(arguments: &[&str]) -> (i32, Value) {
    let (status, stdout, stderr) = plan(&[arguments, &["--json"]].concat());
    let mut object: Value = serde_json::from_str(&stdout).expect(&stderr);
    assert!(object.as_object_mut().unwrap().remove("expansions").unwrap().is_u64());
    (status, object)
}

fn cheapest(steps: &[&str], cost: u32) -> (i32, Value) {
    (0, json!({ "steps": steps, "cost": cost, "lower_bound": cost }))
}

#[test]
fn a_plan_is_listed_with_its_cost() {
    let (status, stdout, _) = plan(&["--goal", "warm"]);
    let listed = "1. walk(Shop)\n2. buy_axe\n3. chop\n4. chop\ncost 9, and no plan is cheaper (";
    assert!(status == 0 && stdout.starts_with(listed), "{stdout}");
    assert!(plan(&["--want", "at == Home"]).1.starts_with("nothing to do"));
}

#[test]
fn wants_facts_tunables_and_mods_shape_the_plan() {
    let wants = ["--want", "stock[Log] >= 1", "--want", "at == Shop", "--set", "has_axe=true", "--set", "at=Shop"];
    assert_eq!(plan_as_json(&wants), cheapest(&["chop"], 3));
    assert_eq!(plan_as_json(&[&wants[..], &["--set", "CHOP=7"]].concat()), cheapest(&["chop"], 7));
    assert_eq!(plan_as_json(&["saw.goap", "--goal", "warm"]), cheapest(&["saw"], 4));
    assert_eq!(plan_as_json(&["--goal", "warm", "--set", "stock[Log]=2"]), cheapest(&[], 0));
}

#[test]
fn a_domain_of_the_largest_class_plans_and_says_why_not() {
    let expected = cheapest(&["walk(Shop)", "buy_axe", "chop", "chop"], 9);
    assert_eq!(plan_as_json(&["vast.goap", "--goal", "warm", "--effort", "500", "--nodes", "999"]), expected);
    assert!(plan(&["vast.goap", "--goal", "warm", "--set", "gold=3", "--nodes", "999"]).1.contains("gold is 3"));
}

#[test]
fn no_plan_has_status_1_and_a_reason() {
    let poor = ["--goal", "warm", "--set", "gold=3"];
    let (status, stdout, _) = plan(&poor);
    assert!(status == 1 && stdout.starts_with("there is no plan"), "{stdout}");
    assert!(stdout.contains("`buy_axe` needs `gold >= 5`"), "{stdout}");
    assert_eq!(plan_as_json(&poor), (1, json!({ "error": "NoPlan" })));
}

#[test]
fn no_plan_comes_with_what_is_missing() {
    let poor = ["--goal", "warm", "--set", "gold=3", "--missing"];
    assert!(plan(&poor[..4]).1.ends_with("\nmissing: 2 more `gold`, which nothing makes\n"));
    let missing = json!([{ "text": "2 more `gold`, which nothing makes", "set": "gold=5" }]);
    assert_eq!(plan_as_json(&poor), (1, json!({ "error": "NoPlan", "missing": missing })));
    assert_eq!(plan(&["--goal", "warm", "--set", "gold=5"]).0, 0);
}

#[test]
fn a_search_that_gives_up_names_the_flag_to_raise() {
    for (flag, error) in [("--nodes", "OutOfNodes"), ("--limit", "LimitReached")] {
        let arguments = ["--want", "stock[Log] == 9", "--want", "at == Home", flag, "1"];
        assert_eq!(plan_as_json(&arguments), (1, json!({ "error": error })));
        assert!(plan(&arguments).1.contains(&format!("raise `{flag}`")));
    }
    assert_eq!(plan_as_json(&["short.goap", "--goal", "warm"]), (1, json!({ "error": "PlanTooLong" })));
}

#[test]
fn bad_input_has_status_2_and_no_colour_in_a_pipe() {
    let cases: [(&[&str], &str); 9] = [
        (&[], "--goal <NAME>|--want <CONDITION>"),
        (&["--goal", "warm", "--want", "has_axe"], "cannot be used with"),
        (&["--goal", "wram", "--json"], "error: the domain has no goal `wram`; did you mean `warm`?"),
        (&["--want", "gold"], "`gold` is not a `bool`"),
        (&["--goal", "warm", "--set", "gold=21"], "in `gold=21`"),
        (&["--goal", "warm", "--set", "gold"], "as in `gold=12`"),
        (&["--goal", "warm", "--nodes", "16777217"], "1..=16777216"),
        (&["--goal", "warm", "--effort", "much"], "--effort"),
        (&["slip.goap", "--goal", "warm"], "--> slip.goap:1:17"),
    ];
    for (arguments, expected) in cases {
        let (status, stdout, stderr) = plan(arguments);
        assert_eq!((status, stdout.as_str()), (2, ""), "{arguments:?}");
        assert!(stderr.contains(expected) && !stderr.contains('\u{1b}'), "{arguments:?}: {stderr}");
    }
}
