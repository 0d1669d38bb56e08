//! What the recipes that an order has no use for add to its time.

use goap_benches::seconds;
use goap_cases::{Compiled, Setup, Solver};
use std::time::Duration;

/// The two books take turns, so that a busy spell on the machine falls on both.
const ROUNDS: usize = 3;
const TURN: Duration = Duration::from_millis(200);

/// Fails if the padding loses a plan, since the times would then say nothing.
pub fn print(books: &[&Compiled]) -> Result<(), String> {
    println!("\n{:<14} {:>14} {:>14} {:>8} {:>12}", "book", "ms an order", "padded x 10", "times", "cost, times");
    for compiled in books {
        let Some(padded) = compiled.padded else { continue };
        let case = compiled.case();
        let orders = case.queries.len();
        let mut solvers = [compiled.guided, padded].map(|make| make(&case, Setup::BOOKS));
        let [plain_cost, padded_cost] = solvers.each_mut().map(|solver| total_cost(&mut **solver, orders));
        let costs = plain_cost.zip(padded_cost).ok_or(format!("{}: an order got no plan", case.name))?;
        let mut times = [f64::MAX; 2];
        for _ in 0..ROUNDS {
            for (solver, best) in solvers.iter_mut().zip(&mut times) {
                *best = best.min(seconds(TURN, || (0..orders).for_each(|order| solver.run(order))));
            }
        }
        let [plain, padded] = times.map(|time| time * 1e3 / orders as f64);
        println!("{:<14} {plain:>14.3} {padded:>14.3} {:>8.2} {:>12.3}", case.name, padded / plain, costs.1 / costs.0);
    }
    Ok(())
}

fn total_cost(solver: &mut dyn Solver, orders: usize) -> Option<f64> {
    (0..orders).map(|order| solver.answer(order).plan.ok().map(|(cost, _)| f64::from(cost))).sum()
}
