//! Expressions as Rust that reads the packed `state` and cannot panic.

use super::{Emitter, number};
use crate::model::{Bounds, Expr, FactId, Operator};
use crate::tables::{Conjunction, Values};
use proc_macro2::{Literal, TokenStream};
use quote::quote;

impl Emitter<'_> {
    /// An `i32`, or an `i64` if any part of it needs one.
    pub(super) fn integer(&self, expr: &Expr) -> TokenStream {
        self.arithmetic(expr, self.is_wide(expr))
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
            Expr::Binary(operator, sides) if comparison(*operator).is_some() => {
                let (symbol, wide) = (comparison(*operator), sides.iter().any(|side| self.is_wide(side)));
                let [left, right] = sides.each_ref().map(|side| self.arithmetic(side, wide));
                quote!((#left #symbol #right))
            }
            _ => {
                let value = self.integer(expr);
                quote!((#value != 0))
            }
        }
    }

    /// Tests the facts that must have one value a word at a time, and then the rest.
    pub(super) fn conjunction(&self, all: &Conjunction) -> TokenStream {
        let pinned: Vec<_> = all.limits.iter().filter_map(|(&fact, values)| Some((fact, values.single()?))).collect();
        let masks = self.layout.mask(pinned.iter().map(|&(fact, _)| fact));
        let words = masks.into_iter().zip(self.layout.pack(pinned)).enumerate().filter(|(_, (mask, _))| *mask != 0);
        let words = words.map(|(word, (mask, value))| {
            let (word, mask, value) = (number(word), number(mask), number(value));
            quote!((state[#word] & #mask == #value))
        });
        let limits = all.limits.iter().filter(|(_, values)| values.single().is_none());
        let limits = limits.map(|(&fact, values)| self.within(fact, values));
        let parts = words.chain(limits).chain(all.tests.iter().map(|test| self.truth(test)));
        quote!((true #(&& #parts)*))
    }

    fn within(&self, fact: FactId, values: &Values) -> TokenStream {
        let field = self.layout.fields[fact];
        let stored = field.read_stored();
        let pieces = values.0.iter().map(|piece| {
            let (low, high) = (number(field.stored(piece.low)), number(field.stored(piece.high)));
            quote!(#low..=#high)
        });
        quote!(::core::matches!(#stored, #(#pieces)|*))
    }

    /// A statement that gives `fact` the value of `expr`, which is in range, in `next`.
    pub(super) fn assignment(&self, fact: FactId, expr: &Expr) -> TokenStream {
        let value = self.integer(expr);
        self.layout.fields[fact].write(&quote!(#value as i32), self.layout.words)
    }

    fn is_wide(&self, expr: &Expr) -> bool {
        !Bounds::I32.covers(expr.bounds(&self.ranges)) || expr.children().any(|child| self.is_wide(child))
    }

    fn arithmetic(&self, expr: &Expr, wide: bool) -> TokenStream {
        let ty = if wide { quote!(i64) } else { quote!(i32) };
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
                let index = self.integer(index);
                let patterns = (1..options.len()).map(|next| number(next - 1)).chain([quote!(_)]);
                let options = options.iter().map(|option| self.arithmetic(option, wide));
                quote!((match #index { #(#patterns => #options,)* }))
            }
            Expr::Binary(operator, sides) if comparison(*operator).is_none() => {
                let [left, right] = sides.each_ref().map(|side| self.arithmetic(side, wide));
                match operator {
                    Operator::Add => quote!(#ty::wrapping_add(#left, #right)),
                    Operator::Sub => quote!(#ty::wrapping_sub(#left, #right)),
                    Operator::Mul => quote!(#ty::wrapping_mul(#left, #right)),
                    Operator::Div => quote!(#ty::checked_div(#left, #right).unwrap_or(0)),
                    Operator::Rem => quote!(#ty::checked_rem(#left, #right).unwrap_or(0)),
                    Operator::Min => quote!(::core::cmp::min(#left, #right)),
                    _ => quote!(::core::cmp::max(#left, #right)),
                }
            }
            Expr::Not(_) | Expr::All(_) | Expr::Any(_) | Expr::Binary(..) => {
                let truth = self.truth(expr);
                quote!((#truth as #ty))
            }
        }
    }
}

fn comparison(operator: Operator) -> Option<TokenStream> {
    match operator {
        Operator::Eq => Some(quote!(==)),
        Operator::Ne => Some(quote!(!=)),
        Operator::Lt => Some(quote!(<)),
        Operator::Le => Some(quote!(<=)),
        Operator::Gt => Some(quote!(>)),
        Operator::Ge => Some(quote!(>=)),
        _ => None,
    }
}
