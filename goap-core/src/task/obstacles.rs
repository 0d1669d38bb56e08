//! Conditions that the relaxed task leaves out, once they get in a search's way.

use super::journey::Hindrance;
use super::model::Test;
use super::trace::Specialiser;
use super::{Context, Input, Operator, Task};
use core::mem::replace;
use goap_shared::structure::{Span, Structure};

/// Each obstacle starts the search again, so after this many it enforces every condition.
const MOST_OBSTACLES: u8 = 4;

impl Specialiser<'_> {
    /// Enforces each condition that stops one of `operators` in `state`, where the relaxed task would let it run.
    /// If there is one, the task must be made again.
    pub fn enforce_obstacles_to(
        &mut self,
        task: &Task<'_>,
        operators: impl Iterator<Item = u32>,
        state: &[u64],
        scratch: &mut [u64],
        cx: &mut Context<'_>,
    ) -> bool {
        let mut is_found = false;
        for operator in operators.map(|operator| &task.operators[operator]) {
            is_found |= match task.travels(operator) {
                true => self.enforce_obstacle_on_the_way(task, operator, state, scratch, cx),
                false => self.enforce_obstacle(task, operator, state, scratch),
            };
        }
        *self.obstacles = self.obstacles.saturating_add(is_found.into());
        *self.enforces_all |= *self.obstacles >= MOST_OBSTACLES;
        is_found
    }

    fn enforce_obstacle_on_the_way(
        &mut self,
        task: &Task<'_>,
        operator: &Operator,
        state: &[u64],
        scratch: &mut [u64],
        cx: &mut Context<'_>,
    ) -> bool {
        let slots = (0..operator.slots()).filter(|_| task.may_be_ready(operator, state));
        slots.fold(false, |is_found, slot| {
            is_found
                | match task.go(operator.site(slot), state, cx) {
                    Ok(_) => self.enforce_obstacle(task, operator, cx.arrival, scratch),
                    Err(Hindrance::Veto) => !replace(&mut self.lessons.was_vetoed, true),
                    Err(Hindrance::Refusal) => !replace(&mut self.lessons.was_refused, true),
                }
        })
    }

    /// Whether it is news that a place cannot be reached directly from the start. A search might take long to get that far.
    pub(super) fn meets_veto(&mut self, task: &Task<'_>, cx: &mut Context<'_>) -> bool {
        let mut is_vetoed =
            |sites: Span| sites.numbers().all(|site| task.travel(0, site.wrapping_add(1), cx).is_none());
        !self.lessons.was_vetoed
            && task.places.all().iter().any(|place| is_vetoed(place.sites))
            && !replace(&mut self.lessons.was_vetoed, true)
    }

    fn enforce_obstacle(&mut self, task: &Task<'_>, operator: &Operator, state: &[u64], scratch: &mut [u64]) -> bool {
        let is_unmet = |input: &&Input| input.gauge.level(state) < input.needs;
        if task.inputs.span(operator.needs).iter().any(|need| is_unmet(&need)) {
            return false;
        }
        let mut unmet =
            task.inputs.span(operator.limits).iter().filter(is_unmet).map(|limit| &task.resources[limit.resource]);
        if let Some(first) = unmet.clone().next() {
            let is_new = !unmet.any(|resource| resource.is_enforced);
            if is_new {
                self.enforced.insert(first.source);
            }
            return is_new;
        }
        let is_in_the_way = operator.is_guarded && task.apply(operator, state, scratch).is_none();
        if is_in_the_way {
            self.enforce_tests(task.structure(), task.tests.span(operator.tests));
            if operator.may_break_never {
                self.enforce_never(task.structure(), task);
            }
        }
        is_in_the_way
    }

    pub(super) fn enforce_tests(&mut self, structure: &Structure, tests: &[Test]) {
        helpers(structure, tests).for_each(|resource| _ = self.unlimited.insert(resource));
    }

    pub(super) fn enforce_never(&mut self, structure: &Structure, task: &Task<'_>) {
        self.enforce_tests(structure, task.tests.span(self.never.tests));
        for level in self.conditions.levels.span(self.never.levels) {
            self.unlimited.insert(level.resource);
            self.enforced.insert(level.resource);
        }
    }

    pub(super) fn has_enforced(&self, structure: &Structure, tests: &[Test]) -> bool {
        helpers(structure, tests).all(|resource| self.unlimited.contains(resource))
    }

    pub(super) fn has_enforced_never(&self, structure: &Structure, task: &Task<'_>) -> bool {
        self.has_enforced(structure, task.tests.span(self.never.tests))
            && self
                .conditions
                .levels
                .span(self.never.levels)
                .iter()
                .all(|level| self.unlimited.contains(level.resource))
    }
}

/// The domain's resources of which more can make one of `tests` hold.
pub(super) fn helpers(structure: &Structure, tests: &[Test]) -> impl Iterator<Item = u32> {
    tests.iter().flat_map(|test| structure.lists.rows(test.helpers(structure)))
}
