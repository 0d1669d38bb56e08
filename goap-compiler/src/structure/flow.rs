//! Which resources a rule needs, and which it may raise, whatever the amounts.

use super::resources::{ResourceId, Resources};
use crate::model::slope::{Slope, shift};
use crate::model::{Bounds, Expr, FactId};
use crate::tables::{Conjunction, NormalAction, Values};
use std::collections::BTreeSet;

/// An action under one of its alternative conditions.
pub struct Rule<'a> {
    pub action: usize,
    pub target: Option<usize>,
    pub requires: Conjunction,
    pub step: &'a NormalAction,
}

#[derive(Default)]
pub struct Flow {
    /// What every plan that takes it must see to. The room for its own gains is left out, since that seldom binds.
    pub needs: BTreeSet<ResourceId>,
    pub gives: BTreeSet<ResourceId>,
    pub takes: BTreeSet<ResourceId>,
    /// The facts whose room it asks for only to let its own gain fit.
    pub filled: BTreeSet<FactId>,
}

impl Flow {
    pub fn new(resources: &Resources, rule: &Rule<'_>) -> Self {
        let mut flow = Self::default();
        for (&fact, value) in &rule.step.effects {
            let allowed = rule.requires.limits.get(&fact).and_then(Values::hull).unwrap_or(resources.ranges[fact]);
            flow.change(resources, fact, allowed, value);
        }
        // `!tired` before `tired = true` is a real need of an action that is taken for something else.
        let has_one_product = flow.products(resources).count() == 1;
        flow.filled.retain(|&fact| resources.ranges[fact].count() > 2 || has_one_product);
        for (&fact, values) in &rule.requires.limits {
            flow.require(resources, fact, values);
        }
        flow.needs.extend(rule.requires.tests.iter().flat_map(|test| resources.helping(test, Slope::Up)));
        flow.needs.retain(|&need| !(resources.is_room(need) && flow.filled.contains(&resources.all[need].0)));
        flow.takes.retain(|&resource| !resources.is_room(resource));
        flow
    }

    fn products(&self, resources: &Resources) -> impl Iterator<Item = ResourceId> {
        self.gives.iter().copied().filter(|&resource| !resources.is_room(resource))
    }

    fn change(&mut self, resources: &Resources, fact: FactId, allowed: Bounds, value: &Expr) {
        let range = resources.ranges[fact];
        let result = || value.bounds(&resources.ranges).clamped(range);
        let Some([rise, room]) = resources.rise_and_room(fact) else {
            self.gives.extend((result().low..=result().high).map(|variant| resources.variant(fact, variant)));
            self.takes.extend(allowed.single().map(|variant| resources.variant(fact, variant)));
            return;
        };
        let change = shift(value, fact, &resources.ranges)
            .unwrap_or_else(|| Bounds::new(result().low - allowed.high, result().high - allowed.low));
        for (moves, to, from) in [(change.high > 0, rise, room), (change.low < 0, room, rise)] {
            self.gives.extend(moves.then_some(to));
            self.takes.extend(moves.then_some(from));
        }
        self.filled.extend((change.low >= 0 && change.high > 0).then_some(fact));
    }

    fn require(&mut self, resources: &Resources, fact: FactId, values: &Values) {
        let range = resources.ranges[fact];
        let hull = values.hull().unwrap_or(range);
        if let Some([rise, room]) = resources.rise_and_room(fact) {
            self.needs.extend((hull.low > range.low).then_some(rise));
            self.needs.extend((hull.high < range.high).then_some(room));
        } else if let Some(variant) = hull.single().filter(|_| resources.has_variants(fact)) {
            self.needs.insert(resources.variant(fact, variant));
        }
    }
}

impl Rule<'_> {
    /// Whether its one effect sets a variant, and all else that bars it is that very variant.
    pub fn spares_only_itself(&self, resources: &Resources) -> bool {
        let Some((&fact, value)) = self.step.effects.first_key_value().filter(|_| self.step.effects.len() == 1) else {
            return false;
        };
        let bars_only_the_result = |values: &Values| {
            values.count() + 1 == resources.ranges[fact].count()
                && value.constant().is_some_and(|result| !values.contains(result))
        };
        let is_plain = |(&other, values): (&FactId, &Values)| other == fact || values.single().is_some();
        resources.has_variants(fact)
            && self.requires.tests.is_empty()
            && self.requires.limits.get(&fact).is_some_and(bars_only_the_result)
            && self.requires.limits.iter().all(is_plain)
    }
}
