//! Pins every diagnostic. `TRYBUILD=overwrite cargo test --test ui` rewrites the expected output.

use std::fs;
use std::path::Path;

const DATA: &str = "tests/ui/data";

/// A domain's paths start at its crate's manifest, and trybuild writes one of its own in the target folder.
fn copy_data_to_trybuild() {
    let project = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("tests/trybuild").join(env!("CARGO_PKG_NAME"));
    let copies = project.join(DATA);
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
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
}
