//! What effort buys: the time to a first plan, and the cost of the best one.

use goap_benches::seconds;
use goap_cases::problem::Problem;
use goap_cases::{Compiled, Setup, geometric_mean};
use std::time::Duration;

pub const EFFORTS: [u32; 9] = [0, 30, 60, 125, 250, 500, 1_000, 2_000, 4_000];

/// A group of cases, with its mean cost against the known ones at each of [`EFFORTS`].
pub struct Curve {
    pub name: &'static str,
    pub costs: Vec<f64>,
}

fn setup(effort: u32) -> Setup {
    Setup { effort: Some(effort), ..Setup::WORLD }
}

pub fn curve(name: &'static str, cases: &[&Compiled]) -> Result<Curve, String> {
    let mut ratios = vec![Vec::new(); EFFORTS.len()];
    for compiled in cases {
        let case = compiled.case();
        let problem = Problem::new(&case);
        for (&effort, ratios) in EFFORTS.iter().zip(&mut ratios) {
            let mut solver = (compiled.guided)(&case, setup(effort));
            for query in 0..case.queries.len() {
                ratios.push(solver.answer(query).cost_ratio(&case, &problem, query)?);
            }
        }
    }
    Ok(Curve { name, costs: ratios.iter().map(|ratios| geometric_mean(ratios)).collect() })
}

pub fn print(curves: &[Curve]) {
    println!("\n{:<44}{}", "cost at an effort of", EFFORTS.map(|effort| format!("{effort:>7}")).concat());
    for Curve { name, costs } in curves {
        println!("{name:<44}{}", costs.iter().map(|cost| format!("{cost:>7.3}")).collect::<String>());
    }
}

/// Beside the peer's search time as the case records it, on the queries that the peer solved.
pub fn first_plans(cases: &[&Compiled]) {
    println!("\n{:<18} {:>14} {:>18}", "first plan", "ours, ms", "peer's, as recorded");
    for compiled in cases {
        let case = compiled.case();
        let mut solver = (compiled.guided)(&case, setup(0));
        let solved =
            case.queries.iter().enumerate().filter_map(|(query, asked)| Some((query, asked.reference.as_ref()?)));
        let times: Vec<_> = solved
            .map(|(query, peer)| [seconds(Duration::from_millis(200), || solver.run(query)), peer.search_s])
            .collect();
        let mean = |side: usize| times.iter().map(|pair| pair[side]).sum::<f64>() * 1e3 / times.len() as f64;
        println!("{:<18} {:>14.3} {:>18.1}", case.name, mean(0), mean(1));
    }
}
