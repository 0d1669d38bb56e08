//! Actions as masks, with code for only what masks cannot say.

use super::{Emitter, number, switch};
use crate::model::{Action, Clause, Expr, FactId};
use crate::tables::{Conjunction, Step};
use proc_macro2::TokenStream;
use quote::quote;
use std::collections::BTreeMap;

/// What is left of an action after the sieve and the masks. Actions that agree share their code.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Remainder {
    requires: Conjunction,
    effects: Vec<(FactId, Expr)>,
    cost: Option<Expr>,
}

impl Emitter<'_> {
    pub(super) fn actions(&self) -> TokenStream {
        let actions = &self.model.actions.members;
        let mut codes = BTreeMap::from([(Remainder::default(), 0)]);
        let ops: Vec<_> = actions
            .iter()
            .zip(&self.tables.steps)
            .map(|(action, step)| self.op(action, step.as_ref(), &mut codes))
            .collect();
        let finish = switch(
            quote!(code),
            codes.iter().filter(|(_, code)| **code != 0).map(|(remainder, &code)| (code, remainder)),
            |remainder| self.remainder(remainder),
            quote!(::core::option::Option::Some(0)),
        );
        let (all, sieve) = (self.action_words().set_of(0..actions.len()), self.sieve());
        let forbidden = self.truth(&Expr::any(self.model.never.iter().map(|clause| clause.expr.clone())));
        let running = self.running();
        quote! {
            const OPS: &'static [__goap::Op<Self::Bits>] = &[#(#ops),*];
            const ALL_ACTIONS: Self::ActionBits = #all;
            const SIEVE: &'static [&'static [__goap::Chunk]] = #sieve;

            #[inline]
            fn finish(code: u16, state: Self::Bits, next: &mut Self::Bits) -> ::core::option::Option<u32> {
                #finish
            }

            #[inline]
            fn forbidden(state: Self::Bits) -> bool {
                #forbidden
            }

            #running
        }
    }

    fn op(&self, action: &Action, step: Option<&Step>, codes: &mut BTreeMap<Remainder, usize>) -> TokenStream {
        let (mut keep, mut add) = (vec![u64::MAX; self.layout.words.count], self.layout.blank());
        let (mut remainder, mut cost) = (Remainder::default(), 0);
        if let Some(step) = step {
            for (&fact, value) in &step.effects {
                let field = self.layout.fields[fact];
                let change = if let Some(value) = value.constant() {
                    keep[field.word] &= !(field.mask() << field.shift);
                    field.stored(value)
                } else if let Some(amount) = step.increment(fact) {
                    amount as u64
                } else {
                    remainder.effects.push((fact, value.clone()));
                    0
                };
                add[field.word] = add[field.word].wrapping_add(change << field.shift);
            }
            remainder.requires = step.requires.clone();
            remainder.requires.limits.retain(|&fact, values| !self.is_sieved(fact, values));
            match step.cost.constant() {
                Some(constant) => cost = constant.clamp(0, u32::MAX.into()),
                None => remainder.cost = Some(step.cost.clone()),
            }
        }
        let unused = codes.len();
        let (code, cost) = (number(*codes.entry(remainder).or_insert(unused)), number(cost));
        let (keep, add) = (self.layout.words.literal(&keep), self.layout.words.literal(&add));
        let target = number(action.target.map_or(0, |target| target + 1));
        quote!(__goap::Op { keep: #keep, add: #add, cost: #cost, code: #code, target: #target })
    }

    fn remainder(&self, remainder: &Remainder) -> TokenStream {
        let requires = self.conjunction(&remainder.requires);
        let effects = remainder.effects.iter().map(|(fact, value)| self.assignment(*fact, value));
        let cost = self.integer(remainder.cost.as_ref().unwrap_or(&Expr::Const(0)));
        quote! {
            if #requires {
                #(#effects)*
                ::core::option::Option::Some(#cost as u32)
            } else {
                ::core::option::Option::None
            }
        }
    }

    /// What only the agent needs to know of an action.
    fn running(&self) -> TokenStream {
        let actions = || self.model.actions.members.iter().enumerate();
        let holds =
            actions().filter(|(_, action)| !action.holds.is_empty()).map(|(index, action)| (index, all(&action.holds)));
        let may_continue = switch(quote!(action), holds, |holds| self.truth(&holds), quote!(true));
        let timing = switch(
            quote!(action),
            actions().filter_map(|(index, action)| Some((index, action.duration?))),
            |duration| {
                let (seconds, nanoseconds) = (number(duration.as_secs()), number(duration.subsec_nanos()));
                quote!(::core::option::Option::Some(const { ::core::time::Duration::new(#seconds, #nanoseconds) }))
            },
            quote!(::core::option::Option::None),
        );
        let marked = actions().filter(|(_, action)| action.uninterruptible).map(|(index, _)| (index, ()));
        let uninterruptible = switch(quote!(action), marked, |()| quote!(true), quote!(false));
        quote! {
            #[inline]
            fn may_continue(action: usize, state: Self::Bits) -> bool {
                #may_continue
            }

            #[inline]
            fn timing(action: usize) -> ::core::option::Option<::core::time::Duration> {
                #timing
            }

            #[inline]
            fn uninterruptible(action: usize) -> bool {
                #uninterruptible
            }
        }
    }
}

pub(super) fn all(clauses: &[Clause]) -> Expr {
    Expr::all(clauses.iter().map(|clause| clause.expr.clone()))
}
