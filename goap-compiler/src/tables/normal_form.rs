//! Actions and conditions in a normal form, with the facts' ranges written into them.

use super::Values;
use crate::model::{Action, Bounds, Clause, Effect, Expr, FactId, Model, RangeEnd, Travel};
use std::collections::BTreeMap;

/// Conditions that must all hold.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Conjunction {
    /// Conditions on one fact each. None is empty, or allows its whole range.
    pub limits: BTreeMap<FactId, Values>,
    /// The others.
    pub tests: Vec<Expr>,
}

impl Conjunction {
    /// `None` if the conditions plainly cannot hold together.
    pub fn new(conditions: Vec<Expr>, ranges: &mut [Bounds]) -> Option<Self> {
        let mut all = Self::default();
        all.extend(conditions, ranges)?;
        Some(all)
    }

    /// These and one more. `None` if they plainly cannot hold together.
    pub fn and(&self, condition: Expr, ranges: &mut [Bounds]) -> Option<Self> {
        let mut all = self.clone();
        all.extend(vec![condition], ranges)?;
        Some(all)
    }

    fn extend(&mut self, conditions: Vec<Expr>, ranges: &mut [Bounds]) -> Option<()> {
        for condition in conditions {
            self.add(condition, ranges)?;
        }
        // The limits may have pinned facts that the tests read.
        for test in std::mem::take(&mut self.tests) {
            self.add(self.simplify(&test), ranges)?;
        }
        Some(())
    }

    fn add(&mut self, condition: Expr, ranges: &mut [Bounds]) -> Option<()> {
        if let Expr::All(parts) = &condition {
            return parts.iter().try_for_each(|part| self.add(part.clone(), ranges));
        }
        if let Some(truth) = condition.bounds(ranges).single() {
            return (truth != 0).then_some(());
        }
        if let [fact] = condition.facts()[..]
            && let Some(mut values) = Values::passing(&condition, fact, ranges)
        {
            if let Some(earlier) = self.limits.get(&fact) {
                values = values.intersection(earlier);
            }
            values.hull()?;
            if values.0 != [ranges[fact]] {
                self.limits.insert(fact, values);
            }
        } else {
            self.tests.push(condition);
        }
        Some(())
    }

    /// The one value that it leaves `fact`.
    pub fn pinned(&self, fact: FactId) -> Option<i64> {
        self.limits.get(&fact)?.single()
    }

    fn simplify(&self, expr: &Expr) -> Expr {
        expr.substitute(&|fact| self.pinned(fact))
    }

    /// Runs `look` with `ranges` cut down to the limits.
    pub fn within<T>(&self, ranges: &mut [Bounds], look: impl FnOnce(&mut [Bounds]) -> T) -> T {
        let whole: Vec<_> = self.limits.keys().map(|&fact| ranges[fact]).collect();
        for (&fact, values) in &self.limits {
            ranges[fact] = values.hull().unwrap_or(ranges[fact]);
        }
        let seen = look(ranges);
        for (&fact, range) in self.limits.keys().zip(whole) {
            ranges[fact] = range;
        }
        seen
    }
}

/// An action that keeps every fact in range wherever `requires` holds.
pub struct NormalAction {
    pub requires: Conjunction,
    /// Only those that can change their fact.
    pub effects: BTreeMap<FactId, Expr>,
    pub cost: Expr,
}

impl NormalAction {
    /// A step that only tests a condition, so that goals can be treated as actions are.
    pub fn test(requires: Conjunction) -> Self {
        Self { requires, effects: BTreeMap::new(), cost: Expr::Const(0) }
    }

    /// `None` if the action plainly can never run.
    pub fn new(model: &Model, action: &Action, ranges: &mut [Bounds]) -> Option<Self> {
        Self::of(model, (&action.requires, &action.effects, &action.cost), ranges)
    }

    pub fn of_travel(model: &Model, travel: &Travel, ranges: &mut [Bounds]) -> Self {
        let never = || Self::test(Conjunction { tests: vec![Expr::FALSE], ..Conjunction::default() });
        Self::of(model, (&travel.requires, &travel.effects, &travel.cost), ranges).unwrap_or_else(never)
    }

    fn of(
        model: &Model,
        (conditions, written, cost): (&[Clause], &[Effect], &Clause),
        ranges: &mut [Bounds],
    ) -> Option<Self> {
        let mut requires = Conjunction::new(conditions.iter().map(|each| each.expr.clone()).collect(), ranges)?;
        let mut in_range = Vec::new();
        let mut effects = BTreeMap::new();
        for effect in written {
            let mut value = requires.simplify(&effect.value.expr);
            let range = ranges[effect.fact];
            let reach =
                value.constant().map_or_else(|| requires.within(ranges, |ranges| value.bounds(ranges)), Bounds::only);
            if model.facts.members[effect.fact].saturating {
                value = RangeEnd::passed(range, reach).fold(value, |value, end| end.clamp(value));
            }
            in_range.extend(model.barring_ends(effect.fact, reach).map(|end| end.admits(value.clone())));
            effects.insert(effect.fact, value);
        }
        requires.extend(in_range, ranges)?;
        effects.retain(|&fact, value| *value != requires.simplify(&Expr::Fact(fact)));
        Some(Self { cost: requires.simplify(&cost.expr), requires, effects })
    }

    /// How much it adds to `fact`, if that is all it does to it.
    pub fn increment(&self, fact: FactId) -> Option<i64> {
        self.effects.get(&fact)?.increment(fact)
    }
}
