//! Waits: operators that only bring a clock forward to some hour, from any time before it.
//!
//! A wait *serves* an operator that needs that very hour, happens at the same place, and asks for all else that the
//! wait does. Whoever arrives too early for that operator can then always wait for it.

use super::grades::Drift;
use super::known::formula;
use super::trace::Specialiser;
use super::{Context, Input, Operator, Request, Task, fitted};
use crate::__private::source::Kind;
use crate::formula::Formula;
use crate::memory::records;
use goap_shared::Operator::Div;
use goap_shared::structure::effect;

/// Its hour, as a level of the drift, and what it costs at most, if that is known.
#[derive(Clone, Copy)]
pub struct Wait {
    pub until: u32,
    pub price: Option<Price>,
}

records! {
    /// `rate` for every `per` units that are skipped, and so much more.
    pub struct Price {
        rate: u32,
        per: u32,
        fixed: u32,
    }
}

impl Price {
    /// At most what the two cost together, if they share the units between them.
    pub fn and(self, other: Self) -> Self {
        let is_dearer = u64::from(self.rate) * u64::from(other.per) > u64::from(other.rate) * u64::from(self.per);
        Self { fixed: self.fixed.saturating_add(other.fixed), ..if is_dearer { self } else { other } }
    }

    pub fn of(self, units: u32) -> u64 {
        let fixed = if units > 0 { self.fixed } else { 0 };
        (u64::from(units) * u64::from(self.rate)).div_ceil(self.per.max(1).into()).saturating_add(fixed.into())
    }
}

impl Specialiser<'_> {
    /// What `operator` comes to, if it is a wait.
    pub(super) fn as_wait(
        &mut self,
        request: &Request<'_>,
        task: &Task<'_>,
        drift: &Drift,
        operator: &Operator,
    ) -> Option<Wait> {
        let (structure, fact) = (request.structure, request.fact(drift.fact));
        let mut effects = structure
            .effects
            .rows(structure.rules.row(operator.rule).effects)
            .filter(|each| self.read.contains(each.fact));
        let only = effects.next().filter(|only| only.fact == drift.fact && effects.next().is_none())?;
        let stored = match only.kind {
            effect::SET => only.value,
            effect::ASSIGN => {
                fitted(request.bounds(formula(structure, only.value)).single()?.checked_sub(fact.low.into())?)
            }
            _ => return None,
        };
        let until = drift.of_stored(stored);
        let is_plain = operator.tests.is_empty() && !operator.is_supposed && !operator.is_owed;
        // It applies at every earlier level, and at no later one.
        let ends = drift.end_of(task, operator);
        (is_plain && drift.needed_by(task, operator) == 0 && (ends == until || ends == until.saturating_add(1)))
            .then_some(())?;
        let price = match operator.cost_formula {
            None => Some(Price { rate: 0, per: 1, fixed: operator.own_cost }),
            Some(reference) => self.linear_cost(request, drift, super::known::expression(structure, reference), stored),
        };
        let price = price.map(|price| Price { fixed: price.fixed.saturating_add(operator.added_cost), ..price });
        Some(Wait { until, price })
    }

    /// How much `cost` falls with the drift, and what it would be where the fact has the `stored` value.
    fn linear_cost(&mut self, request: &Request<'_>, drift: &Drift, cost: Formula<'_>, stored: u32) -> Option<Price> {
        let (cost, per) = match cost.kind() {
            Kind::Binary(Div) => (cost.operand(0), u32::try_from(request.bounds(cost.operand(1)).single()?).ok()?),
            _ => (cost, 1),
        };
        let linear = &mut self.conditions.linear;
        linear.difference(request, cost, Formula { reference: goap_shared::source::SMALL, ..cost })?;
        let &[atom] = linear.atoms.all() else { return None };
        (atom.fact(request)? == drift.fact).then_some(())?;
        let value = i64::from(request.fact(drift.fact).low) + i64::from(stored);
        let rate = if drift.is_upward { atom.weight.checked_neg()? } else { atom.weight };
        let at_the_hour = fitted(linear.constant.checked_add(atom.weight.checked_mul(value)?)?);
        (per > 0).then_some(Price { rate: u32::try_from(rate).ok()?, per, fixed: at_the_hour.div_ceil(per.max(1)) })
    }
}

impl Task<'_> {
    /// One that serves `operator`, and has to come before it if it applies.
    #[inline]
    pub fn wait_for(&self, operator: u32) -> Option<u32> {
        self.summary.has_journeys.then(|| self.timing.waits[operator])?
    }

    /// Whether `limit` is the hour of `operator`, which a wait sees to.
    #[inline]
    pub fn is_awaited(&self, operator: u32, limit: &Input) -> bool {
        self.wait_for(operator).is_some() && self.resources[limit.resource].rises_on_the_way
    }

    /// A guess at what it costs to be ready for `operator`, whose place is `leg` away. If `state` is too early for it, that
    /// is a wait, of which the journey is a part.
    #[inline]
    pub fn approach_cost(&self, operator: u32, leg: u32, state: &[u64]) -> u32 {
        let Some(wait) = self.wait_for(operator) else { return leg };
        let is_early = |limit: &Input| self.is_awaited(operator, limit) && limit.gauge.level(state) < limit.needs;
        let must_wait = self.inputs.span(self.operators[operator].limits).iter().any(is_early);
        if must_wait { leg.max(self.operators[wait].usual_cost) } else { leg }
    }

    /// Whether `wait`, which lasts until the hour that `operator` needs, serves that.
    pub(super) fn serves(&self, wait: &Operator, operator: &Operator, drift: &Drift) -> bool {
        let is_asked_too = |own: &Input| {
            let mut others = self.inputs.span(operator.inputs()).iter();
            own.needs == 0
                || Some(own.resource) == drift.left
                || others.any(|other| other.resource == own.resource && other.needs >= own.needs)
        };
        wait.sites == operator.sites && self.inputs.span(wait.inputs()).iter().all(is_asked_too)
    }

    /// Whether a step that follows `wait` at its site takes no journey.
    pub(super) fn is_still(&self, wait: &Operator, cx: &mut Context<'_>) -> bool {
        let mut sites = wait.sites.numbers().map(|site| site.wrapping_add(1));
        sites.all(|site| self.combinations().all(|open| self.distance(site, site, open, cx) == Some(0)))
    }
}
