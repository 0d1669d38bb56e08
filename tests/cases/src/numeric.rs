//! What is checked and printed for the numeric competition problems.

use crate::bounds::BEHIND_ENHSP;
use crate::suites::Tally;
use goap_cases::{NUMERIC, Numeric, Setup};
use goap_core::PlanError;

/// So many problems may go without a plan.
const UNSOLVED: usize = 2;

pub fn check(tally: &mut Tally) {
    println!("\n{:<24} {:>12} {:>8} {:>11}", "numeric problem", "steps", "ENHSP", "expansions");
    let unsolved = NUMERIC.iter().filter(|problem| !solve(tally, problem)).count();
    println!("{} of {} have a plan", NUMERIC.len() - unsolved, NUMERIC.len());
    tally.at_most("the numeric problems without a plan", unsolved as f64, UNSOLVED as f64);
}

/// Whether it got a plan.
fn solve(tally: &mut Tally, &Numeric { name, peers_steps, solver, replay }: &Numeric) -> bool {
    let answer = solver(Setup::NUMERIC).answer(0);
    let ours = answer.plan.as_ref().map_or_else(|error| format!("{error:?}"), |(_, plan)| plan.len().to_string());
    let theirs = peers_steps.map_or("-".to_owned(), |steps| steps.to_string());
    println!("{name:<24} {ours:>12} {theirs:>8} {:>11}", answer.expansions);
    tally.note(match &answer.plan {
        Ok((cost, plan)) if replay(plan) != Some(*cost) => Err(format!("{name}: the plan does not replay at its cost")),
        Err(PlanError::NoPlan) if peers_steps.is_some() => Err(format!("{name}: `NoPlan`, though ENHSP found one")),
        _ => Ok(()),
    });
    if let (Ok((_, plan)), Some(theirs)) = (&answer.plan, peers_steps) {
        let behind = BEHIND_ENHSP.iter().find(|&&(problem, _)| problem == name).map_or(0, |&(_, steps)| steps);
        tally.at_most(&format!("{name}'s steps"), plan.len() as f64, (theirs + behind).into());
    }
    answer.plan.is_ok()
}
