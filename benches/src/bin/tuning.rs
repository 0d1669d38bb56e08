//! What tunable costs add to a search, in instructions. Each case is compiled a second time with every cost wrong by a
//! factor of two or three, and a tuning puts them right.

use goap_benches::instructions::{count, counted};
use goap_cases::problem::Problem;
use goap_cases::{CASES, Compiled, Setup};
use std::process::ExitCode;

const UNDER_VALGRIND: &str = "--under-valgrind";

/// The most that a search with rebuilt tables may take, beside one with the values compiled in.
const MOST_RATIO: f64 = 3.0;

/// Enough for the cheapest plan of most world queries.
const EFFORT: u32 = 200;

fn rows() -> impl Iterator<Item = (&'static Compiled, &'static str, Setup)> {
    CASES.iter().filter(|compiled| compiled.tuned.is_some()).flat_map(|compiled| {
        let hasty = ("hooks, effort", Setup { effort: Some(EFFORT), ..Setup::WORLD });
        let setups =
            if compiled.suite == "game" { vec![("", Setup::PLAIN)] } else { vec![("hooks", Setup::WORLD), hasty] };
        setups.into_iter().map(move |(label, setup)| (compiled, label, setup))
    })
}

/// Counts five things: setting up without and with the rebuild, and then the three planners' queries.
fn run_counted(compiled: &Compiled, setup: Setup) {
    let (case, tuned) = (compiled.case(), compiled.tuned.expect("it has rows"));
    let mut solvers = vec![(compiled.guided)(&case, setup)];
    for rebuilds_tables in [false, true] {
        counted(&mut || solvers.push(tuned(&case, Setup { rebuilds_tables, ..setup })));
    }
    let problem = Problem::new(&case);
    for solver in &mut solvers {
        counted(&mut || (0..case.queries.len()).for_each(|query| solver.run(query)));
        for query in (0..case.queries.len()).filter(|_| setup.effort.is_none()) {
            solver.answer(query).check(&case, &problem, query).unwrap_or_else(|fault| panic!("{fault}"));
        }
    }
}

fn main() -> std::io::Result<ExitCode> {
    if std::env::args().any(|argument| argument == UNDER_VALGRIND) {
        rows().for_each(|(compiled, _, setup)| run_counted(compiled, setup));
        return Ok(ExitCode::SUCCESS);
    }
    let counts = count(&[UNDER_VALGRIND])?;
    println!("{:<26} {:>12} {:>12} {:>12} {:>14}", "per query", "compiled in", "not rebuilt", "rebuilt", "the rebuild");
    let mut worst: f64 = 0.0;
    for ((compiled, label, _), &[without, with, fixed, scaled, rebuilt]) in rows().zip(counts.as_chunks().0) {
        let case = compiled.case();
        let [scaled, rebuilt] = [scaled, rebuilt].map(|count| count as f64 / fixed as f64);
        let (fixed, rebuild) = (fixed / case.queries.len() as u64, with.saturating_sub(without));
        println!("{:<11} {label:<14} {fixed:>12} {scaled:>11.2}x {rebuilt:>11.2}x {rebuild:>14}", case.name);
        worst = worst.max(rebuilt);
    }
    Ok(if worst <= MOST_RATIO { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
