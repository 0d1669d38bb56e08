//! How far an effect moves its fact, given what a query knows.

use super::Request;
use super::known::{expression, formula};
use super::linear::Linear;
use super::trace::is_computed;
use crate::__private::source::{Kind, Operator};
use crate::formula::Formula;
use goap_shared::Bounds;
use goap_shared::source::FACT;
use goap_shared::structure::{Effect, Fact, Rule, effect};

/// What an effect on a number comes to.
#[derive(Clone, Copy)]
pub struct Amount {
    /// What it adds.
    pub change: Bounds,
    /// A guess at that, for each run; zero to take the greatest.
    pub usual: i64,
    /// The stored values that it leaves, unless it adds something that does not depend on the fact.
    pub result: Option<Bounds>,
    pub is_scaled: bool,
    /// Whether it has to be worked out in each state.
    pub is_computed: bool,
}

/// A quantity that several of a rule's effects move in proportion, as when all that is held is sold.
#[derive(Clone, Copy)]
pub struct Scale {
    reference: u32,
    pub most: i64,
}

fn fact_formula<'a>(request: &Request<'a>, fact: u32) -> Formula<'a> {
    expression(request.structure, fact << 2 | FACT)
}

impl Linear<'_> {
    /// `allowed` is the stored values that the rule's conditions leave the fact.
    pub fn amount(
        &mut self,
        request: &Request<'_>,
        effect: &Effect,
        fact: &Fact,
        allowed: Bounds,
        scale: Option<Scale>,
    ) -> Amount {
        let fixed = |change| Amount { change, usual: 0, result: None, is_scaled: false, is_computed: false };
        let stores = |result: Bounds| Amount { result: Some(result), ..fixed(result.combine(Operator::Sub, allowed)) };
        if effect.kind == effect::ADD {
            return fixed(Bounds::only(effect.value.cast_signed().into()));
        }
        let (value, low) = (formula(request.structure, effect.value), Bounds::only(fact.low.into()));
        let (width, top) = (Bounds::new(-i64::from(fact.top), fact.top.into()), Bounds::new(0, fact.top.into()));
        let amount = match effect.kind {
            effect::SET => stores(Bounds::only(effect.value.into())),
            effect::SHIFT => {
                let change = self.change(request, value, effect.fact).clamped(width);
                let stops = matches!(value.kind(), Kind::Binary(Operator::Min | Operator::Max));
                let is_computed = change.single().is_none();
                let usual = if is_computed && !stops {
                    request.at_start(value).saturating_sub(request.value_at_start(fact))
                } else {
                    0
                };
                Amount { usual, is_computed, ..fixed(change) }
            }
            _ => {
                let result = request.bounds(value).combine(Operator::Sub, low).clamped(top);
                let amount = Amount { is_computed: result.single().is_none(), ..stores(result) };
                let change = if amount.is_computed { self.change(request, value, effect.fact) } else { amount.change };
                Amount { change: change.clamped(amount.change), ..amount }
            }
        };
        match scale.zip(scale.and_then(|_| self.multiple(request, effect))) {
            Some((scale, (reference, weight))) if reference == scale.reference => {
                let change = Bounds::new(0, scale.most).combine(Operator::Mul, Bounds::only(weight));
                Amount { change, usual: weight, is_scaled: true, ..amount }
            }
            _ => amount,
        }
    }

    /// How far `value` lies from `fact`.
    fn change(&mut self, request: &Request<'_>, value: Formula, fact: u32) -> Bounds {
        match value.kind() {
            Kind::Binary(operator @ (Operator::Min | Operator::Max)) => {
                let left = self.change(request, value.operand(0), fact);
                left.combine(operator, self.change(request, value.operand(1), fact))
            }
            Kind::Select => {
                let options = value.options(request.bounds(value.operand(0)));
                options.map(|option| self.change(request, option, fact)).reduce(Bounds::hull).unwrap_or(Bounds::UNKNOWN)
            }
            _ => self
                .difference(request, value, fact_formula(request, fact))
                .map_or(Bounds::UNKNOWN, |()| self.bounds(request)),
        }
    }

    /// The expression of which an effect adds a multiple and nothing else, and that multiple.
    fn multiple(&mut self, request: &Request<'_>, effect: &Effect) -> Option<(u32, i64)> {
        let own = fact_formula(request, effect.fact);
        if !is_computed(effect) {
            let fact = request.fact(effect.fact);
            let empties = effect.kind == effect::SET && i64::from(fact.low) + i64::from(effect.value) == 0;
            return (empties && fact.top > 1 && !fact.has_variants).then_some((own.reference, -1));
        }
        self.difference(request, formula(request.structure, effect.value), own)?;
        let (0, &[atom]) = (*self.constant, self.atoms.all()) else { return None };
        Some((atom.reference, atom.weight))
    }

    pub fn scale(&mut self, request: &Request<'_>, rule: &Rule) -> Option<Scale> {
        let effects = request.structure.effects.rows(rule.effects).filter(|each| each.kind != effect::ADD);
        effects.clone().nth(1)?;
        let mut multiples = effects.filter_map(|each| self.multiple(request, &each));
        let (reference, _) = multiples.next()?;
        multiples.find(|&(other, _)| other == reference)?;
        let quantity = request.bounds(expression(request.structure, reference));
        (quantity.low == 0 && (2..=u16::MAX.into()).contains(&quantity.high))
            .then_some(Scale { reference, most: quantity.high })
    }
}

impl Amount {
    /// The same for the room above the fact.
    pub fn reversed(self) -> Self {
        let change = Bounds::new(self.change.high.saturating_neg(), self.change.low.saturating_neg());
        Self { change, usual: self.usual.saturating_neg(), ..self }
    }

    /// The end of the change that lies further from zero.
    pub fn extreme(self) -> i64 {
        if self.change.low.unsigned_abs() > self.change.high.unsigned_abs() {
            self.change.low
        } else {
            self.change.high
        }
    }
}
