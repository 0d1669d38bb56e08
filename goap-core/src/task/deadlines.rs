//! Deadlines: levels of what journeys use up and no operator gives back, such as the time that is left.
//!
//! An operator that the shortest way does not reach in time is never reached in time.

use super::known::formula;
use super::model::Resource;
use super::trace::is_computed;
use super::{Context, Request, Task, fitted, position};
use crate::memory::records;
use goap_shared::structure::{RISE, Span};

/// The work of finding what is left on arrival at a place.
const WORK_PER_PLACE: u32 = 6;

records! {
    pub struct Deadline {
        operator: u32,
        resource: u32,
        level: u32,
        /// The row of the journeys' effect on the resource.
        effect: u32,
    }
}

impl Task<'_> {
    pub(super) fn find_deadlines(&mut self, request: &Request<'_>) {
        let structure = request.structure;
        for effect in self.timing.travelled.all().iter().map(|travelled| travelled.effect) {
            let declared = structure.effects.row(effect);
            let sides = structure.lists.rows(request.fact(declared.fact).resources);
            for source in sides.filter(|_| is_computed(&declared) && request.moves_directly(declared.fact)) {
                let Some(resource) = self.number_of(source) else { continue };
                let own = &self.resources[resource];
                if !own.is_wanted || own.rises_on_the_way || !own.producers.is_empty() {
                    continue;
                }
                let needs = self.inputs.all().iter().filter(|input| input.resource == resource && input.needs > 0);
                for place in self.places.all() {
                    for need in needs.clone().filter(|need| self.operators[need.operator].sites == place.sites) {
                        if self.timing.deadlines.room() > 0 {
                            self.timing.deadlines.push(Deadline {
                                operator: need.operator,
                                resource,
                                level: need.needs,
                                effect,
                            });
                        }
                    }
                }
            }
        }
    }

    #[inline]
    pub fn has_deadlines(&self) -> bool {
        self.timing.deadlines.count() > 0
    }

    /// Hands `note` each operator that no plan from `state` reaches in time.
    pub fn find_late(&self, state: &[u64], cx: &mut Context<'_>, mut note: impl FnMut(u32)) {
        let mut known: Option<((u32, Span), u32)> = None;
        cx.spend(self.timing.deadlines.count() / 2);
        for deadline in self.timing.deadlines.all() {
            let place = (deadline.resource, self.operators[deadline.operator].sites);
            let left = match known {
                Some((earlier, left)) if earlier == place => left,
                _ => self.most_on_arrival(deadline, state, cx),
            };
            known = Some((place, left));
            if left < deadline.level {
                note(deadline.operator);
            }
        }
    }

    fn most_on_arrival(&self, deadline: &Deadline, state: &[u64], cx: &mut Context<'_>) -> u32 {
        let (structure, operator, origin) =
            (self.structure(), &self.operators[deadline.operator], position::origin(state));
        cx.spend(WORK_PER_PLACE);
        let distance = (0..operator.slots()).map(|slot| self.least_distance(origin, operator.site(slot), cx)).min();
        let Some(distance @ 1..) = distance else { return self.level(deadline.resource, state) };
        let effect = structure.effects.row(deadline.effect);
        let fact = structure.facts.row(effect.fact);
        let (low, now) = (i64::from(fact.low), i64::from(fact.low) + i64::from(self.stored_value(&fact, state)));
        let after = self.bounds_on_the_way(formula(structure, effect.value), distance, Some((effect.fact, now)));
        match structure.resources.row(self.resources[deadline.resource].source).side {
            RISE => fitted(after.high.saturating_sub(low)),
            _ => fitted((low + i64::from(fact.top)).saturating_sub(after.low)),
        }
    }

    /// How much is to spare, in `state`, of what journeys use up and `operator` needs.
    pub fn slack(&self, operator: u32, state: &[u64]) -> u32 {
        let needs = self.inputs.span(self.operators[operator].inputs()).iter();
        let runs_out = |resource: &Resource| resource.is_travelled && resource.is_wanted && !resource.rises_on_the_way;
        let timed = needs.filter(|need| runs_out(&self.resources[need.resource]));
        timed.map(|need| need.gauge.level(state).saturating_sub(need.needs)).min().unwrap_or(u32::MAX)
    }
}
