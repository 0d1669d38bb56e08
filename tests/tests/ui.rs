//! Pins every diagnostic. `GOAP_UI=overwrite cargo test --test ui` rewrites the expected output.
//! Cases named `*-toml.rs` need `--features toml`.

use std::path::Path;
use std::{env, fs};

/// What rustc says of a file that it refuses, without the closing lines that only count the errors.
fn refusal(file: &Path) -> String {
    let flags = ["-Adead_code", "--diagnostic-width=140"];
    let output = goap_tests::check_file(file, "goap_core", Path::new(env!("CARGO_TARGET_TMPDIR")), &flags);
    assert!(!output.status.success(), "{} compiles", file.display());
    let text = String::from_utf8(output.stderr).unwrap().replace("tests/ui\\", "tests/ui/");
    let lines = text.lines().map(str::trim_end).take_while(|line| !line.starts_with("error: aborting due to"));
    lines.collect::<Vec<_>>().join("\n").trim_end().to_owned() + "\n"
}

#[test]
fn diagnostics() {
    let files = fs::read_dir("tests/ui").unwrap().map(|entry| entry.unwrap().path());
    let files = files.filter(|file| cfg!(feature = "toml") || !file.to_string_lossy().ends_with("-toml.rs"));
    let cases: Vec<_> = files.filter(|file| file.extension().is_some_and(|extension| extension == "rs")).collect();
    assert!(!cases.is_empty());
    let overwrites = env::var("GOAP_UI").is_ok_and(|mode| mode == "overwrite");
    let mut changed = Vec::new();
    for case in cases {
        let (actual, pinned) = (refusal(&case), case.with_extension("stderr"));
        let expected = fs::read_to_string(&pinned).unwrap_or_default();
        if overwrites {
            fs::write(pinned, actual).unwrap();
        } else if !actual.lines().eq(expected.lines()) {
            eprintln!("==== {} should give:\n{expected}\n==== but gives:\n{actual}", case.display());
            changed.push(case);
        }
    }
    assert!(changed.is_empty(), "these diagnostics have changed: {changed:?}");
}
