//! Runs rustc against the library that this build has made. A cargo project of its own would compile it all again.

use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;

struct Library {
    rlib: PathBuf,
    dependencies: PathBuf,
}

static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    // Asking for a test turns on the same features as this build had, so cargo finds everything made already.
    let arguments = ["test", "--package=goap-tests", "--test=ui", "--no-run", "--message-format=json"];
    let features = cfg!(feature = "toml").then_some("--features=toml");
    let output = Command::new(env!("CARGO"))
        .args(arguments)
        .args(features)
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let messages: Vec<Value> =
        serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(Result::unwrap).collect();
    let built = |name: &str| {
        let mut artifacts = messages.iter().filter(|message| message["reason"] == "compiler-artifact");
        let artifact = artifacts.find(|message| message["target"]["name"] == name).unwrap();
        PathBuf::from(artifact["filenames"][0].as_str().unwrap())
    };
    Library { rlib: built("goap_core"), dependencies: built("goap_macros").parent().unwrap().into() }
});

/// Checks `file` as a crate of this package whose only dependency is `goap-core`, under the name `library`.
/// rustc gets `flags` too, and writes what it makes into `out_dir`.
pub fn check_file(file: &Path, library: &str, out_dir: &Path, flags: &[&str]) -> Output {
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.current_dir(env!("CARGO_MANIFEST_DIR")).env("CARGO_MANIFEST_DIR", env!("CARGO_MANIFEST_DIR"));
    rustc.args(["--edition=2024", "--emit=metadata", "--color=never", "--out-dir"]).arg(out_dir);
    rustc.arg(format!("--extern={library}={}", LIBRARY.rlib.display()));
    rustc.arg(format!("-Ldependency={}", LIBRARY.dependencies.display()));
    rustc.args(flags).arg(file).output().unwrap()
}
