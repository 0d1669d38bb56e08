//! Solves every reference case with tables, checks each answer, and prints what it took.

use goap_cases::problem::Problem;
use goap_cases::{CASES, Compiled};
use std::process::ExitCode;
use std::time::Instant;

fn main() -> ExitCode {
    if let Some(suite) = ["game", "ipc"].into_iter().find(|&suite| CASES.iter().all(|case| case.suite != suite)) {
        eprintln!("no `{suite}` cases: put them in ../shared/cases/{suite}, beside the checkout");
        return ExitCode::FAILURE;
    }
    println!(
        "{:<30} {:>7} {:>8} {:>10} {:>8} {:>11} {:>11}",
        "case", "queries", "cost", "expansions", "ipdb", "table bytes", "time"
    );
    let mut totals = Totals::default();
    CASES.iter().for_each(|compiled| solve(compiled, &mut totals));
    println!("ipc expansions in all: {}; Fast Downward with ipdb: {}", totals.expansions, totals.ipdb);
    totals.faults.iter().for_each(|fault| eprintln!("wrong: {fault}"));
    println!("{} passed, {} failed", totals.queries - totals.faults.len(), totals.faults.len());
    if totals.faults.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

#[derive(Default)]
struct Totals {
    queries: usize,
    faults: Vec<String>,
    expansions: u64,
    ipdb: u64,
}

/// Prints one row, whose figures are sums over the case's queries.
fn solve(compiled: &Compiled, totals: &mut Totals) {
    let case = compiled.case();
    let (problem, mut solver) = (Problem::new(&case), (compiled.guided)(&case));
    let started = Instant::now();
    let answers: Vec<_> = (0..case.queries.len()).map(|query| solver.answer(query)).collect();
    let time = started.elapsed();

    totals.queries += answers.len();
    totals
        .faults
        .extend(answers.iter().enumerate().filter_map(|(query, answer)| answer.check(&case, &problem, query).err()));
    let expansions: u64 = answers.iter().map(|answer| u64::from(answer.expansions)).sum();
    let cost = answers.iter().filter_map(|answer| Some(answer.plan.as_ref().ok()?.0)).reduce(|sum, cost| sum + cost);
    let ipdb = case.reference.as_ref().map(|reference| reference.ipdb.expanded);
    if let Some(ipdb) = ipdb {
        totals.expansions += expansions;
        totals.ipdb += ipdb;
    }
    println!(
        "{:<30} {:>7} {:>8} {expansions:>10} {:>8} {:>11} {time:>11.1?}",
        format!("{}/{}", compiled.suite, case.name),
        answers.len(),
        cost.map_or("no plan".to_owned(), |cost| cost.to_string()),
        ipdb.map_or("-".to_owned(), |ipdb| ipdb.to_string()),
        solver.table_bytes(),
    );
}
