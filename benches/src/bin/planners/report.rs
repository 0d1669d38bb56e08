//! Prints the timings and their ratios.

use crate::contender::{BASELINE, BLIND, GUIDED, HOOKED, MADE_UP};
use crate::timing::{Measured, Row};
use goap_cases::geometric_mean;

pub fn comparison(rows: &[Row]) {
    println!(
        "{:<17} {:<17} {:>6} {:>12} {:>12} {:>11} {:>11} {:>11} {:>10}",
        "case", "planner", "right", "mean µs", "slowest µs", "times ours", "expansions", "table bytes", "peak nodes"
    );
    for row in rows {
        for result in &row.results {
            let shown = |figure: Option<String>| figure.unwrap_or_else(|| "-".to_owned());
            println!(
                "{:<17} {:<17} {:>6} {:>12.3} {:>12.2} {:>11.1} {:>11} {:>11} {:>10}",
                row.case.name,
                result.name,
                format!("{}/{}", result.right_answers, row.case.queries.len()),
                result.mean * 1e6,
                result.slowest() * 1e6,
                result.mean / row.results[0].mean,
                shown(result.expansions.map(|mean| format!("{mean:.1}"))),
                shown(result.memory.map(|memory| memory.0.to_string())),
                shown(result.memory.map(|memory| memory.1.to_string())),
            );
        }
    }
    println!("\n{:<36} {:>15} {:>10} {:>28}", "times faster", "geometric mean", "least", "mean on solvable queries");
    let pairs = [BASELINE, "planning", "dogoap", MADE_UP, HOOKED].map(|theirs| (GUIDED, theirs));
    for (ours, theirs) in pairs.into_iter().chain([(BLIND, BASELINE)]) {
        let ratios = |time: &dyn Fn(&Row, &Measured) -> f64| -> Vec<_> {
            rows.iter().filter_map(|row| Some(time(row, row.of(theirs)?) / time(row, row.of(ours)?))).collect()
        };
        let (all, solvable) = (ratios(&|_, result| result.mean), ratios(&solvable_time));
        if let Some(least) = all.iter().copied().reduce(f64::min) {
            let (label, mean) = (format!("{ours} against {theirs}"), geometric_mean(&all));
            println!("{label:<36} {mean:>15.1} {least:>10.1} {:>28.1}", geometric_mean(&solvable));
        }
    }
}

/// Each query is timed alone for this, which adds the clock's own time to the quickest.
fn solvable_time(row: &Row, result: &Measured) -> f64 {
    result
        .times
        .iter()
        .zip(&row.case.queries)
        .filter(|(_, query)| query.optimal_cost.is_some())
        .map(|(time, _)| time)
        .sum()
}

/// The size of a search is its expansions without tables.
pub fn growth(rows: &[Row]) {
    if !rows.is_empty() {
        println!(
            "\n{:<17} {:>8} {:>6} {:>12} {:>11} {:>9} {:>11} {:>10} {:>10}",
            "growth",
            "actions",
            "facts",
            "search size",
            "expansions",
            "mean µs",
            "table bytes",
            "node bytes",
            "peak KiB"
        );
    }
    for row in rows {
        let ours = &row.results[0];
        let (table_bytes, nodes, node_bytes) = ours.memory.unwrap_or_default();
        println!(
            "{:<17} {:>8} {:>6} {:>12.0} {:>11.0} {:>9.1} {table_bytes:>11} {node_bytes:>10} {:>10}",
            row.case.name,
            row.case.actions.len(),
            row.case.facts.len(),
            row.of(BLIND).and_then(|blind| blind.expansions).unwrap_or_default(),
            ours.expansions.unwrap_or_default(),
            ours.mean * 1e6,
            (nodes * node_bytes).div_ceil(1024),
        );
    }
}
