//! `goap check`, run as a user runs it.

use serde_json::{Value, json};
use std::fs;
use std::process::Command;
use tempfile::TempDir;

const FILES: [(&str, &str); 7] = [
    (
        "game/camp.goap",
        "include \"data/food.goap\";\naction eat(f: Food) { cost: f.work, effects: { fed = true } }\n#[allow(unused)] goal full { wants: fed }",
    ),
    ("game/data/food.goap", "table Food from \"data/food.toml\" { work: i32 }\nfacts { fed: bool }"),
    ("game/data/food.toml", "[Bread]\nwork = 3"),
    ("game/spare.goap", "facts { spare: bool }"),
    ("game/dear.goap", "check cheap { goal: full, cost: 2 }"),
    ("game/nosy.goap", "include \"../slip.goap\";"),
    ("slip.goap", "\ngoal g { wants: fde }"),
];

fn project() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("game/data")).unwrap();
    FILES.iter().for_each(|(path, text)| fs::write(folder.path().join(path), text).unwrap());
    folder
}

/// The status, standard output and standard error of a run in `folder` of the project.
fn goap(folder: &str, arguments: &str) -> (i32, String, String) {
    let project = project();
    let mut command = Command::new(env!("CARGO_BIN_EXE_goap"));
    command.args(arguments.split_whitespace()).current_dir(project.path().join(folder)).env_remove("CLICOLOR_FORCE");
    let output = command.output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), stdout, stderr)
}

#[test]
fn a_sound_domain_passes_from_its_folder_or_with_a_root() {
    let passed = (0, "no errors, no warnings\n".to_owned(), String::new());
    assert_eq!(goap("game", "check camp.goap"), passed);
    assert_eq!(goap("", "check game/camp.goap --root game"), passed);
    assert_eq!(goap("game", "check ../game/camp.goap ./data/food.goap"), passed);
}

#[test]
fn a_warning_is_shown_and_passes() {
    let (status, stdout, stderr) = goap("game", "check camp.goap spare.goap");
    assert_eq!((status, stdout.as_str()), (0, "no errors, 1 warning\n"));
    assert!(stderr.starts_with("warning: ") && stderr.contains("--> spare.goap:1:9"), "{stderr}");
}

#[test]
fn bad_input_has_status_2_and_no_colour_in_a_pipe() {
    for (arguments, expected) in [
        ("check camp.goap ../slip.goap", "--> ../slip.goap:2:17"),
        ("check camp.goap dear.goap", "--> dear.goap:1:"),
        ("check nosy.goap", "out of the root folder"),
        ("check absent.goap", "`absent.goap`: there is no such file"),
        ("check data", "not an ordinary file"),
        ("check camp.goap --root absent", "no such folder"),
        ("check", "<FILE>"),
        ("", "Usage"),
    ] {
        let (status, _, stderr) = goap("game", arguments);
        assert!(status == 2 && stderr.contains(expected) && !stderr.contains('\u{1b}'), "{arguments}: {stderr}");
    }
}

#[test]
fn json_names_files_as_an_editor_can_open_them() {
    let (status, stdout, stderr) = goap("", "check --json --root game game/camp.goap slip.goap");
    assert_eq!((status, stderr.as_str()), (2, ""));
    let mut output: Value = serde_json::from_str(&stdout).unwrap();
    assert!(output["diagnostics"][0]["rendered"].take().as_str().unwrap().ends_with("^^^"));
    let diagnostic = json!({
        "severity": "error", "message": "unknown name `fde`; did you mean `fed`?", "help": null, "rendered": null,
        "file": "slip.goap", "line": 2, "column": 17, "end_line": 2, "end_column": 20,
    });
    let files = ["game/camp.goap", "game/data/food.goap", "slip.goap", "game/data/food.toml"];
    assert_eq!(output, json!({ "ok": false, "diagnostics": [diagnostic], "files": files }));
}

#[test]
fn it_has_help_and_a_version() {
    assert_eq!(goap("", "--version").1, format!("goap {}\n", env!("CARGO_PKG_VERSION")));
    assert!(goap("", "check --help").1.contains("--root <FOLDER>"));
}
