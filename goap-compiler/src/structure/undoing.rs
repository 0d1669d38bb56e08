//! Finds the actions that undo others: melting a tool down, or taking back what was put on a pile.
//!
//! Making a thing only to unmake it leaves no more of anything, so no cheapest plan needs to. That
//! is what lets the planner cut the cycle that such a pair forms.

use super::recipe::Recipe;
use super::resources::{ResourceId, Resources};
use crate::work::Work;

/// The most pairs of actions to compare. Pairs past it stay unknown, which only prunes less.
const MOST_PAIRS: u64 = 200_000;

/// Fills in each recipe's `undone_by`.
pub fn find(resources: &Resources, actions: &mut [Recipe]) {
    let mut consumers = vec![Vec::new(); resources.all.len()];
    for (action, recipe) in actions.iter().enumerate().filter(|(_, recipe)| recipe.is_exact) {
        for (&resource, _) in recipe.takes.iter().filter(|(_, take)| take.least > 0 && take.needs == take.least) {
            consumers[resource].push(action);
        }
    }
    let mut work = Work::new(MOST_PAIRS);
    for maker in 0..actions.len() {
        for (product, batch) in fixed_products(resources, &actions[maker]) {
            if work.spend(consumers[product].len()).is_err() {
                return;
            }
            let undoes = |&other: &usize| {
                let taken = actions[other].takes[&product].least;
                batch % taken == 0 && gives_back_no_more(resources, &actions[other], batch / taken, &actions[maker])
            };
            let undoers: Vec<_> = consumers[product].iter().copied().filter(undoes).collect();
            if !undoers.is_empty() {
                (actions[maker].undone_product, actions[maker].undone_by) = (Some(product), undoers);
                break;
            }
        }
    }
}

/// What an action makes the same number of every time, and how many.
fn fixed_products(resources: &Resources, recipe: &Recipe) -> Vec<(ResourceId, u32)> {
    let products =
        recipe.gives.iter().filter(|&(&resource, give)| !resources.is_room(resource) && give.least == give.most);
    products.map(|(&product, give)| (product, give.most)).collect()
}

fn gives_back_no_more(resources: &Resources, undoer: &Recipe, runs: u32, maker: &Recipe) -> bool {
    let mut returns = undoer.gives.iter().filter(|&(&resource, _)| !resources.is_room(resource)).peekable();
    returns.peek().is_some()
        && returns.all(|(resource, give)| {
            maker.takes.get(resource).is_some_and(|take| give.most.saturating_mul(runs) <= take.least)
        })
}
