//! The journey with which a step begins, exactly as the domain has it.

use super::known::{admits, formula};
use super::step::charge;
use super::{Context, Input, Operator, Task, copy_state, position};
use crate::formula::{Formula, as_distance};
use goap_shared::Bounds;
use goap_shared::structure::{Effect, NONE, Travel, effect};

/// The work of a journey, beside that of its step.
const WORK_PER_JOURNEY: u32 = 12;

/// Why a journey cannot be made.
pub enum Hindrance {
    /// The game knows no way.
    Veto,
    /// What it requires, a range or `never` stops it.
    Refusal,
}

impl Task<'_> {
    #[inline]
    pub(super) fn travel_rule(&self) -> Travel {
        self.structure().travel.row(0)
    }

    /// Whether the operator's conditions are tested in another state than the one before its step.
    #[inline]
    pub fn travels(&self, operator: &Operator) -> bool {
        self.summary.has_journeys && !operator.sites.is_empty()
    }

    /// False only if it is not [ready](Self::is_ready) after its journey either. No journey raises a need.
    #[inline]
    pub fn may_be_ready(&self, operator: &Operator, state: &[u64]) -> bool {
        let inputs = if self.travels(operator) { operator.needs } else { operator.inputs() };
        self.inputs.span(inputs).iter().all(|input| input.gauge.level(state) >= input.needs)
    }

    /// [`is_usable`](Self::is_usable), but for the conditions that its journey may fulfil.
    pub(super) fn may_be_usable_on_arrival(&self, operator: &Operator, state: &[u64]) -> bool {
        let may_rise = |resource: u32| self.resources[resource].rises_on_the_way;
        let may_be_met = |input: &Input| input.gauge.level(state) >= input.usual_need() || may_rise(input.resource);
        self.inputs.span(operator.inputs()).iter().all(may_be_met)
            && self
                .tests
                .span(operator.tests)
                .iter()
                .all(|test| self.holds(test, state) || self.helpers(test).any(may_rise))
    }

    /// A bit for each route fact that holds in `state`.
    pub(super) fn open_routes(&self, state: &[u64]) -> u8 {
        let facts = self.structure().lists.rows(self.travel_rule().route_facts).zip(0..u8::BITS);
        facts.fold(0, |open, (fact, bit)| {
            open | (self.stored_value(&self.structure().facts.row(fact), state) as u8) << bit
        })
    }

    /// Whether the hooks put a distance between two steps at the site of `state`.
    pub(super) fn is_a_journey_to_stay(&self, state: &[u64], cx: &mut Context<'_>) -> bool {
        let here = position::origin(state);
        self.distance(here, here, self.open_routes(state), cx) != Some(0)
    }

    /// [`step`](Self::step), for an operator that [travels](Self::travels).
    pub(super) fn step_with_journey(
        &self,
        operator: &Operator,
        slot: u32,
        state: &[u64],
        next: &mut [u64],
        cx: &mut Context<'_>,
    ) -> Option<u64> {
        let fare = self.may_be_ready(operator, state).then(|| self.go(operator.site(slot), state, cx))?.ok()?;
        let own = self.is_ready(operator, cx.arrival).then(|| self.apply(operator, cx.arrival, next))??;
        Some(charge(operator, own.wrapping_add(fare), cx))
    }

    /// Leaves the state on arrival at `site` in the context, and returns the journey's cost.
    pub(super) fn go(&self, site: u32, state: &[u64], cx: &mut Context<'_>) -> Result<u64, Hindrance> {
        let distance =
            self.distance(position::origin(state), site, self.open_routes(state), cx).ok_or(Hindrance::Veto)?;
        copy_state(state, cx.arrival);
        position::arrive(cx.arrival, site);
        let (structure, travel) = (self.structure(), self.travel_rule());
        if distance == 0 || travel.distance == NONE {
            return Ok(distance.into());
        }
        cx.spend(WORK_PER_JOURNEY);
        let read = |number: usize| match structure.facts.row(number as u32) {
            _ if number as u32 == travel.distance => as_distance(distance),
            fact => i64::from(fact.low) + i64::from(self.stored_value(&fact, state)),
        };
        let stored = |fact: u32| read(fact as usize).wrapping_sub(structure.facts.row(fact).low.into()) as u32;
        let is_allowed = structure.limits.rows(travel.rule.limits).all(|limit| admits(&limit, stored(limit.fact)))
            && travel.rule.tests.numbers().all(|row| formula(structure, row).value(&read) != 0);
        is_allowed.then_some(()).ok_or(Hindrance::Refusal)?;
        for travelled in self.timing.travelled.all() {
            let Effect { fact, kind, value, .. } = structure.effects.row(travelled.effect);
            let after = match kind {
                effect::ADD => stored(fact).wrapping_add(value),
                effect::SET => value,
                _ => formula(structure, value).value(&read).wrapping_sub(structure.facts.row(fact).low.into()) as u32,
            };
            travelled.stored.store(cx.arrival, after);
        }
        self.meets(&self.summary.never, cx.arrival).then_some(()).ok_or(Hindrance::Refusal)?;
        Ok(crate::formula::as_fare(formula(structure, travel.rule.cost_formula).value(&read)))
    }

    /// What one of the journeys' formulas may come to for this `distance`, in any state of the query. `known` gives the value of one fact.
    pub(super) fn bounds_on_the_way(&self, formula: Formula<'_>, distance: u32, known: Option<(u32, i64)>) -> Bounds {
        let (structure, travel) = (self.structure(), self.travel_rule());
        formula.bounds(&|number| match (structure.facts.row(number as u32), known) {
            _ if number as u32 == travel.distance => Bounds::only(as_distance(distance)),
            (_, Some((fact, value))) if fact == number as u32 => Bounds::only(value),
            (fact, _) if fact.writers.is_empty() => {
                Bounds::only(i64::from(fact.low) + i64::from(self.stored_value(&fact, self.start.all())))
            }
            (fact, _) => Bounds::new(fact.low.into(), i64::from(fact.low) + i64::from(fact.top)),
        })
    }
}
