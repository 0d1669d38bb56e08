//! Each case loaded at run time, beside its compiled form and dogoap, which also learns its domain at run time.

use crate::timing::{ROUNDS, TURN};
use goap_benches::seconds;
use goap_cases::case::Case;
use goap_cases::{Compiled, Setup};
use std::time::Instant;

pub fn print(cases: &[&Compiled]) -> Result<(), String> {
    println!(
        "\n{:<20} {:>9} {:>12} {:>12} {:>15} {:>12}",
        "loaded at run time", "load ms", "compiled µs", "loaded µs", "times compiled", "dogoap µs"
    );
    cases.iter().try_for_each(|compiled| print_row(compiled))
}

fn print_row(compiled: &Compiled) -> Result<(), String> {
    let case = compiled.case();
    let setup = match compiled.suite {
        "game" => Setup { nodes: 1 << 14, ..Setup::PLAIN },
        "books" => Setup::BOOKS,
        _ => Setup::WORLD,
    };
    let started = Instant::now();
    let (domain, load) = (compiled.load(), started.elapsed().as_secs_f64());
    let mut forms = [(compiled.guided)(&case, setup), compiled.loaded(&domain, &case, setup)];
    let queries = 0..case.queries.len();
    if let Some(query) = queries.clone().find(|&query| forms[0].answer(query) != forms[1].answer(query)) {
        return Err(format!("{}, query {query}: the loaded form has another answer", case.name));
    }
    let mut best = [f64::MAX; 2];
    for _ in 0..ROUNDS {
        for (solver, best) in forms.iter_mut().zip(&mut best) {
            *best = best.min(seconds(TURN, || queries.clone().for_each(|query| solver.run(query))));
        }
    }
    let microseconds = |pass: f64| pass / queries.len() as f64 * 1e6;
    let [ahead, behind] = best.map(microseconds);
    let peer = dogoap(compiled, &case).map_or("-".to_owned(), |pass| format!("{:.0}", microseconds(pass)));
    let name = format!("{}/{}", compiled.suite, case.name);
    println!("{name:<20} {:>9.1} {ahead:>12.3} {behind:>12.3} {:>15.2} {peer:>12}", load * 1e3, behind / ahead);
    Ok(())
}

/// The seconds of one pass. It has no hooks, and the books are beyond it.
#[cfg(feature = "peers")]
fn dogoap(compiled: &Compiled, case: &Case) -> Option<f64> {
    let problem = (compiled.suite == "game").then(|| goap_cases::problem::Problem::new(case))?;
    let (_, mut peer) = crate::peers::all(case, &problem).into_iter().find(|(name, _)| *name == "dogoap")?;
    let started = Instant::now();
    (0..case.queries.len()).for_each(|query| peer.run(query));
    Some(started.elapsed().as_secs_f64())
}

#[cfg(not(feature = "peers"))]
fn dogoap(_: &Compiled, _: &Case) -> Option<f64> {
    None
}
