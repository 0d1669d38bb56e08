//! What a domain adds to `cargo check`, in a user's crate: debug profile, no overrides.
//!
//! With the argument `books`, it keeps to the recipe books.

use fastrand::Rng;
use goap_cases::outside;
use std::error::Error;
use std::fmt::Write;
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::Instant;
use wait4::Wait4;

const RUNS: usize = 3;

/// The size of the made-up book.
const ITEMS: usize = 1_500;
const RECIPES: usize = 2_000;
const RAW_ITEMS: usize = 60;

/// The least of a few checks.
struct Usage {
    seconds: f64,
    cpu_seconds: f64,
    peak_bytes: u64,
}

fn main() -> Result<(), Box<dyn Error>> {
    let only_books = match std::env::args().nth(1).as_deref() {
        None => false,
        Some("books") => true,
        Some(_) => return Err("usage: build_time [books]".into()),
    };
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let folder = root.join("target/build-time");
    let core = root.join("goap-core");
    fs::create_dir_all(folder.join("src"))?;
    fs::copy(root.join("Cargo.lock"), folder.join("Cargo.lock"))?;
    let package = "[package]\nname = \"game\"\nedition = \"2024\"\n[workspace]\n";
    fs::write(folder.join("Cargo.toml"), format!("{package}[dependencies]\ngoap-core = {{ path = {core:?} }}\n"))?;

    let mut sources = if only_books { Vec::new() } else { games() };
    sources.extend(books(&folder)?);
    let empty = check(&folder, "")?;
    println!("{:<18} {:>8} {:>8} {:>9}", "domain", "added", "CPU", "peak");
    for (name, source) in sources {
        let Usage { seconds, cpu_seconds, peak_bytes } = check(&folder, &source)?;
        let (added, cpu) = (seconds - empty.seconds, cpu_seconds - empty.cpu_seconds);
        println!("{name:<18} {added:>6.2} s {cpu:>6.2} s {:>5} MiB", peak_bytes >> 20);
    }
    Ok(())
}

/// Each with its name.
fn games() -> Vec<(String, String)> {
    let camp = ("camp".to_owned(), include_str!("../../../examples/camp/src/lib.rs").to_owned());
    let cases = goap_cases::CASES.iter().filter(|compiled| !matches!(compiled.suite, "large" | "books"));
    // Users do not switch the analyses off. But no case starts at its defaults, so `unreachable` stays.
    let cases =
        cases.map(|compiled| (compiled.case().name, compiled.source.replace("unused, dominated, unwritten", "")));
    [camp].into_iter().chain(cases).collect()
}

/// The real books that are there, and a made-up one, whose spreadsheets it writes into `folder`.
fn books(folder: &Path) -> Result<Vec<(String, String)>, Box<dyn Error>> {
    write_made_up_book(folder)?;
    let real = outside::folder().join("books");
    let books = [(&*real, "factorio"), (&*real, "satisfactory"), (folder, "made_up_book")];
    let found = books.into_iter().filter(|(folder, name)| folder.join(format!("{name}-items.csv")).exists());
    let source =
        |folder, name| format!("goap_core::goap! {{ pub domain {name} {{ {} }} }}", outside::book(folder, name));
    Ok(found.map(|(folder, name)| (name.to_owned(), source(folder, name))).collect())
}

/// Each item has a recipe of up to four earlier ones, and a third of them have another.
fn write_made_up_book(folder: &Path) -> Result<(), Box<dyn Error>> {
    let mut rng = Rng::with_seed(1);
    let (mut items, mut recipes) = ("name\n".to_owned(), "name,work,takes,gives\n".to_owned());
    (0..ITEMS).try_for_each(|item| writeln!(items, "Item{item}"))?;
    for recipe in 0..RECIPES {
        let item = if recipe < ITEMS { recipe } else { rng.usize(RAW_ITEMS..ITEMS) };
        let count = if item < RAW_ITEMS { 0 } else { rng.usize(1..=4) };
        let inputs = rng.choose_multiple(0..item, count);
        let takes: Vec<_> = inputs.iter().map(|input| format!("Item{input}: {}", rng.u8(1..=9))).collect();
        let (work, output) = (rng.u8(1..=60), rng.u8(1..=3));
        writeln!(recipes, "Recipe{recipe},{work},\"{}\",Item{item}: {output}", takes.join(", "))?;
    }
    fs::write(folder.join("made_up_book-items.csv"), items)?;
    Ok(fs::write(folder.join("made_up_book-recipes.csv"), recipes)?)
}

/// Checks a library that holds `source`.
fn check(folder: &Path, source: &str) -> Result<Usage, Box<dyn Error>> {
    let (log, mut least) =
        (folder.join("check.log"), Usage { seconds: f64::MAX, cpu_seconds: f64::MAX, peak_bytes: u64::MAX });
    for _ in 0..RUNS {
        fs::write(folder.join("src/lib.rs"), source)?;
        let mut cargo = Command::new(env!("CARGO"));
        cargo.arg("check").current_dir(folder).env("CARGO_INCREMENTAL", "0").stderr(File::create(&log)?);
        let started = Instant::now();
        let run = cargo.spawn()?.wait4()?;
        if !run.status.success() {
            return Err(fs::read_to_string(log)?.into());
        }
        least.seconds = least.seconds.min(started.elapsed().as_secs_f64());
        least.cpu_seconds = least.cpu_seconds.min((run.rusage.utime + run.rusage.stime).as_secs_f64());
        least.peak_bytes = least.peak_bytes.min(run.rusage.maxrss);
    }
    Ok(least)
}
