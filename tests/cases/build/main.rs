//! Writes every case of the enabled suites as `goap!` source, with a list of them all.

#[path = "../src/case.rs"]
mod case;
#[allow(dead_code)]
#[path = "../src/problem.rs"]
mod problem;
mod source;
mod workshop;

use case::Case;
use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// The table budget of a competition problem. The other suites have the default.
const IPC_TABLE_BYTES: usize = 1 << 20;

/// How many times as wide the ranges are in the second form of a world case.
const WIDER: i32 = 10;

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let enabled = |feature: &str| env::var_os(format!("CARGO_FEATURE_{}", feature.to_uppercase())).is_some();
    let (mut domains, mut list) = (String::new(), String::new());
    println!("cargo::rerun-if-changed=build");
    for suite in ["game", "world", "ipc", "large", "own"].into_iter().filter(|suite| enabled(suite)) {
        for case in if suite == "own" { workshop::cases() } else { read(suite)? } {
            let name = &case.name;
            let json = out.join(format!("{suite}-{name}.json"));
            fs::write(&json, serde_json::to_string(&case)?)?;
            let source = source::domain(&case, name, (suite == "ipc").then_some(IPC_TABLE_BYTES));
            domains += &source;
            let guided = maker(name, suite == "game");
            let mut variant = |is_wanted: bool, case: &Case, name: &str, table_bytes| {
                domains.extend(is_wanted.then(|| source::domain(case, name, table_bytes)));
                if is_wanted { format!("Some({})", maker(name, false)) } else { "None".to_owned() }
            };
            let has_blind = enabled("blind") && matches!(suite, "game" | "own");
            let blind = variant(has_blind, &case, &format!("{name}_blind"), Some(0));
            let wide = case.widened(WIDER);
            let wide = variant(suite == "world" && has_counts(&case), &wide, &wide.name, None);
            let scattered = case.scattered();
            let scattered =
                variant(suite == "world" && !scattered.with_candidates.is_empty(), &scattered, &scattered.name, None);
            let mut tuned = "None".to_owned();
            if enabled("tuned") && matches!(suite, "game" | "world") {
                let name = format!("{name}_tuned");
                domains += &source::mistuned(&case, &name);
                tuned = format!("Some({})", maker(&name, suite == "game"));
            }
            writeln!(
                list,
                "Compiled {{ suite: {suite:?}, source: {source:?}, json: include_str!({json:?}), guided: {guided}, blind: {blind}, wide: {wide}, scattered: {scattered}, tuned: {tuned} }},"
            )?;
        }
    }
    let cases =
        format!("{domains}/// The cases of the enabled suites.\npub static CASES: &[Compiled] = &[\n{list}];\n");
    Ok(fs::write(out.join("cases.rs"), cases)?)
}

/// Whether it has integers other than a small capacity, which is a rule of the game rather than a range.
fn has_counts(case: &Case) -> bool {
    case.facts.iter().any(|fact| matches!(fact.kind, case::Kind::Int { max: 10.., .. }))
}

/// Source for a function that makes a solver. An inline planner has 16,384 nodes, whatever the set-up says.
fn maker(domain: &str, is_inline: bool) -> String {
    let planner = match is_inline {
        true => format!("goap_core::Planner::<{domain}::Domain, 16_384>::new()"),
        false => format!("goap_core::HeapPlanner::<{domain}::Domain>::with_nodes(setup.nodes).unwrap()"),
    };
    format!("|case, setup| solver::solver(case, setup, {planner})")
}

/// The cases of a suite, by name: those in the repository, and any others beside it.
fn read(suite: &str) -> Result<Vec<Case>, Box<dyn Error>> {
    let mut cases = BTreeMap::new();
    for root in ["data", "../../../shared/cases"] {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(root);
        println!("cargo::rerun-if-changed={}", folder.display());
        for entry in fs::read_dir(folder.join(suite)).into_iter().flatten() {
            let path = entry?.path();
            if path.extension().is_some_and(|extension| extension == "json") {
                let case: Case = serde_json::from_slice(&fs::read(&path)?)
                    .map_err(|error| format!("{}: {error}", path.display()))?;
                cases.entry(case.name.clone()).or_insert(case);
            }
        }
    }
    Ok(cases.into_values().collect())
}
