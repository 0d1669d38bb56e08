//! Finds what a sketch lacks to get going. Its counts add up, but a recipe may be fed by its own by-product, or need a
//! tool that is made from its product.

use super::market::Market;
use crate::memory::{Table, room};
use crate::outlook::{Scope, Source};
use crate::task::{Context, Input, Task, Want, fitted};

/// A cycle that is still turning after so many rounds will go on to the end.
const MOST_ROUNDS: u32 = 8;

room! {
    pub struct Priming in PrimingRoom {
        tables {
            levels: [u32; Resources],
            /// Per operator of the sketch: the runs that could not be made.
            stalled: [u32; Rules],
        }
    }
}

impl Priming<'_> {
    /// Runs the sketch on levels alone. If that stalls, it returns the least that would get one more operator going.
    pub fn find_lack(
        &mut self,
        Scope { task, live }: Scope<'_>,
        market: &Market<'_>,
        taken: &[u32],
        runs: &Table<'_, u32>,
        cx: &mut Context<'_>,
    ) -> Option<Want> {
        let needs = |operator: u32| task.inputs.span(task.operators[operator].needs);
        for &operator in taken {
            self.stalled[operator] = runs[operator];
            needs(operator).iter().for_each(|need| self.levels[need.resource] = market.goods[need.resource].level);
        }
        for _ in 0..MOST_ROUNDS {
            cx.spend((taken.len() as u32).wrapping_mul(4));
            let has_moved = taken.iter().rev().fold(false, |has_moved, &operator| self.run(task, operator) | has_moved);
            let stalled = taken.iter().filter(|&&operator| self.stalled[operator] > 0);
            stalled.clone().next()?;
            if !has_moved {
                let priced = stalled.flat_map(|&operator| needs(operator)).filter_map(|need| {
                    let lacking =
                        need.usual_need().checked_sub(self.levels[need.resource]).filter(|&lacking| lacking > 0)?;
                    // What only the cycle itself makes, such as the store that its product goes to, is no way into it.
                    let is_shut = live.sources_of(need.resource).iter().all(|source| self.is_stalled(source, runs));
                    let price = market.goods[need.resource].price.saturating_mul(lacking.into());
                    Some((is_shut, price, need.resource, lacking))
                });
                return priced.min().map(|(.., resource, level)| Want { resource, level });
            }
        }
        None
    }

    /// Whether the sketch has runs of `source` that could not be made.
    pub fn is_stalled(&self, source: &Source, runs: &Table<'_, u32>) -> bool {
        runs[source.operator] > 0 && self.stalled[source.operator] > 0
    }

    /// As often as it can. Returns whether that was at all.
    fn run(&mut self, task: &Task<'_>, number: u32) -> bool {
        let operator = &task.operators[number];
        let each = |need: &Input| if task.resources[need.resource].is_count { need.usually_taken } else { 0 };
        let possible = |need: &Input| match self.levels[need.resource].checked_sub(need.usual_need()) {
            Some(more) => more.checked_div(each(need)).unwrap_or(u32::MAX).saturating_add(1),
            None => 0,
        };
        let runs = task.inputs.span(operator.needs).iter().map(possible).fold(self.stalled[number], u32::min);
        if runs == 0 {
            return false;
        }
        self.stalled[number] = self.stalled[number].wrapping_sub(runs);
        for need in task.inputs.span(operator.needs) {
            self.levels[need.resource] = self.levels[need.resource].saturating_sub(each(need).saturating_mul(runs));
        }
        for output in task.outputs.span(operator.outputs) {
            let level = &mut self.levels[output.resource];
            *level = fitted(u64::from(*level).saturating_add(u64::from(output.usual) * u64::from(runs)));
        }
        true
    }
}
