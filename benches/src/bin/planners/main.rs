//! This planner beside its peers, in one process and on the same queries.
//!
//! Arguments: `--counts` skips the timings, and `--chart FILE` also draws them as SVG.

mod baseline;
#[cfg(feature = "peers")]
mod chart;
mod contender;
mod counts;
mod packed;
#[cfg(feature = "peers")]
mod peers;
mod pruning;
mod report;
mod timing;

use goap_cases::{CASES, Compiled};
use std::error::Error;
use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match run(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &[&str]) -> Result<(), Box<dyn Error>> {
    let suite = |name: &str| -> Vec<&Compiled> { CASES.iter().filter(|case| case.suite == name).collect() };
    let (game, own) = (suite("game"), suite("own"));
    let cases = if game.is_empty() { &suite("world") } else { &game };
    if cases.is_empty() {
        return Err("no cases: put some in ../shared/cases/game, or enable the `own` feature".into());
    }
    match arguments {
        [counts::UNDER_VALGRIND] => counts::run_counted(cases),
        ["--world"] => report::comparison(
            &suite("world").iter().map(|case| timing::measure(case, false)).collect::<Result<Vec<_>, _>>()?,
        ),
        ["--counts"] => counts::print(cases)?,
        [] | ["--chart", _] => {
            let rows = cases.iter().map(|case| timing::measure(case, true)).collect::<Result<Vec<_>, _>>()?;
            report::comparison(&rows);
            report::growth(&own.iter().map(|case| timing::measure(case, false)).collect::<Result<Vec<_>, _>>()?);
            #[cfg(feature = "peers")]
            if let [_, file] = arguments {
                chart::draw(&rows, file)?;
            }
            counts::print(cases)?;
        }
        _ => return Err("usage: planners [--counts | --chart FILE]".into()),
    }
    Ok(())
}
