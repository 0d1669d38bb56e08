//! What tunable costs add to a search, in instructions. Each case is compiled a second time with every cost wrong by a
//! factor of two or three, and a tuning puts them right. Its planner learns of that only from the queries.

use goap_benches::instructions::{count, counted};
use goap_cases::problem::Problem;
use goap_cases::{CASES, Compiled, Setup};
use std::process::ExitCode;

const UNDER_VALGRIND: &str = "--under-valgrind";

/// The most that tuned queries may take once each goal has been asked for, beside those with the values compiled in.
const MOST_RATIO: f64 = 3.0;

/// Enough for the cheapest plan of most world queries.
const EFFORT: u32 = 200;

fn rows() -> impl Iterator<Item = (&'static Compiled, &'static str, Setup)> {
    CASES.iter().filter(|compiled| compiled.tuned.is_some()).flat_map(|compiled| {
        let setups = match compiled.suite {
            "game" => [("", Setup::PLAIN), ("idle hooks", Setup { has_hooks: true, ..Setup::PLAIN })],
            _ => [("hooks", Setup::WORLD), ("hooks, effort", Setup { effort: Some(EFFORT), ..Setup::WORLD })],
        };
        setups.map(|(label, setup)| (compiled, label, setup))
    })
}

/// Counts three passes over the queries: with the values compiled in, and the tuned planner's first and second.
fn run_counted(compiled: &Compiled, setup: Setup) {
    let case = compiled.case();
    let problem = Problem::new(&case);
    for (make, passes) in [(compiled.guided, 1), (compiled.tuned.expect("it has rows"), 2)] {
        let mut solver = make(&case, setup);
        for _ in 0..passes {
            counted(&mut || (0..case.queries.len()).for_each(|query| solver.run(query)));
        }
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
    assert!(!counts.is_empty() && counts.len() == 3 * rows().count(), "callgrind should count every pass");
    println!("{:<26} {:>12} {:>8} {:>16}", "per query", "compiled in", "tuned", "building, once");
    let mut worst: f64 = 0.0;
    for ((compiled, label, _), &[fixed, first, second]) in rows().zip(counts.as_chunks().0) {
        let case = compiled.case();
        let (ratio, building) = (second as f64 / fixed as f64, first.saturating_sub(second));
        println!(
            "{:<11} {label:<14} {:>12} {ratio:>7.2}x {building:>16}",
            case.name,
            fixed / case.queries.len() as u64
        );
        worst = worst.max(ratio);
    }
    println!("at worst {worst:.2} times, and the bound is {MOST_RATIO}");
    Ok(if worst <= MOST_RATIO { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
