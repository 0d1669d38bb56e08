//! The rule for journeys, and what about them makes going direct never worse than a detour.
//!
//! That is so of an amount which is concave in the distance and never negative: two journeys then take at least as much
//! of it as one that is no longer than both. `distance / 10` is not, since two journeys of 9 take nothing.

use super::flow::{self, Flow};
use super::tabulate::{Tabulator, append};
use crate::model::{Bounds, Expr, FactId, Model, Operator};
use crate::tables::NormalAction;
use goap_shared::structure::{NONE, Rule, Span, Travel};

impl Tabulator<'_> {
    /// `None` where a journey only costs its distance, and no fact has a say in that.
    pub fn travel(&mut self, model: &Model, journey: Option<&NormalAction>) -> Option<Travel> {
        let route_facts = self.fact_list(model.route_facts.iter().copied());
        let Some((travel, step)) = model.travel.as_ref().zip(journey) else {
            let rule = Rule { cost_formula: NONE, ..Rule::default() };
            let plain = Travel { rule, distance: NONE, route_facts, is_cost_direct: true, ..Travel::default() };
            return (!route_facts.is_empty()).then_some(Travel { are_conditions_direct: true, ..plain });
        };
        let shape = Shape {
            distance: travel.distance,
            travelled: step.effects.keys().copied().collect(),
            ranges: model.ranges(),
        };
        let conditions = self.rule(NONE, &step.requires);
        let effects: Vec<_> = step.effects.iter().map(|(&fact, value)| self.effect(fact, value, false)).collect();
        let (effects, cost_formula) = (append(&mut self.records.effects, effects), self.formula(&step.cost, None));
        let whole = flow::Rule { action: 0, target: None, requires: step.requires.clone(), step };
        let direct = step.effects.iter().filter(|&(&fact, value)| shape.moves_directly(fact, value));
        let read = travel.premises().flat_map(|clause| clause.expr.facts());
        Some(Travel {
            rule: Rule { effects, cost_formula, ..conditions },
            distance: travel.distance as u32,
            route_facts,
            priced_by: self.fact_list(step.cost.facts().into_iter()),
            touched: self.fact_list(read.chain(shape.travelled.iter().copied())),
            raised: self.resource_list(Flow::new(self.resources, &whole).gives.into_iter()),
            direct: self.fact_list(direct.map(|(&fact, _)| fact)),
            is_cost_direct: shape.is_concave(&step.cost),
            are_conditions_direct: travel.requires.iter().all(|clause| !clause.expr.facts().contains(&travel.distance)),
        })
    }

    fn fact_list(&mut self, facts: impl Iterator<Item = FactId>) -> Span {
        self.list(facts.map(|fact| fact as u32).collect())
    }
}

struct Shape {
    distance: FactId,
    travelled: Vec<FactId>,
    ranges: Vec<Bounds>,
}

impl Shape {
    /// Whether it stays the same along a journey, however that is cut up.
    fn is_steady(&self, expr: &Expr) -> bool {
        expr.facts().iter().all(|fact| *fact != self.distance && !self.travelled.contains(fact))
    }

    fn is_concave(&self, amount: &Expr) -> bool {
        match amount {
            _ if self.is_steady(amount) => amount.bounds(&self.ranges).low >= 0,
            Expr::Fact(fact) => *fact == self.distance,
            Expr::Binary(Operator::Add | Operator::Min, sides) => sides.iter().all(|side| self.is_concave(side)),
            Expr::Binary(Operator::Mul, sides) => {
                sides.iter().any(|side| self.is_steady(side)) && sides.iter().all(|side| self.is_concave(side))
            }
            Expr::Select(index, options) => {
                self.is_steady(index) && options.iter().all(|option| self.is_concave(option))
            }
            _ => false,
        }
    }

    /// Whether `value` is a constant, or moves `fact` by a concave amount as far as its range lets it.
    fn moves_directly(&self, fact: FactId, value: &Expr) -> bool {
        value.constant().is_some() || self.is_concave_shift(fact, value)
    }

    fn is_concave_shift(&self, fact: FactId, value: &Expr) -> bool {
        let (own, range) = (Expr::Fact(fact), self.ranges[fact]);
        match value {
            Expr::Select(index, options) => {
                self.is_steady(index) && options.iter().all(|option| self.is_concave_shift(fact, option))
            }
            Expr::Binary(operator, sides) => match (operator, &**sides) {
                (Operator::Add | Operator::Sub, [left, amount]) if *left == own => self.is_concave(amount),
                (Operator::Add, [amount, right]) if *right == own => self.is_concave(amount),
                (Operator::Min, [inner, Expr::Const(end)]) if *end >= range.high => self.is_concave_shift(fact, inner),
                (Operator::Max, [inner, Expr::Const(end)]) if *end <= range.low => self.is_concave_shift(fact, inner),
                _ => false,
            },
            _ => *value == own,
        }
    }
}
