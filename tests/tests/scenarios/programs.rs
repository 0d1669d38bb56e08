//! The games as a user meets them: built by cargo, and run from a command line.

use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::LazyLock;

const GAMES: [&str; 7] = ["boat", "refuge", "hospital", "village", "orchard", "colony", "town"];
const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// The first file that cargo makes for the library or example `name`.
fn built(name: &str) -> PathBuf {
    static MESSAGES: LazyLock<Vec<Value>> = LazyLock::new(|| {
        let arguments = ["build", "--examples", "--message-format=json"];
        let output = Command::new(env!("CARGO")).args(arguments).current_dir(ROOT).output().unwrap();
        succeeded(output).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    });
    let mut artifacts = MESSAGES.iter().filter(|message| message["reason"] == "compiler-artifact");
    artifacts.find(|message| message["target"]["name"] == name).unwrap()["filenames"][0].as_str().unwrap().into()
}

fn play(game: &str, flags: &[&str]) -> Output {
    Command::new(built(game)).args(flags).current_dir(env!("CARGO_TARGET_TMPDIR")).output().unwrap()
}

#[track_caller]
fn succeeded(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
fn assert_refused(output: Output, cause: &str) {
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(matches!(output.status.code(), Some(1 | 2)) && output.stdout.is_empty(), "{output:?}");
    assert!(message.starts_with("error") && message.contains(cause), "{message}");
}

#[test]
fn each_game_prints_an_account_and_a_summary_that_repeat_for_a_seed() {
    for game in GAMES {
        let with_seed = |seed| {
            let text = succeeded(play(game, &["--seed", seed, "--ticks", "300"]));
            text.lines().filter(|line| !line.contains("µs a tick")).collect::<Vec<_>>().join("\n")
        };
        let text = with_seed("7");
        assert!(text.contains("takes up") && text.contains(&format!("Summary of {game} after 300 ticks")), "{text}");
        assert_eq!(text, with_seed("7"));
        assert_ne!(text, with_seed("8"));
        assert!(succeeded(play(game, &["--ticks", "0"])).starts_with("Summary"));
    }
}

#[test]
fn a_game_without_agents_still_runs() {
    for game in &GAMES[1..] {
        assert!(succeeded(play(game, &["--agents", "0", "--ticks", "50", "--quiet"])).starts_with("Summary"));
    }
}

#[test]
fn a_bad_flag_gets_a_message_that_names_it() {
    for game in GAMES {
        assert_refused(play(game, &["--sed", "1"]), "--seed");
        assert_refused(play(game, &["--seed", "abc"]), "'abc' for '--seed");
        assert_refused(play(game, &["--ticks", "-5"]), "'-5' for '--ticks");
        assert_refused(play(game, &["--ticks"]), "--ticks");
    }
    assert_refused(play("hospital", &["--agents", "17"]), "0..=16");
    assert_refused(play("orchard", &["--budget", "0"]), "--budget");
    assert_refused(play("colony", &["--budget", "0"]), "--budget");
    assert_refused(play("colony", &["--agents", "100001"]), "0..=100000");
}

#[test]
fn each_flag_of_the_colony_and_the_village_changes_the_game() {
    let account = |game, flags: &[&str]| succeeded(play(game, &[&["--agents", "8", "--ticks", "300"], flags].concat()));
    let plain = account("colony", &[]);
    for flags in [&["--nearest"][..], &["--budget", "8"], &["--effort", "1"], &["--orders", "2"]] {
        assert!(account("colony", flags) != plain, "{flags:?}");
    }
    assert!(account("village", &["--nearest"]) != account("village", &[]));
}

#[test]
fn a_closed_pipe_ends_a_game_quietly() {
    for game in GAMES {
        let mut command = Command::new(built(game));
        // Enough ticks to overfill the pipe, should the game get ahead of its closing.
        command.args(["--ticks", "1000000"]).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{game}: {output:?}");
    }
}

#[test]
fn the_refuge_goes_on_from_a_file_as_if_it_had_never_stopped() {
    let whole = succeeded(play("refuge", &["--seed", "5", "--ticks", "900"]));
    let first = succeeded(play("refuge", &["--seed", "5", "--ticks", "333", "--save", "refuge.json"]));
    let second = succeeded(play("refuge", &["--load", "refuge.json", "--ticks", "567"]));
    assert_eq!(first.split_once("Summary").unwrap().0.to_owned() + &second, whole);

    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let save = fs::read_to_string(folder.join("refuge.json")).unwrap();
    fs::write(folder.join("damaged.json"), save.replace("has_plank", "has_plonk")).unwrap();
    assert_refused(play("refuge", &["--load", "damaged.json"]), "has_plonk");
    assert_refused(play("refuge", &["--load", "missing.json"]), "cannot read missing.json");
}

/// Compiles the boat's domain with one constant changed.
fn build_boat_with(constant: &str, value: u32) -> Output {
    let source = fs::read_to_string(Path::new(ROOT).join("examples/src/boat/domain.rs")).unwrap();
    let (before, rest) = source.split_once(&format!("const {constant} = ")).unwrap();
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("boat_{}_{value}.rs", constant.to_lowercase()));
    fs::write(&file, format!("{before}const {constant} = {value};{}", rest.split_once(';').unwrap().1)).unwrap();

    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["--edition=2024", "--crate-type=lib", "--emit=metadata", "--out-dir", env!("CARGO_TARGET_TMPDIR")]);
    rustc.arg(format!("--extern=goap_core={}", built("goap_core").display()));
    rustc.arg(format!("-Ldependency={}", built("goap_macros").parent().unwrap().display()));
    rustc.arg(file).output().unwrap()
}

#[test]
fn a_careless_cost_change_fails_the_boats_build() {
    succeeded(build_boat_with("FORGING", 16));
    assert_refused(build_boat_with("FORGING", 3), "a_near_sword_is_picked_up");
    assert_refused(build_boat_with("PICKING_UP", 12), "a_near_sword_is_picked_up");
    assert_refused(build_boat_with("FORGING", 40), "a_far_sword_is_left");
}
