//! What a newcomer waits for before the first example prints.

use serde_json::Value;
use std::collections::BTreeSet;
use std::process::Command;

const MOST_CRATES: usize = 20;

fn cargo(arguments: &[&str]) -> String {
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
    let output = Command::new(env!("CARGO")).args(arguments).current_dir(root).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_first_example_builds_the_library_and_little_else() {
    let messages = cargo(&["build", "--example=camp", "--message-format=json"]);
    let messages = messages.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let artifacts = messages.filter(|message| message["reason"] == "compiler-artifact");
    let crates: BTreeSet<_> = artifacts.map(|artifact| artifact["package_id"].to_string()).collect();
    assert!((1..=MOST_CRATES).contains(&crates.len()), "{crates:#?}");
    assert!(cargo(&["run", "--example=camp"]).ends_with("total cost 16\n"));
}
