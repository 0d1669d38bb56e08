//! Expressions and conditions, on a packed state.

use super::{Program, stored};
use goap_compiler::compiled::PackedCondition;
use goap_compiler::model::{Expr, FactId};
use goap_core::__private::Bits;

impl Program {
    /// As [`Expr::evaluate`].
    #[inline]
    pub fn value(&self, expr: &Expr, state: &[u64]) -> i64 {
        match *expr {
            Expr::Const(value) => value,
            Expr::Fact(fact) => {
                self.fields.get(fact).map_or(0, |&field| i64::from(field.low) + i64::from(stored(field, state)))
            }
            _ => self.operation(expr, state),
        }
    }

    fn operation(&self, expr: &Expr, state: &[u64]) -> i64 {
        match expr {
            Expr::Const(_) | Expr::Fact(_) => self.value(expr, state),
            Expr::Not(operand) => (!self.is_true(operand, state)).into(),
            Expr::Abs(operand) => self.value(operand, state).wrapping_abs(),
            Expr::Binary(operator, sides) => operator.apply(self.value(&sides[0], state), self.value(&sides[1], state)),
            Expr::All(operands) => operands.iter().all(|each| self.is_true(each, state)).into(),
            Expr::Any(operands) => operands.iter().any(|each| self.is_true(each, state)).into(),
            Expr::Select(index, options) => {
                self.value(&options[goap_shared::pick(self.value(index, state), options.len())], state)
            }
        }
    }

    #[inline]
    pub fn is_true(&self, expr: &Expr, state: &[u64]) -> bool {
        self.value(expr, state) != 0
    }

    #[inline]
    pub fn meets(&self, condition: &PackedCondition, state: &[u64]) -> bool {
        let word = |index: usize| state.get(index).copied().unwrap_or(0);
        condition.words.iter().all(|test| word(test.word) & test.mask == test.value)
            && condition.intervals.iter().all(|(field, intervals)| {
                let stored = word(field.word).wrapping_shr(field.shift) & field.mask();
                intervals.iter().any(|&[low, high]| (low..=high).contains(&stored))
            })
            && condition.tests.iter().all(|test| self.is_true(test, state))
    }

    /// Gives each fact in `next` the value, which is in range, that its expression has in `state`.
    #[inline]
    pub fn assign<B: Bits<Word = u64>>(&self, effects: &[(FactId, Expr)], state: &B, next: &mut B) {
        for (fact, value) in effects {
            self.fields[*fact].set(next, self.value(value, state.words()) as i32);
        }
    }
}
