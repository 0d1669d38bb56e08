//! Solves the reference cases, checks each answer, and prints what it took.
//!
//! With a case's name, it prints that case's plans instead. A number after the name keeps to the first so many queries.

mod bounds;
mod suites;

use goap_cases::{CASES, Compiled, Setup};
use std::process::ExitCode;
use suites::Tally;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let outcome = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => check_all(),
        [name] => find(name).and_then(|case| print_plans(case, usize::MAX)),
        [name, count] => match count.parse() {
            Ok(count) => find(name).and_then(|case| print_plans(case, count)),
            Err(_) => Err(format!("`{count}` is not a number of queries")),
        },
        _ => Err("usage: goap-cases [CASE [QUERIES]]".to_owned()),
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
    let missing = || format!("there is no case `{name}`: put it in ../shared/cases, and turn on its suite's feature");
    CASES.iter().find(|compiled| compiled.case().name == name).ok_or_else(missing)
}

fn check_all() -> Result<(), String> {
    for suite in ["game", "world", "ipc", "large"] {
        if CASES.iter().all(|case| case.suite != suite) {
            return Err(format!("no `{suite}` cases: put them in ../shared/cases/{suite}, beside the checkout"));
        }
    }
    find("mine")?;
    let mut tally = Tally::default();
    suites::closed(&mut tally);
    suites::world(&mut tally);
    suites::large(&mut tally);
    tally.faults.iter().for_each(|fault| eprintln!("wrong: {fault}"));
    println!("{} passed, {} failed", tally.passed, tally.faults.len());
    if tally.faults.is_empty() { Ok(()) } else { Err("some cases failed".to_owned()) }
}

fn print_plans(compiled: &Compiled, count: usize) -> Result<(), String> {
    let case = compiled.case();
    let problem = goap_cases::problem::Problem::new(&case);
    let is_large = compiled.suite == "large";
    let setup = Setup { effort: is_large.then_some(suites::LARGE_EFFORT), ..Setup::WORLD };
    let mut solver = (compiled.guided)(&case, setup);
    for (number, query) in case.queries.iter().enumerate().take(count) {
        let answer = solver.answer(number);
        if !is_large {
            answer.check(&case, &problem, number)?;
        }
        let goal: Vec<_> =
            query.goal.iter().map(|(fact, operator, value)| format!("{fact} {operator} {value}")).collect();
        let Ok((cost, steps)) = answer.plan else {
            println!("{}: no plan", goal.join(" && "));
            continue;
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
