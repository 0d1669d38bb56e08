//! Writes every case of the enabled suites as `goap!` source, with a list of them all.

mod books;
#[path = "../src/case.rs"]
mod case;
#[path = "../src/outside.rs"]
mod outside;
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

type Failure = Box<dyn Error>;

fn enabled(feature: &str) -> bool {
    env::var_os(format!("CARGO_FEATURE_{}", feature.to_uppercase())).is_some()
}

fn main() -> Result<(), Failure> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let (mut domains, mut list) = (String::new(), String::new());
    for folder in [Path::new("build"), Path::new("data"), &outside::folder()] {
        println!("cargo::rerun-if-changed={}", folder.display());
    }
    for suite in ["game", "world", "ipc", "large", "own"].into_iter().filter(|suite| enabled(suite)) {
        let cases = if suite == "own" { workshop::cases() } else { read(suite)? };
        for case in cases {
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
                tuned = format!("Some({})", maker(&name, false));
            }
            writeln!(
                list,
                "Compiled {{ suite: {suite:?}, source: {source:?}, json: include_str!({json:?}), guided: {guided}, blind: {blind}, wide: {wide}, scattered: {scattered}, tuned: {tuned}, padded: None }},"
            )?;
        }
    }
    if enabled("books") {
        add_books(&out, &mut domains, &mut list)?;
    }
    let numeric = if enabled("numeric") { add_numeric(&mut domains)? } else { String::new() };
    let cases = format!("/// The cases of the enabled suites.\npub static CASES: &[Compiled] = &[\n{list}];");
    let numeric = format!("/// The `numeric` suite.\npub static NUMERIC: &[Numeric] = &[\n{numeric}];");
    Ok(fs::write(out.join("cases.rs"), format!("{domains}{cases}\n{numeric}\n"))?)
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
    format!("|case, setup| solver::solver({domain}::Domain, case, setup, {planner})")
}

/// The files in `folder` whose names have this `ending`, by the rest of their names. None if there is no such folder.
fn files(folder: &Path, ending: &str) -> Result<BTreeMap<String, PathBuf>, Failure> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(folder).into_iter().flatten() {
        let entry = entry?;
        if let Some(name) = entry.file_name().to_string_lossy().strip_suffix(ending) {
            files.insert(name.to_owned(), entry.path());
        }
    }
    Ok(files)
}

/// The cases of a suite, by name: those in the repository, and any others beside it.
fn read(suite: &str) -> Result<Vec<Case>, Failure> {
    let mut cases = BTreeMap::new();
    for root in [PathBuf::from("data"), outside::folder()] {
        for path in files(&root.join(suite), ".json")?.into_values() {
            let case: Case =
                serde_json::from_slice(&fs::read(&path)?).map_err(|error| format!("{}: {error}", path.display()))?;
            cases.entry(case.name.clone()).or_insert(case);
        }
    }
    Ok(cases.into_values().collect())
}

/// Adds each book's domains, and its entry in the list of cases.
fn add_books(out: &Path, domains: &mut String, list: &mut String) -> Result<(), Failure> {
    for book in books::read()? {
        let case = book.case();
        let (name, json) = (&case.name, out.join(format!("books-{}.json", case.name)));
        fs::write(&json, serde_json::to_string(&case)?)?;
        let source = source::wrapped(name, &outside::book(&outside::folder().join("books"), name));
        *domains += &source;
        let mut padded = "None".to_owned();
        if enabled("padded") {
            book.write_padded(out)?;
            *domains += &source::wrapped(&format!("{name}_padded"), &outside::book(out, name));
            padded = format!("Some(|case, setup| unhooked::for_orders({name}_padded::Domain, case, setup))");
        }
        writeln!(
            list,
            "Compiled {{ suite: \"books\", source: {source:?}, json: include_str!({json:?}), guided: |case, setup| unhooked::for_orders({name}::Domain, case, setup), blind: None, wide: None, scattered: None, tuned: None, padded: {padded} }},"
        )?;
    }
    Ok(())
}

/// Adds each numeric problem's domain, and returns the list of them.
fn add_numeric(domains: &mut String) -> Result<String, Failure> {
    #[derive(serde::Deserialize)]
    struct PeersPlan {
        steps: u32,
    }
    let (folder, mut list) = (outside::folder().join("numeric"), String::new());
    for (name, path) in files(&folder, ".goap")? {
        let peers: BTreeMap<String, Option<PeersPlan>> = serde_json::from_slice(&fs::read(folder.join("enhsp.json"))?)?;
        let steps = peers.get(&name).and_then(|plan| Some(plan.as_ref()?.steps));
        *domains += &source::wrapped(&name, &format!("include {path:?};"));
        writeln!(
            list,
            "Numeric {{ name: {name:?}, peers_steps: {steps:?}, solver: |setup| unhooked::for_goal({name}::Domain, setup), replay: unhooked::replay::<{name}::Domain> }},"
        )?;
    }
    Ok(list)
}
