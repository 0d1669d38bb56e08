//! Making things just in time, where there is no travel.
//!
//! Without travel, the order of a plan's steps does not change its cost. A step whose products are
//! all at their peak, the most that any one step or the goal requires, can then wait. Take the first
//! step of a plan that cannot wait: what it requires is there at the start, since the steps before it
//! only add to what is at its peak. Move it to the front, and run those steps after it, raw materials
//! first. Each finds what it needs, since the counts only add up in another order.

use super::live::Live;
use crate::memory::{Set, for_each};
use crate::task::{Operator, Task};
use goap_shared::structure::NONE;

impl Live<'_> {
    /// `falling` and `irregular` are for its own use.
    pub(super) fn find_those_that_can_wait(&mut self, task: &Task<'_>, [falling, irregular]: [&mut Set<'_>; 2]) {
        if self.operators.iter().any(|operator| !task.operators[operator].sites.is_empty()) {
            return;
        }
        for set in [&mut *falling, &mut *irregular] {
            set.reset(task.resources.count());
        }
        for operator in self.operators.iter().map(|operator| &task.operators[operator]) {
            for (row, input) in operator.inputs().numbers().zip(task.inputs.span(operator.inputs())) {
                if input.most_taken > 0 {
                    falling.insert(input.resource);
                }
                if row >= operator.limits.start || input.needs != input.least_taken || input.needs != input.most_taken {
                    irregular.insert(input.resource);
                }
            }
            let outputs = task.outputs.span(operator.outputs).iter();
            outputs
                .filter(|output| output.least != output.most || output.ceiling != NONE)
                .for_each(|output| _ = irregular.insert(output.resource));
        }
        // A plain count, or something that never falls.
        let is_regular = |resource: u32| {
            let declared = &task.resources[resource];
            !(declared.is_volatile || declared.is_sum || falling.contains(resource) && irregular.contains(resource))
        };
        for_each!(operator in self.operators => {
            self.usages[operator].can_wait = self.commutes(task, &task.operators[operator], &is_regular);
        });
    }

    /// Whether all that `operator` touches is regular, and it makes nothing that it is made from.
    fn commutes(&self, task: &Task<'_>, operator: &Operator, is_regular: &impl Fn(u32) -> bool) -> bool {
        let outputs = task.outputs.span(operator.outputs).iter().map(|output| output.resource);
        let mut products = outputs.filter(|&resource| self.wanted.contains(resource));
        let rawest = products.clone().max().unwrap_or(0);
        let mut needs = task.inputs.span(operator.needs).iter();
        operator.reads.is_empty()
            && operator.tests.is_empty()
            && !operator.may_break_never
            && !operator.is_owed
            && products.all(is_regular)
            && task.inputs.span(operator.limits).iter().all(|limit| !self.wanted.contains(limit.resource))
            && needs.all(|need| is_regular(need.resource) && (need.most_taken == 0 || need.resource > rawest))
    }
}
