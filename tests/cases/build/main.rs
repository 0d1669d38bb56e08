//! Writes every case of the enabled suites as `goap!` source, with a list of them all.

#[path = "../src/case.rs"]
mod case;
#[allow(dead_code)]
#[path = "../src/problem.rs"]
mod problem;
mod source;
mod workshop;

use case::Case;
use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// The table budget of a competition problem. The other suites have the default.
const IPC_TABLE_BYTES: usize = 1 << 20;

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let enabled = |feature: &str| env::var_os(format!("CARGO_FEATURE_{}", feature.to_uppercase())).is_some();
    let (mut domains, mut list) = (String::new(), String::new());
    println!("cargo::rerun-if-changed=build");
    for suite in ["game", "ipc", "own"].into_iter().filter(|suite| enabled(suite)) {
        for case in if suite == "own" { workshop::cases() } else { read(suite)? } {
            let (name, is_ipc) = (&case.name, suite == "ipc");
            let json = out.join(format!("{name}.json"));
            fs::write(&json, serde_json::to_string(&case)?)?;
            let source = source::domain(&case, name, is_ipc.then_some(IPC_TABLE_BYTES));
            domains += &source;
            let guided = maker(name, suite != "game");
            let mut blind = "None".to_owned();
            if enabled("blind") && !is_ipc {
                domains += &source::domain(&case, &format!("{name}_blind"), Some(0));
                blind = format!("Some({})", maker(&format!("{name}_blind"), true));
            }
            writeln!(
                list,
                "Compiled {{ suite: {suite:?}, source: {source:?}, json: include_str!({json:?}), guided: {guided}, blind: {blind} }},"
            )?;
        }
    }
    let cases =
        format!("{domains}/// The cases of the enabled suites.\npub static CASES: &[Compiled] = &[\n{list}];\n");
    Ok(fs::write(out.join("cases.rs"), cases)?)
}

/// Source for a function that makes a solver: with 16,384 nodes, or with a million if it `needs_room`.
fn maker(domain: &str, needs_room: bool) -> String {
    let planner = match needs_room {
        true => format!("goap_core::HeapPlanner::<{domain}::Domain>::with_nodes(1 << 20).unwrap()"),
        false => format!("goap_core::Planner::<{domain}::Domain, 16_384>::new()"),
    };
    format!("|case| solver::solver(case, {planner})")
}

/// The cases of a suite, by name; none if its folder is missing.
fn read(suite: &str) -> Result<Vec<Case>, Box<dyn Error>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/cases").join(suite);
    println!("cargo::rerun-if-changed={}", folder.display());
    let mut cases = Vec::new();
    if folder.is_dir() {
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            if path.extension().is_some_and(|extension| extension == "json") {
                let case: Case = serde_json::from_slice(&fs::read(&path)?)
                    .map_err(|error| format!("{}: {error}", path.display()))?;
                cases.push(case);
            }
        }
    }
    cases.sort_by(|left, right| left.name.cmp(&right.name));
    Ok(cases)
}
