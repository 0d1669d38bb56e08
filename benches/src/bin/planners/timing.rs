//! Checks and times every contender on one case.

use crate::contender::{Contender, exact_planners};
use goap_benches::seconds;
use goap_cases::case::Case;
use goap_cases::problem::Problem;
use goap_cases::{Compiled, Setup};
use std::time::{Duration, Instant};

/// The contenders take turns, so that a busy spell on the machine falls on all of them.
pub const ROUNDS: usize = 5;
pub const TURN: Duration = Duration::from_millis(100);

/// A contender that needs longer than this for a case is timed only while its answers are checked.
const TOO_SLOW_TO_REPEAT: f64 = 2.0;

pub struct Row {
    pub case: Case,
    /// Ours with tables comes first.
    pub results: Vec<Measured>,
}

pub struct Measured {
    pub name: &'static str,
    pub right_answers: usize,
    /// Seconds per query, in the best pass over all of them.
    pub mean: f64,
    /// Seconds for each query, at its best.
    pub times: Vec<f64>,
    pub expansions: Option<f64>,
    pub memory: Option<(usize, usize, usize)>,
}

impl Row {
    pub fn of(&self, name: &str) -> Option<&Measured> {
        self.results.iter().find(|result| result.name == name)
    }
}

impl Measured {
    pub fn slowest(&self) -> f64 {
        self.times.iter().copied().fold(0.0, f64::max)
    }
}

/// Fails if ours or the baseline gives a wrong answer. A peer's wrong answers are only counted.
pub fn measure(compiled: &Compiled, with_peers: bool) -> Result<Row, String> {
    let case = compiled.case();
    let problem = Problem::new(&case);
    let queries = case.queries.len();
    let mut contenders = exact_planners(compiled, &case, &problem);
    let must_be_right = contenders.len();
    if with_peers {
        #[cfg(feature = "peers")]
        contenders.extend(
            crate::peers::all(&case, &problem).into_iter().map(|(name, peer)| (name, peer as Box<dyn Contender>)),
        );
    }
    let mut results =
        contenders.iter_mut().map(|(name, each)| check(name, &mut **each, &case)).collect::<Result<Vec<_>, _>>()?;
    if let Some(wrong) = results[..must_be_right].iter().find(|result| result.right_answers < queries) {
        return Err(format!("{}: {} got {} of {queries} right", case.name, wrong.name, wrong.right_answers));
    }
    for _ in 0..ROUNDS {
        for ((_, contender), result) in contenders.iter_mut().zip(&mut results) {
            if result.mean * queries as f64 <= TOO_SLOW_TO_REPEAT {
                let pass = seconds(TURN, || (0..queries).for_each(|query| contender.run(query)));
                result.mean = result.mean.min(pass / queries as f64);
                (0..)
                    .zip(&mut result.times)
                    .for_each(|(query, time)| *time = time.min(timed(|| contender.run(query)).1));
            }
        }
    }
    drop(contenders);
    Ok(Row { case, results })
}

/// How many times as long a case's queries take with candidates as without.
pub fn with_candidates(compiled: &Compiled) -> Option<f64> {
    let case = compiled.case();
    let mut solvers = [compiled.guided, compiled.scattered?].map(|make| (make(&case, Setup::WORLD), f64::MAX));
    for _ in 0..ROUNDS {
        for (solver, best) in &mut solvers {
            *best = best.min(seconds(TURN, || (0..case.queries.len()).for_each(|query| solver.run(query))));
        }
    }
    Some(solvers[1].1 / solvers[0].1)
}

fn check(name: &'static str, contender: &mut dyn Contender, case: &Case) -> Result<Measured, String> {
    let (mut right_answers, mut expansions, mut times) = (0, Some(0.0), Vec::new());
    let queries = case.queries.len() as f64;
    for (number, query) in case.queries.iter().enumerate() {
        let (outcome, time) = timed(|| contender.solve(number));
        right_answers += usize::from(outcome.cost? == query.optimal_cost);
        expansions = expansions.zip(outcome.expansions).map(|(mean, these)| mean + f64::from(these) / queries);
        times.push(time);
    }
    Ok(Measured {
        name,
        right_answers,
        mean: times.iter().sum::<f64>() / queries,
        times,
        expansions,
        memory: contender.memory(),
    })
}

fn timed<T>(job: impl FnOnce() -> T) -> (T, f64) {
    let started = Instant::now();
    (job(), started.elapsed().as_secs_f64())
}
