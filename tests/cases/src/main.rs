//! Solves the reference cases, checks each answer, and prints what it took.
//!
//! With a suite's name, it keeps to that suite. With a case's name, it prints that case's plans instead, and a number
//! after the name keeps to the first so many queries.

mod books;
mod bounds;
#[cfg(feature = "loaded")]
mod forms;
mod numeric;
mod suites;

use goap_cases::{CASES, Compiled, NUMERIC, Setup};
use std::process::ExitCode;
use suites::Tally;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let outcome = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => check(&suites().collect::<Vec<_>>()),
        [name] if suites().any(|suite| suite == name) => check(&[name]),
        [name] => find(name).and_then(|case| print_plans(case, usize::MAX)),
        [name, count] => match count.parse() {
            Ok(count) => find(name).and_then(|case| print_plans(case, count)),
            Err(_) => Err(format!("`{count}` is not a number of queries")),
        },
        _ => Err("usage: goap-cases [SUITE | CASE [QUERIES]]".to_owned()),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn find(name: &str) -> Result<&'static Compiled, String> {
    let missing =
        || format!("there is no suite or case `{name}`: put it in ../shared/cases, and turn on its suite's feature");
    CASES.iter().find(|compiled| compiled.case().name == name).ok_or_else(missing)
}

/// The suites that are built, whether or not their cases were found.
fn suites() -> impl Iterator<Item = &'static str> {
    let suites = [
        ("game", cfg!(feature = "game")),
        ("ipc", cfg!(feature = "ipc")),
        ("world", cfg!(feature = "world")),
        ("large", cfg!(feature = "large")),
        ("numeric", cfg!(feature = "numeric")),
        ("books", cfg!(feature = "books")),
    ];
    suites.into_iter().filter_map(|(suite, is_built)| is_built.then_some(suite))
}

fn has_cases(suite: &str) -> bool {
    if suite == "numeric" { !NUMERIC.is_empty() } else { CASES.iter().any(|case| case.suite == suite) }
}

/// What is not in the repository is left out, but CI must have it all.
fn mention_missing(chosen: &[&str]) -> Result<(), String> {
    let mut missing: Vec<_> = chosen.iter().copied().filter(|suite| !has_cases(suite)).collect();
    missing.extend((chosen.contains(&"world") && find("mine").is_err()).then_some("world/mine.json"));
    if missing.is_empty() {
        return Ok(());
    }
    let missing = format!("../shared/cases, beside the checkout, lacks {}", missing.join(", "));
    if std::env::var("CI").is_ok_and(|ci| ci == "true") {
        return Err(missing);
    }
    eprintln!("left out: {missing}");
    Ok(())
}

fn check(chosen: &[&str]) -> Result<(), String> {
    mention_missing(chosen)?;
    let mut tally = Tally::default();
    for &suite in chosen.iter().filter(|suite| has_cases(suite)) {
        match suite {
            "world" => suites::world(&mut tally),
            "large" => suites::large(&mut tally),
            "numeric" => numeric::check(&mut tally),
            "books" => books::check(&mut tally),
            closed => suites::closed(&mut tally, closed),
        }
        #[cfg(feature = "loaded")]
        forms::compare(&mut tally, suite);
    }
    tally.faults.iter().for_each(|fault| eprintln!("wrong: {fault}"));
    println!("{} passed, {} failed", tally.passed, tally.faults.len());
    if tally.faults.is_empty() { Ok(()) } else { Err("some cases failed".to_owned()) }
}

fn print_plans(compiled: &Compiled, count: usize) -> Result<(), String> {
    let case = compiled.case();
    let problem = goap_cases::problem::Problem::new(&case);
    let setup = match compiled.suite {
        "large" => Setup::LARGE,
        "books" => Setup::BOOKS,
        _ => Setup::WORLD,
    };
    let mut solver = (compiled.guided)(&case, setup);
    for (number, query) in case.queries.iter().enumerate().take(count) {
        let answer = solver.answer(number);
        match setup.effort {
            Some(_) if answer.plan.is_ok() => drop(answer.cost_ratio(&case, &problem, number)?),
            Some(_) => {}
            None => answer.check(&case, &problem, number)?,
        }
        let goal: Vec<_> =
            query.goal.iter().map(|(fact, operator, value)| format!("{fact} {operator} {value}")).collect();
        let (cost, steps) = match answer.plan {
            Ok(plan) => plan,
            Err(error) => {
                println!("{}: {error}", goal.join(" && "));
                continue;
            }
        };
        let (bound, expansions) = (answer.lower_bound, answer.expansions);
        let proof = if bound == cost { "the cheapest".to_owned() } else { format!("none under {bound}") };
        println!("{}: {} steps, cost {cost} ({proof}), {expansions} expansions", goal.join(" && "), steps.len());
        let runs = steps.chunk_by(PartialEq::eq).map(|run| match (&case.actions[run[0]].name, run.len()) {
            (name, 1) => name.clone(),
            (name, times) => format!("{name} x{times}"),
        });
        println!("    {}", runs.collect::<Vec<_>>().join(", "));
    }
    Ok(())
}
