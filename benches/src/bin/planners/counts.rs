//! Instruction counts: per query on every case, and per step where tables are exact.

use crate::contender::{GUIDED, exact_planners};
use goap_benches::instructions::{count, counted};
use goap_cases::problem::Problem;
use goap_cases::{Compiled, Setup};
use goap_core::Planner;
use std::hint::black_box;

#[path = "../../../../examples/camp/src/lib.rs"]
mod camp_domain;
use camp_domain::camp;

/// The argument with which the program runs itself under valgrind.
pub const UNDER_VALGRIND: &str = "--under-valgrind";

/// A line of the report: a job's instructions, divided by the queries or steps in it.
struct Line {
    label: String,
    units: usize,
}

pub fn run_counted(cases: &[&Compiled]) {
    jobs(cases, &mut |_, job| [true, false].into_iter().for_each(|plans| counted(&mut || job(plans))));
}

pub fn print(cases: &[&Compiled]) -> std::io::Result<()> {
    let mut lines = Vec::new();
    jobs(cases, &mut |line, _| lines.push(line));
    println!("\ninstructions");
    for (line, [with, without]) in lines.iter().zip(count(&[UNDER_VALGRIND])?.as_chunks().0) {
        println!("{:<60} {:>10}", line.label, (with - without).div_ceil(line.units as u64));
    }
    Ok(())
}

/// A job runs once with planning and once without, and the difference is what counts.
type Visit<'a> = &'a mut dyn FnMut(Line, &mut dyn FnMut(bool));

fn jobs(cases: &[&Compiled], visit: Visit<'_>) {
    for compiled in cases {
        let case = compiled.case();
        let (problem, queries) = (Problem::new(&case), case.queries.len());
        for (name, mut contender) in exact_planners(compiled, &case, &problem) {
            // Under valgrind the others would take an hour on the world cases.
            if compiled.suite == "world" && name != GUIDED {
                continue;
            }
            let line = Line { label: format!("{:<17} {name}, per query", case.name), units: queries };
            visit(line, &mut |plans| (0..queries).filter(|_| plans).for_each(|query| contender.run(query)));
        }
        let mut solver = (compiled.guided)(&case, Setup::PLAIN);
        let steps: Vec<_> = (0..queries).map(|query| solver.answer(query).plan.ok().map(|plan| plan.1.len())).collect();
        if compiled.suite != "world" && solver.peak_nodes().0 == 0 {
            walks(&case.name, &steps, visit, |query, plans| if plans { solver.run(query) } else { solver.idle(query) });
        }
    }
    camp_walks(visit);
}

/// A domain whose exact table has intervals in its index, and a cost that depends on the state.
fn camp_walks(visit: Visit<'_>) {
    let start = |seed: i32| {
        camp::State::new()
            .with_gold(seed % 21)
            .with_wood(seed % 5)
            .with_hunger(seed * 7 % 101)
            .with_wolf_near(seed % 8 == 0)
    };
    let starts: Vec<_> = (0..64).map(start).collect();
    let mut planner = Planner::<camp::Domain, 0>::new();
    let steps: Vec<_> = starts
        .iter()
        .map(|&start| planner.plan(start, camp::Goal::StockUp).ok().map(|plan| plan.actions().len()))
        .collect();
    walks("camp", &steps, visit, |query, plans| {
        let (start, goal) = (starts[query], black_box(camp::Goal::StockUp));
        if plans {
            black_box(&planner.plan(start, goal));
        } else {
            black_box(start);
        }
    });
}

/// `steps` has the length of each query's plan, if it has one. `run` plans only if it is told to.
fn walks(case: &str, steps: &[Option<usize>], visit: Visit<'_>, mut run: impl FnMut(usize, bool)) {
    let (solvable, unsolvable): (Vec<_>, Vec<_>) = (0..steps.len()).partition(|&query| steps[query].is_some());
    for (what, units, queries) in
        [("per step", steps.iter().flatten().sum(), &solvable), ("per \"no plan\"", unsolvable.len(), &unsolvable)]
    {
        if units > 0 {
            let line = Line { label: format!("{case:<17} exact table, {what}"), units };
            let mut pass = |plans: bool| queries.iter().for_each(|&query| run(query, black_box(plans)));
            visit(line, &mut pass);
        }
    }
}
