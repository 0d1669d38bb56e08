//! Prints the timings and their ratios.

use crate::contender::{BASELINE, BLIND, GUIDED};
use crate::timing::Row;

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
    println!("\n{:<36} {:>15} {:>10}", "times faster", "geometric mean", "least");
    for (ours, theirs) in [(GUIDED, BASELINE), (GUIDED, "planning"), (GUIDED, "dogoap"), (BLIND, BASELINE)] {
        let ratios: Vec<_> = rows.iter().filter_map(|row| Some(row.of(theirs)?.mean / row.of(ours)?.mean)).collect();
        if let Some(least) = ratios.iter().copied().reduce(f64::min) {
            let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
            println!("{:<36} {mean:>15.1} {least:>10.1}", format!("{ours} against {theirs}"));
        }
    }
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
