//! What is checked and printed for the recipe books.

use crate::suites::{Tally, answers, suite};
use goap_cases::problem::Problem;
use goap_cases::{Setup, geometric_mean};
use goap_corpus::needless_steps;

/// For one order.
const MOST_EXPANSIONS: u32 = 2_200;

/// Against the best known costs: on the geometric mean of a book's orders, and for any one.
const MEAN_COST: f64 = 1.03;
const WORST_COST: f64 = 1.25;

pub fn check(tally: &mut Tally) {
    println!("\n{:<14} {:>8} {:>10} {:>11} {:>16}", "book", "planned", "mean cost", "worst cost", "most expansions");
    for (compiled, case) in suite("books") {
        let (problem, answers) = (Problem::new(&case), answers(&case, compiled.guided, Setup::BOOKS));
        let mut ratios = Vec::new();
        for (query, answer) in answers.iter().enumerate() {
            let order = format!("{}, query {query}", case.name);
            tally.at_most(&format!("{order}, expansions"), answer.expansions.into(), MOST_EXPANSIONS.into());
            match answer.cost_ratio(&case, &problem, query) {
                Ok(ratio) => {
                    tally.at_most(&format!("{order}, cost"), ratio, WORST_COST);
                    ratios.push(ratio);
                }
                Err(fault) => tally.note(Err(fault)),
            }
            if let Ok((_, plan)) = &answer.plan {
                let undoes = |one: usize, other: usize| problem.actions[one].undoes(&problem.actions[other]);
                let needless = needless_steps(plan, |plan| problem.replay(query, plan), undoes);
                tally.note(needless.map_or(Ok(()), |steps| Err(format!("{order}: it can do without steps {steps:?}"))));
            }
        }
        let (mean, worst) = (geometric_mean(&ratios), ratios.iter().copied().fold(0.0, f64::max));
        let most = answers.iter().map(|answer| answer.expansions).max().unwrap_or(0);
        let planned = format!("{}/{}", ratios.len(), answers.len());
        println!("{:<14} {planned:>8} {mean:>10.3} {worst:>11.3} {most:>16}", case.name);
        tally.at_most(&format!("{}'s costs", case.name), mean, MEAN_COST);
    }
}
