//! Pins every diagnostic. `TRYBUILD=overwrite cargo test --test ui` rewrites the expected output.

#[test]
fn diagnostics() {
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
}
