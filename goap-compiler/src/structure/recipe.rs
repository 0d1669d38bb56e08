//! One action or goal, relaxed to the resources that it needs, takes and gives.
//!
//! Every amount is a bound that holds in all states. What cannot be put as a level becomes a *read*,
//! which the planner treats as wanted without limit, or a *guard*, which it treats so once it has
//! seen that condition get in the way.

use super::resources::{ResourceId, Resources};
use crate::model::slope::{Slope, shift};
use crate::model::{Bounds, Expr, FactId, Model};
use crate::tables::{NormalAction, Values};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy, Default)]
pub struct Take {
    pub needs: u32,
    pub least: u32,
    pub most: u32,
    /// Whether `needs` only asks for room for the action's own gain.
    pub is_room_for_gain: bool,
    pub mirror: Option<ResourceId>,
}

#[derive(Clone, Copy)]
pub struct Give {
    pub least: u32,
    pub most: u32,
    pub ceiling: Option<u32>,
}

#[derive(Default)]
pub struct Recipe {
    pub takes: BTreeMap<ResourceId, Take>,
    pub gives: BTreeMap<ResourceId, Give>,
    pub reads: BTreeSet<ResourceId>,
    pub guards: BTreeSet<ResourceId>,
    /// Whether each effect changes its fact by the same amount wherever the action applies.
    pub is_exact: bool,
    /// Whether its guards fail only where it would change nothing, as `at != to` does for `at = to`.
    pub guards_only_spare_it: bool,
    /// The product that other actions can turn back into no more than it took, and those actions.
    pub undone_product: Option<ResourceId>,
    pub undone_by: Vec<usize>,
}

impl Take {
    /// Whether every plan must see to it, as opposed to a limit that may never bind.
    pub fn is_need(&self) -> bool {
        self.needs > 0 && !self.is_room_for_gain
    }
}

/// A distance between two values of one fact, or zero if it is negative.
fn amount(distance: i64) -> u32 {
    distance.clamp(0, u32::MAX.into()) as u32
}

impl Recipe {
    pub fn new(model: &Model, resources: &Resources, step: &NormalAction) -> Self {
        let mut recipe = Self { is_exact: true, ..Self::default() };
        for (&fact, values) in &step.requires.limits {
            recipe.require(resources, fact, values);
        }
        for test in &step.requires.tests {
            recipe.guards.extend(resources.helping(test, Slope::Up));
        }
        for (&fact, value) in &step.effects {
            let allowed = step.requires.limits.get(&fact).and_then(Values::hull).unwrap_or(resources.ranges[fact]);
            match resources.rise_and_room(fact) {
                Some(sides) => recipe.change_number(resources, (fact, sides), allowed, value),
                None => recipe.change_variant(resources, fact, allowed, value),
            }
        }
        recipe.review_limits(resources);
        recipe.reads.extend(resources.helping(&step.cost, Slope::Down));
        if !step.effects.is_empty() {
            recipe.guards.extend(model.never.iter().flat_map(|clause| resources.helping(&clause.expr, Slope::Down)));
        }
        recipe.guards_only_spare_it = model.never.is_empty() && only_spares_itself(resources, step);
        recipe
    }

    pub fn links(&self) -> usize {
        self.takes.len() + self.gives.len() + self.reads.len() + self.guards.len()
    }

    fn require(&mut self, resources: &Resources, fact: FactId, values: &Values) {
        if let Some([rise, room]) = resources.rise_and_room(fact) {
            let (range, hull) = (resources.ranges[fact], values.hull().unwrap_or(resources.ranges[fact]));
            self.take(rise, amount(hull.low - range.low), 0, 0);
            self.take(room, amount(range.high - hull.high), 0, 0);
            if values.0.len() > 1 && resources.is_written[fact] {
                self.guards.extend([rise, room]);
            }
        } else if let Some(variant) = values.single() {
            self.take(resources.variant(fact, variant), 1, 0, 0);
        } else if resources.is_written[fact] {
            let variants = values.0.iter().flat_map(|piece| piece.low..=piece.high);
            self.guards.extend(variants.map(|variant| resources.variant(fact, variant)));
        }
    }

    fn take(&mut self, resource: ResourceId, needs: u32, least: u32, most: u32) {
        if needs > 0 || most > 0 {
            let take = self.takes.entry(resource).or_default();
            *take =
                Take { needs: take.needs.max(needs), least: take.least.max(least), most: take.most.max(most), ..*take };
        }
    }

