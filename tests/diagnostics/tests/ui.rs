//! Pins every diagnostic. `TRYBUILD=overwrite cargo test --test ui` rewrites the expected output.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

const DATA: &str = "tests/ui/data";

/// Where trybuild takes it to be.
fn target_folder() -> PathBuf {
    let output = Command::new(env!("CARGO")).args(["metadata", "--no-deps", "--format-version=1"]).output().unwrap();
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    metadata["target_directory"].as_str().unwrap().into()
}

/// A domain's paths start at its crate's manifest, and trybuild writes one of its own in the target folder.
fn copy_data_to_trybuild() {
    let copies = target_folder().join("tests/trybuild").join(env!("CARGO_PKG_NAME")).join(DATA);
    if copies.exists() {
        fs::remove_dir_all(&copies).unwrap();
    }
    fs::create_dir_all(&copies).unwrap();
    for file in fs::read_dir(DATA).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), copies.join(file.file_name())).unwrap();
    }
}

#[test]
fn diagnostics() {
    copy_data_to_trybuild();
    let cases = trybuild::TestCases::new();
    cases.compile_fail("tests/ui/*.rs");
    // These errors are in rustc's own words, which change between its releases.
    if rustversion::cfg!(since(1.95)) {
        cases.compile_fail("tests/ui/rustc/*.rs");
    }
}
