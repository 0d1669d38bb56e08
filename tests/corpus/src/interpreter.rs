//! The meaning of a domain, read straight off its description.

use super::{Expr, Operator, Place, Rule, Spec, State};

/// Where expressions get their values.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    spec: &'a Spec,
    state: &'a [i64],
    arguments: &'a [i64],
}

impl Spec {
    pub fn scope<'a>(&'a self, state: &'a [i64], arguments: &'a [i64]) -> Scope<'a> {
        Scope { spec: self, state, arguments }
    }

    pub fn forbids(&self, state: &[i64]) -> bool {
        self.never.iter().any(|condition| self.scope(state, &[]).value(condition) != 0)
    }
}

impl Scope<'_> {
    pub fn value(&self, expr: &Expr) -> i64 {
        match expr {
            Expr::Literal(_, value) => *value,
            Expr::Parameter(position) => self.arguments[*position],
            Expr::Tunable(index) => self.state[self.state.len() - self.spec.tunables.len() + index],
            Expr::Read(place) => self.state[self.slot(place)],
            Expr::Lookup(constant, at) => {
                self.spec.constants[*constant][self.value(&at[0]) as usize][self.value(&at[1]) as usize]
            }
            Expr::Not(operand) => 1 - self.value(operand),
            Expr::Negate(operand) => -self.value(operand),
            Expr::Abs(operand) => self.value(operand).abs(),
            Expr::Binary(operator, sides) => combine(*operator, self.value(&sides[0]), self.value(&sides[1])),
            Expr::If(parts) => self.value(&parts[if self.value(&parts[0]) != 0 { 1 } else { 2 }]),
        }
    }

    pub fn meets(&self, rule: &Rule) -> bool {
        rule.conditions.iter().all(|condition| self.value(condition) != 0)
    }

    /// The state after `action` and its cost, or `None` where it is not applicable.
    pub fn run(&self, action: &Rule) -> Option<(State, u64)> {
        if !self.meets(action) {
            return None;
        }
        let mut next = self.state.to_vec();
        for effect in &action.effects {
            let (fact, slot) = (&self.spec.facts[effect.place.fact], self.slot(&effect.place));
            let (value, (low, high)) = (self.value(&effect.value), fact.ty.ends());
            let value = effect.change.map_or(value, |change| combine(change, self.state[slot], value));
            if !fact.saturating && (value < low || value > high) {
                return None;
            }
            next[slot] = value.clamp(low, high);
        }
        let cost = action.cost.as_ref().map_or(1, |cost| self.value(cost));
        (!self.spec.forbids(&next)).then_some((next, cost as u64))
    }

    fn slot(&self, place: &Place) -> usize {
        self.spec.facts[place.fact].slots.start + place.index.as_ref().map_or(0, |index| self.value(index) as usize)
    }
}

fn combine(operator: Operator, left: i64, right: i64) -> i64 {
    match operator {
        Operator::And => left & right,
        Operator::Or => left | right,
        Operator::Eq => (left == right).into(),
        Operator::Ne => (left != right).into(),
        Operator::Lt => (left < right).into(),
        Operator::Le => (left <= right).into(),
        Operator::Gt => (left > right).into(),
        Operator::Ge => (left >= right).into(),
        Operator::Add => left + right,
        Operator::Sub => left - right,
        Operator::Mul => left * right,
        Operator::Div => left / right,
        Operator::Rem => left % right,
        Operator::Min => left.min(right),
        Operator::Max => left.max(right),
    }
}
