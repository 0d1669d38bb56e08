//! What each mechanism of the search earns: the same queries with it switched off, as a Markdown table.

use crate::suite;
use cpu_time::ThreadTime;
use goap_cases::problem::Problem;
use goap_cases::{Compiled, NUMERIC, Numeric, Setup, Solver, geometric_mean};
use goap_core::__private::Mechanism;

/// Without some mechanisms a query would run for minutes.
const LIMIT: u32 = 20_000;

/// A case is timed again, for its least time, until it has taken this long or been run so often.
const PATIENCE_SECONDS: f64 = 0.1;
const MOST_PASSES: usize = 5;

/// A column of the table.
struct Group {
    name: &'static str,
    setup: Setup,
    cases: Vec<Subject>,
}

enum Subject {
    Case(&'static Compiled),
    Numeric(&'static Numeric),
}

/// Of one case.
struct Run {
    /// For each query.
    costs: Vec<Option<u32>>,
    expansions: f64,
    seconds: f64,
}

impl Subject {
    fn run(&self, setup: Setup) -> Result<Run, String> {
        match *self {
            Self::Case(compiled) => {
                let case = compiled.case();
                let (problem, mut solver) = (Problem::new(&case), (compiled.guided)(&case, setup));
                run(&case.name, &mut *solver, case.queries.len(), |query, plan| problem.replay(query, plan))
            }
            Self::Numeric(numeric) => {
                run(numeric.name, &mut *(numeric.solver)(setup), 1, |_, plan| (numeric.replay)(plan))
            }
        }
    }
}

fn run(
    name: &str,
    solver: &mut dyn Solver,
    queries: usize,
    replay: impl Fn(usize, &[usize]) -> Option<u32>,
) -> Result<Run, String> {
    let (mut answers, mut times) = (Vec::new(), Vec::new());
    while times.len() < MOST_PASSES && times.iter().sum::<f64>() < PATIENCE_SECONDS {
        let started = ThreadTime::now();
        answers = (0..queries).map(|query| solver.answer(query)).collect();
        times.push(started.elapsed().as_secs_f64());
    }
    for (query, answer) in answers.iter().enumerate() {
        if answer.plan.as_ref().is_ok_and(|(cost, plan)| replay(query, plan) != Some(*cost)) {
            return Err(format!("{name}, query {query}: the plan does not replay at its cost"));
        }
    }
    Ok(Run {
        costs: answers.iter().map(|answer| answer.plan.as_ref().ok().map(|plan| plan.0)).collect(),
        expansions: answers.iter().map(|answer| f64::from(answer.expansions)).sum(),
        seconds: times.into_iter().fold(f64::MAX, f64::min),
    })
}

impl Group {
    fn setup(&self, without: Option<Mechanism>) -> Setup {
        Setup { without, limit: LIMIT, ..self.setup }
    }

    fn totals(&self) -> Result<String, String> {
        Ok(totals(&self.cases.iter().map(|case| case.run(self.setup(None))).collect::<Result<Vec<_>, _>>()?))
    }

    /// Each case runs both ways in turn, so that a busy spell on the machine falls on both.
    fn compare(&self, mechanism: Mechanism) -> Result<String, String> {
        let both = |case: &Subject| Ok((case.run(self.setup(Some(mechanism)))?, case.run(self.setup(None))?));
        let (without, with): (Vec<_>, Vec<_>) = self.cases.iter().map(both).collect::<Result<_, String>>()?;
        Ok(comparison(&without, &with))
    }
}

/// Those that are built.
fn groups() -> Vec<Group> {
    let cases = |name| suite(name).into_iter().map(Subject::Case).collect();
    let groups = [
        Group { name: "Game", setup: Setup::WORLD, cases: cases("game") },
        Group { name: "World", setup: Setup::WORLD, cases: cases("world") },
        Group { name: "World, with an effort", setup: Setup::HASTY, cases: cases("world") },
        Group { name: "Large", setup: Setup::LARGE, cases: cases("large") },
        Group { name: "Numeric", setup: Setup::NUMERIC, cases: NUMERIC.iter().map(Subject::Numeric).collect() },
        Group { name: "Books", setup: Setup::BOOKS, cases: cases("books") },
    ];
    groups.into_iter().filter(|group| !group.cases.is_empty()).collect()
}

fn plans(runs: &[Run]) -> usize {
    runs.iter().flat_map(|run| &run.costs).flatten().count()
}

fn totals(runs: &[Run]) -> String {
    let queries: usize = runs.iter().map(|run| run.costs.len()).sum();
    let total = |figure: fn(&Run) -> f64| runs.iter().map(figure).sum::<f64>();
    let (expansions, milliseconds) = (total(|run| run.expansions), 1e3 * total(|run| run.seconds));
    format!("{} of {queries}, {expansions} expansions, {milliseconds:.0} ms", plans(runs))
}

fn comparison(without: &[Run], with: &[Run]) -> String {
    let pairs = || without.iter().zip(with);
    let both_costs = pairs().flat_map(|(without, with)| without.costs.iter().zip(&with.costs));
    let ratio = |(without, with): (u32, u32)| f64::from(without.max(1)) / f64::from(with.max(1));
    let costs: Vec<_> = both_costs.filter_map(|(without, with)| without.zip(*with)).map(ratio).collect();
    let mean = |figure: fn(&Run) -> f64| {
        geometric_mean(&pairs().map(|(without, with)| figure(without) / figure(with)).collect::<Vec<_>>())
    };
    let (expansions, time) = (mean(|run| run.expansions.max(1.0)), mean(|run| run.seconds));
    format!("{} / {:.3} / {expansions:.2} / {time:.2}", plans(without), geometric_mean(&costs))
}

pub fn print() -> Result<(), String> {
    let groups = groups();
    let row = |name: &str, cells: Vec<String>| println!("| {name} | {} |", cells.join(" | "));
    println!(
        "Each cell is plans found / cost / expansions / CPU time, the last three as multiples of those with nothing"
    );
    println!("off. They are geometric means: of the queries that both planned for the cost, and of the cases for the");
    println!("others. Each query has a limit of {LIMIT} expansions.\n");
    row("Without", groups.iter().map(|group| group.name.to_owned()).collect());
    println!("|---|{}", "---|".repeat(groups.len()));
    row("Nothing", groups.iter().map(Group::totals).collect::<Result<_, _>>()?);
    for &mechanism in Mechanism::ALL {
        row(&mechanism.to_string(), groups.iter().map(|group| group.compare(mechanism)).collect::<Result<_, _>>()?);
    }
    Ok(())
}
