//! This planner beside its peers, in one process and on the same queries.
//!
//! Arguments: one of `world`, `game`, `effort`, `padded`, `loaded` and `counts` keeps to that part, and `--charts FOLDER` also draws the charts.
//! `mechanisms` prints what each mechanism of the search earns, and runs only when it is named.

mod baseline;
#[cfg(feature = "peers")]
mod chart;
mod contender;
mod counts;
mod effort;
#[cfg(feature = "loaded")]
mod loaded;
mod mechanisms;
mod packed;
mod padding;
#[cfg(feature = "peers")]
mod peers;
mod pruning;
mod report;
mod timing;

use goap_cases::case::CANDIDATES;
use goap_cases::{CASES, Compiled};
use std::error::Error;
use std::path::Path;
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

fn suite(name: &str) -> Vec<&'static Compiled> {
    CASES.iter().filter(|case| case.suite == name).collect()
}

fn measure(name: &str, with_peers: bool) -> Result<Vec<timing::Row>, String> {
    suite(name).iter().map(|case| timing::measure(case, with_peers)).collect()
}

fn run(arguments: &[&str]) -> Result<(), Box<dyn Error>> {
    let counted = [suite("world"), suite("game")].concat();
    let (part, charts) = match *arguments {
        [counts::UNDER_VALGRIND] => {
            counts::run_counted(&counted);
            return Ok(());
        }
        ["mechanisms"] => return Ok(mechanisms::print()?),
        [] => (None, None),
        ["--charts", folder] => (None, Some(Path::new(folder))),
        [part @ ("world" | "game" | "effort" | "padded" | "loaded" | "counts")] => (Some(part), None),
        [part @ ("world" | "effort"), "--charts", folder] => (Some(part), Some(Path::new(folder))),
        _ => {
            return Err(
                "usage: planners [world | game | effort | padded | loaded | counts | mechanisms] [--charts FOLDER]"
                    .into(),
            );
        }
    };
    if charts.is_some() && !cfg!(feature = "peers") {
        return Err("the charts need the `peers` feature".into());
    }
    if part == Some("padded") && !cfg!(feature = "padded") {
        return Err("the padded books need the `padded` feature".into());
    }
    if part == Some("loaded") && !cfg!(feature = "loaded") {
        return Err("the loaded domains need the `loaded` feature".into());
    }
    let wants = |name| part.is_none_or(|part| part == name);
    if wants("world") {
        let rows = measure("world", false)?;
        report::comparison(&rows);
        for (compiled, row) in suite("world").into_iter().zip(&rows) {
            if let Some(ratio) = timing::with_candidates(compiled) {
                println!("{}: {ratio:.1} times as long with {CANDIDATES} candidates to gather from", row.case.name);
            }
        }
        #[cfg(feature = "peers")]
        {
            rows.iter().for_each(peers::dogoap_in_the_world);
            charts.map(|folder| chart::times(&rows, &folder.join("planners.svg"))).transpose()?;
        }
    }
    if wants("game") {
        report::comparison(&measure("game", true)?);
        report::growth(&measure("own", false)?);
    }
    if wants("effort") {
        let (games, competition): (Vec<_>, Vec<_>) =
            suite("large").into_iter().partition(|large| large.case().queries[0].best_known_cost.is_some());
        let groups = [
            ("world cases, against the cheapest", suite("world")),
            ("large games, against the best known", games),
            ("competition problems, against lama-first", competition),
        ];
        let groups = groups.iter().filter(|(_, cases)| !cases.is_empty());
        let curves = groups.map(|(name, cases)| effort::curve(name, cases)).collect::<Result<Vec<_>, _>>()?;
        effort::print(&curves);
        effort::first_plans(&suite("large"));
        #[cfg(feature = "peers")]
        charts.map(|folder| chart::costs(&curves, &folder.join("effort.svg"))).transpose()?;
    }
    if wants("padded") && cfg!(feature = "padded") {
        padding::print(&suite("books"))?;
    }
    #[cfg(feature = "loaded")]
    if wants("loaded") {
        loaded::print(&[suite("game"), suite("world"), suite("books")].concat())?;
    }
    if wants("counts") {
        counts::print(&counted)?;
    }
    Ok(())
}