    /// Notes that one side of a number gains `gain`, which the other side loses.
    fn transfer(&mut self, [to, from]: [ResourceId; 2], gain: Bounds, least_gain: i64, ceiling: Option<i64>) {
        if gain.high > 0 {
            let (least, most) = (amount(least_gain).max(1), amount(gain.high));
            self.gives.insert(to, Give { least, most, ceiling: ceiling.map(amount) });
            self.take(from, amount(gain.low), amount(gain.low), most);
        }
    }

    fn change_number(
        &mut self,
        resources: &Resources,
        place: (FactId, [ResourceId; 2]),
        allowed: Bounds,
        value: &Expr,
    ) {
        let (fact, [rise, room]) = place;
        let range = resources.ranges[fact];
        let width = range.high - range.low;
        let reversed = |change: Bounds| Bounds::new(-change.high, -change.low);
        let change = if let Some(shift) = shift(value, fact, &resources.ranges) {
            let change = Bounds::new(shift.low.clamp(-width, width), shift.high.clamp(-width, width));
            // An effect that stops at the end of the range gains nothing there. Any other is refused.
            let ceiling = (change.low <= 0 && 0 <= change.high).then_some(width);
            self.transfer([rise, room], change, change.low, ceiling);
            self.transfer([room, rise], reversed(change), -change.high, ceiling);
            let others = resources.helping(value, Slope::Mixed).into_iter();
            self.reads.extend(others.filter(|&other| other != rise && other != room));
            change
        } else {
            let result = value.bounds(&resources.ranges);
            let (low, high) = (result.low.clamp(range.low, range.high), result.high.clamp(range.low, range.high));
            let change = Bounds::new(low - allowed.high, high - allowed.low);
            self.transfer([rise, room], change, 1, Some(high - range.low));
            self.transfer([room, rise], reversed(change), 1, Some(range.high - low));
            self.reads.extend(resources.helping(value, Slope::Mixed));
            change
        };
        self.is_exact &= change.single().is_some();
        if change.low >= 0 && change.high > 0 {
            self.takes.entry(room).or_default().is_room_for_gain = true;
        }
    }

    /// Settles which of the limits on its own gains are likely to bind, and which never can.
    fn review_limits(&mut self, resources: &Resources) {
        let products = self.gives.keys().filter(|&&resource| !resources.is_room(resource)).count();
        for (&room, take) in self.takes.iter_mut().filter(|(_, take)| take.is_room_for_gain) {
            let (rise, range) = (room - 1, resources.ranges[resources.all[room].0]);
            let blocked_from = range.count() - u64::from(take.needs);
            let ceiling = self.gives.get(&rise).and_then(|give| give.ceiling);
            take.mirror = ceiling.is_some_and(|ceiling| u64::from(ceiling) <= blocked_from).then_some(rise);
            // `!tired` before `tired = true` is a real need of an action that is taken for something else.
            take.is_room_for_gain = range.count() > 2 || products == 1;
        }
    }

    fn change_variant(&mut self, resources: &Resources, fact: FactId, allowed: Bounds, value: &Expr) {
        let result = value.constant().map_or(resources.ranges[fact], Bounds::only);
        let is_exact = allowed.single().is_some() && result.single().is_some();
        for variant in result.low..=result.high {
            self.gives.insert(resources.variant(fact, variant), Give { least: 1, most: 1, ceiling: Some(1) });
        }
        for variant in (allowed.low..=allowed.high).filter(|&variant| result.single() != Some(variant)) {
            self.take(resources.variant(fact, variant), 0, is_exact.into(), 1);
        }
        self.reads.extend(resources.helping(value, Slope::Mixed));
        self.is_exact &= is_exact;
    }
}

fn only_spares_itself(resources: &Resources, step: &NormalAction) -> bool {
    let Some((&fact, value)) = step.effects.first_key_value().filter(|_| step.effects.len() == 1) else { return false };
    let bars_only_the_result = |values: &Values| {
        let allowed: u64 = values.0.iter().map(|piece| piece.count()).sum();
        allowed + 1 == resources.ranges[fact].count() && value.constant().is_some_and(|result| !values.contains(result))
    };
    let is_plain = |(&other, values): (&FactId, &Values)| other == fact || values.single().is_some();
    resources.rise_and_room(fact).is_none()
        && step.requires.tests.is_empty()
        && step.requires.limits.get(&fact).is_some_and(bars_only_the_result)
        && step.requires.limits.iter().all(is_plain)
}
