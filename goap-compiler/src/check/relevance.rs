//! Which rules can help a goal: those that move a fact in a direction that something needs.
//!
//! A plan stays valid, and gets no dearer, when all other rules are taken out of it.

use super::rules::Rule;
use crate::model::{Expr, FactId, Model, Operator, Owner};

/// A set of directions, where `true` is above `false`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Pull(u8);

impl Pull {
    const NONE: Self = Self(0);
    pub const UP: Self = Self(1);
    const DOWN: Self = Self(2);
    const BOTH: Self = Self(3);

    fn new(up: bool, down: bool) -> Self {
        Self(u8::from(up) | u8::from(down) << 1)
    }

    fn reversed(self) -> Self {
        Self(self.0 >> 1 | (self.0 & 1) << 1)
    }
}

/// For each fact, the directions in which a change may help.
pub struct Needs<'a> {
    model: &'a Model,
    pulls: Vec<Pull>,
    /// The facts whose needs have grown since they were last followed up.
    fresh: Vec<FactId>,
}

impl<'a> Needs<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self { model, pulls: vec![Pull::NONE; model.facts.members.len()], fresh: Vec::new() }
    }

    pub fn matters(&self, fact: FactId) -> bool {
        self.pulls[fact] != Pull::NONE
    }

    /// Notes that it helps when `expr` moves the way of `pull`.
    pub fn add(&mut self, expr: &Expr, pull: Pull) {
        match expr {
            Expr::Const(_) => {}
            Expr::Fact(fact) if pull.0 & !self.pulls[*fact].0 == 0 => {}
            Expr::Fact(fact) => {
                self.pulls[*fact].0 |= pull.0;
                self.fresh.push(*fact);
            }
            Expr::Not(operand) => self.add(operand, pull.reversed()),
            Expr::Abs(operand) => self.add(operand, Pull::BOTH),
            Expr::All(operands) | Expr::Any(operands) => operands.iter().for_each(|operand| self.add(operand, pull)),
            Expr::Select(index, options) => {
                self.add(index, Pull::BOTH);
                options.iter().for_each(|option| self.add(option, pull));
            }
            Expr::Binary(operator, sides) => {
                let [left, right] = self.operand_pulls(*operator, sides, pull);
                self.add(&sides[0], left);
                self.add(&sides[1], right);
            }
        }
    }

    fn operand_pulls(&self, operator: Operator, sides: &[Expr; 2], pull: Pull) -> [Pull; 2] {
        match (operator, sides) {
            (Operator::Add | Operator::Min | Operator::Max, _) => [pull, pull],
            (Operator::Sub | Operator::Gt | Operator::Ge, _) => [pull, pull.reversed()],
            (Operator::Lt | Operator::Le, _) => [pull.reversed(), pull],
            (Operator::Mul | Operator::Div, [_, Expr::Const(1..)]) | (Operator::Mul, [Expr::Const(1..), _]) => {
                [pull, pull]
            }
            _ => [Pull::BOTH; 2],
        }
    }

    /// The directions in which an effect can move its fact.
    fn movement(&self, fact: FactId, value: &Expr) -> Pull {
        let range = self.model.range(fact);
        match value {
            Expr::Const(value) => Pull::new(*value > range.low, *value < range.high),
            _ => value.increment(fact).map_or(Pull::BOTH, |amount| Pull::new(amount > 0, amount < 0)),
        }
    }

    pub fn is_served_by(&self, rule: &Rule) -> bool {
        rule.effects
            .iter()
            .any(|(fact, value)| self.matters(*fact) && self.movement(*fact, value).0 & self.pulls[*fact].0 != 0)
    }

    /// Adds what `never` needs, and all that helpful rules need in turn. Tells which rules help.
    pub fn close(&mut self, rules: &[&Rule]) -> Vec<bool> {
        let model = self.model;
        model.never.iter().for_each(|clause| self.add(&clause.expr, Pull::DOWN));
        let mut writers = vec![Vec::new(); self.pulls.len()];
        for (position, rule) in rules.iter().enumerate() {
            rule.effects.iter().for_each(|(fact, value)| writers[*fact].push((position, value)));
        }
        let mut helpful = vec![false; rules.len()];
        while let Some(fact) = self.fresh.pop() {
            for &(position, value) in &writers[fact] {
                if helpful[position] {
                    self.add(value, self.pulls[fact]);
                } else if self.movement(fact, value).0 & self.pulls[fact].0 != 0 {
                    helpful[position] = true;
                    self.add_rule(rules[position]);
                }
            }
        }
        helpful
    }

    fn add_rule(&mut self, rule: &Rule) {
        rule.conditions.iter().for_each(|condition| self.add(&condition.expr, Pull::UP));
        if let Owner::Action(action) = rule.owner {
            self.add(&self.model.actions.members[action].cost.expr, Pull::DOWN);
        }
        for (fact, value) in &rule.effects {
            if self.matters(*fact) {
                self.add(value, self.pulls[*fact]);
            }
        }
    }
}
