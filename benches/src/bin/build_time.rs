//! What a domain adds to `cargo check`, in a user's crate: debug profile, no overrides.

use std::error::Error;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

const RUNS: usize = 3;

fn main() -> Result<(), Box<dyn Error>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let folder = root.join("target/build-time");
    let core = root.join("goap-core");
    std::fs::create_dir_all(folder.join("src"))?;
    std::fs::copy(root.join("Cargo.lock"), folder.join("Cargo.lock"))?;
    let package = "[package]\nname = \"game\"\nedition = \"2024\"\n[workspace]\n";
    std::fs::write(folder.join("Cargo.toml"), format!("{package}[dependencies]\ngoap-core = {{ path = {core:?} }}\n"))?;

    let empty = check(&folder, "")?;
    let camp = ("camp", include_str!("../../../examples/camp/src/lib.rs"));
    println!("{:<18} {:>8}", "domain", "added");
    println!("{:<18} {:>6.2} s", camp.0, check(&folder, camp.1)? - empty);
    for compiled in goap_cases::CASES.iter().filter(|compiled| compiled.suite != "large") {
        // Users do not switch the analyses off. But no case starts at its defaults, so `unreachable` stays.
        let source = compiled.source.replace("unused, dominated, unwritten", "");
        println!("{:<18} {:>6.2} s", compiled.case().name, check(&folder, &source)? - empty);
    }
    Ok(())
}

/// The least time of a few checks of a library that holds `source`.
fn check(folder: &Path, source: &str) -> Result<f64, Box<dyn Error>> {
    let mut least = f64::INFINITY;
    for _ in 0..RUNS {
        std::fs::write(folder.join("src/lib.rs"), source)?;
        let started = Instant::now();
        let run =
            Command::new(env!("CARGO")).arg("check").current_dir(folder).env("CARGO_INCREMENTAL", "0").output()?;
        least = least.min(started.elapsed().as_secs_f64());
        if !run.status.success() {
            return Err(String::from_utf8_lossy(&run.stderr).into());
        }
    }
    Ok(least)
}
