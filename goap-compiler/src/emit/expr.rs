//! Expressions as Rust that reads the packed `state` and cannot panic.

use super::{Emitter, number};
use crate::compiled::PackedCondition;
use crate::model::{Bounds, Expr, FactId, Operator};
use proc_macro2::{Literal, TokenStream};
use quote::quote;

impl Emitter<'_> {
    /// An `i32`, or an `i64` if any part of it needs one.
    pub(super) fn integer(&self, expr: &Expr) -> TokenStream {
        self.arithmetic(expr, self.is_wide(expr))
    }

    /// A `u32`, whatever the state.
    pub(super) fn clamped_cost(&self, cost: &Expr) -> TokenStream {
        let cost = self.integer(cost);
        quote!(::core::cmp::Ord::clamp(#cost as i64, 0, u32::MAX as i64) as u32)
    }

    pub(super) fn truth(&self, expr: &Expr) -> TokenStream {
        match expr {
            Expr::Const(value) => self.rust_value(crate::model::Type::Bool, *value),
            Expr::Not(operand) => {
                let operand = self.truth(operand);
                quote!((!#operand))
            }
            Expr::All(operands) => {
                let operands = operands.iter().map(|each| self.truth(each));
                quote!((#(#operands)&&*))
            }
            Expr::Any(operands) => {
                let operands = operands.iter().map(|each| self.truth(each));
                quote!((#(#operands)||*))
            }
            Expr::Binary(operator, sides) if operator.compares() => {
                let wide = sides.iter().any(|side| self.is_wide(side));
                operation(*operator, &integer_type(wide), sides.each_ref().map(|side| self.arithmetic(side, wide)))
            }
            _ => {
                let value = self.integer(expr);
                quote!((#value != 0))
            }
        }
    }

    pub(super) fn condition(&self, condition: &PackedCondition) -> TokenStream {
        let words = condition.words.iter().map(|test| {
            let (word, mask, value) = (number(test.word), number(test.mask), number(test.value));
            quote!((state[#word] & #mask == #value))
        });
        let intervals = condition.intervals.iter().map(|(field, intervals)| {
            let stored = field.read_stored();
            let patterns = intervals.iter().map(|ends| ends.map(number)).map(|[low, high]| quote!(#low..=#high));
            quote!(::core::matches!(#stored, #(#patterns)|*))
        });
        let parts = words.chain(intervals).chain(condition.tests.iter().map(|test| self.truth(test)));
        quote!((true #(&& #parts)*))
    }

    /// A statement that gives `fact` the value of `expr`, which is in range, in `next`.
    pub(super) fn assignment(&self, fact: FactId, expr: &Expr) -> TokenStream {
        let value = self.integer(expr);
        self.layout.fields[fact].write(&quote!(#value as i32), self.layout.words)
    }

    fn is_wide(&self, expr: &Expr) -> bool {
        !Bounds::I32.covers(expr.bounds(&self.domain.ranges)) || expr.children().any(|child| self.is_wide(child))
    }

    fn arithmetic(&self, expr: &Expr, wide: bool) -> TokenStream {
        let ty = integer_type(wide);
        match expr {
            Expr::Const(value) => {
                // With a suffix, since rustc's inference is quadratic in an expression's untyped literals.
                let value = if wide { Literal::i64_suffixed(*value) } else { Literal::i32_suffixed(*value as i32) };
                quote!((#value))
            }
            Expr::Fact(fact) => {
                let value = self.layout.fields[*fact].read();
                if wide { quote!((#value as i64)) } else { value }
            }
            Expr::Abs(operand) => {
                let operand = self.arithmetic(operand, wide);
                quote!(#ty::wrapping_abs(#operand))
            }
            Expr::Select(index, options) => {
                // The arms pick as `goap_shared::pick` does.
                let first = if index.bounds(&self.domain.ranges).low < 0 { quote!(..=0) } else { quote!(0) };
                let patterns = [first].into_iter().chain((1..).map(number)).take(options.len() - 1).chain([quote!(_)]);
                let index = self.integer(index);
                let options = options.iter().map(|option| self.arithmetic(option, wide));
                quote!((match #index { #(#patterns => #options,)* }))
            }
            Expr::Binary(operator, sides) if !operator.compares() => {
                operation(*operator, &ty, sides.each_ref().map(|side| self.arithmetic(side, wide)))
            }
            Expr::Not(_) | Expr::All(_) | Expr::Any(_) | Expr::Binary(..) => {
                let truth = self.truth(expr);
                quote!((#truth as #ty))
            }
        }
    }
}

fn integer_type(wide: bool) -> TokenStream {
    if wide { quote!(i64) } else { quote!(i32) }
}

/// [`Operator::apply`] on two integers of type `ty`, except that a comparison gives a `bool`.
fn operation(operator: Operator, ty: &TokenStream, [left, right]: [TokenStream; 2]) -> TokenStream {
    match operator {
        Operator::Add => quote!(#ty::wrapping_add(#left, #right)),
        Operator::Sub => quote!(#ty::wrapping_sub(#left, #right)),
        Operator::Mul => quote!(#ty::wrapping_mul(#left, #right)),
        Operator::Div => quote!(#ty::checked_div(#left, #right).unwrap_or(0)),
        Operator::Rem => quote!(#ty::checked_rem(#left, #right).unwrap_or(0)),
        Operator::Min => quote!(::core::cmp::min(#left, #right)),
        Operator::Max => quote!(::core::cmp::max(#left, #right)),
        Operator::Eq => quote!((#left == #right)),
        Operator::Ne => quote!((#left != #right)),
        Operator::Lt => quote!((#left < #right)),
        Operator::Le => quote!((#left <= #right)),
        Operator::Gt => quote!((#left > #right)),
        Operator::Ge => quote!((#left >= #right)),
    }
}
