//! Making things just in time, where there is no travel.
//!
//! Without travel, the order of a plan's steps does not change its cost. A step whose products are
//! all at their peak, the most that any one step or the goal requires, can then wait. Take the first
//! step of a plan that cannot wait: what it requires is there at the start, since the steps before it
//! only add to what is at its peak. Move it to the front, and run those steps after it, raw materials
//! first. Each finds what it needs, since the counts only add up in another order.

use super::set::for_each;
use super::{Journeys, Outlook};
use crate::__private::structure::NONE;

impl Outlook<'_> {
    pub(super) fn find_those_that_can_wait(&mut self, owed: Option<u32>) {
        if self.parts.summary.journeys != Journeys::Free && self.has_live_targets() {
            return;
        }
        let pass = self.note_irregular_counts();
        for_each!(action in self.parts.live => {
            let can_wait = owed != Some(action) && self.commutes(action, pass);
            if let Some(usage) = self.parts.usages.get_mut(action as usize) {
                usage.can_wait = can_wait;
            }
        });
    }

    fn has_live_targets(&self) -> bool {
        let mut has_targets = false;
        for_each!(action in self.parts.live => { has_targets |= self.structure.operators.row(action).target != 0 });
        has_targets
    }

    /// Notes what each resource has drawn from it, and in `is_tool` that it is more than a plain count.
    fn note_irregular_counts(&mut self) -> u32 {
        let (structure, pass) = (self.structure, self.next_pass());
        for_each!(action in self.parts.live => {
            let operator = structure.operators.row(action);
            let needs = structure.inputs.rows(operator.needs).map(|need| (need, false));
            for (input, is_limit) in needs.chain(structure.inputs.rows(operator.limits).map(|limit| (limit, true))) {
                let Some(stock) = self.parts.stocks.get_mut(input.resource as usize) else { continue };
                let tally = stock.tally(pass);
                tally.drawn |= u64::from(input.most_taken);
                tally.is_tool |= is_limit || input.needs != input.least_taken || input.needs != input.most_taken;
            }
            for output in structure.outputs.rows(operator.outputs) {
                if let Some(stock) = self.parts.stocks.get_mut(output.resource as usize) {
                    stock.tally(pass).is_tool |= output.least != output.most || output.ceiling != NONE;
                }
            }
        });
        pass
    }

    /// Whether all that `action` touches is a plain count or never falls, and it makes nothing that it is made from.
    fn commutes(&self, action: u32, pass: u32) -> bool {
        let (structure, operator) = (self.structure, self.structure.operators.row(action));
        let is_regular = |resource| {
            let tally = self.stock(resource).tally;
            tally.pass != pass || tally.drawn == 0 || !tally.is_tool
        };
        let outputs = structure.outputs.rows(operator.outputs).map(|output| output.resource);
        let mut products = outputs.filter(|&resource| self.parts.wanted.contains(resource));
        let rawest = products.clone().max().unwrap_or(0);
        operator.reads.is_empty()
            && operator.guards.is_empty()
            && products.all(is_regular)
            && structure.inputs.rows(operator.limits).all(|limit| !self.parts.wanted.contains(limit.resource))
            && structure
                .inputs
                .rows(operator.needs)
                .all(|need| is_regular(need.resource) && (need.most_taken == 0 || need.resource > rawest))
    }
}
