//! What only an agent needs.

use super::{Emitter, number, switch};
use crate::compiled::Premises;
use crate::model::{Expr, FactId};
use proc_macro2::TokenStream;
use quote::quote;

impl Emitter<'_> {
    pub(super) fn agent(&self) -> TokenStream {
        let model = self.model;
        let is_lean = model.options.lean_agents;
        let conditions = number(model.options.max_conditions);
        let capabilities = model.capabilities.iter().zip(&self.domain.capabilities).map(|(capability, members)| {
            let members = self.action_bits(members);
            let name = &capability.item.name;
            quote!((#name, #members))
        });
        let action_names = (0..model.actions.members.len()).map(|action| model.action_label(action));
        let world_only = self.state_bits(&self.domain.world_only);
        let (running, spared, premises) = (self.running(), self.spared(), self.premises());
        let timing = self.timing_in();
        quote! {
            const LEAN_AGENTS: bool = #is_lean;
            const MAX_CONDITIONS: usize = #conditions;
            const CAPABILITIES: &'static [(&'static str, Self::ActionBits)] = &[#(#capabilities),*];
            const ACTION_NAMES: &'static [&'static str] = &[#(#action_names),*];
            const WORLD_ONLY: Self::Bits = #world_only;

            #running
            #timing
            #spared
            #premises
        }
    }

    fn premises(&self) -> TokenStream {
        let Premises { quiet, amounts, tests } = &self.domain.premises;
        let (quiet, amounts) = (self.state_bits(quiet), self.state_bits(amounts));
        let tested = tests.iter().map(|(_, facts)| self.state_bits(facts));
        let tests = tests.iter().map(|(test, _)| test).enumerate();
        let passes = switch(quote!(test), tests, |test| self.truth(test), quote!(false));
        quote! {
            const QUIET: Self::Bits = #quiet;
            const AMOUNTS: Self::Bits = #amounts;
            const TESTED: &'static [Self::Bits] = &[#(#tested),*];

            #[inline]
            fn passes(test: usize, state: Self::Bits) -> bool {
                #passes
            }
        }
    }

    fn running(&self) -> TokenStream {
        let actions = || self.domain.actions.with_ids();
        let holds = actions().map(|(id, action)| (id, &action.holds)).filter(|(_, holds)| **holds != Expr::TRUE);
        let may_continue = switch(quote!(action), holds, |holds| self.truth(holds), quote!(true));
        let timing = switch(
            quote!(action),
            actions().filter_map(|(id, action)| Some((id, action.duration?))),
            |duration| {
                let (seconds, nanoseconds) = (number(duration.as_secs()), number(duration.subsec_nanos()));
                quote!(::core::option::Option::Some(const { ::core::time::Duration::new(#seconds, #nanoseconds) }))
            },
            quote!(::core::option::Option::None),
        );
        let marked = actions().filter(|(_, action)| action.uninterruptible).map(|(id, _)| (id, ()));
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

    fn timing_in(&self) -> Option<TokenStream> {
        let actions = self.domain.actions.with_ids();
        let read: Vec<_> = actions.filter_map(|(id, action)| Some((id, action.tuned_duration.as_ref()?))).collect();
        read.first()?;
        let duration = |nanoseconds| {
            let nanoseconds = self.integer(nanoseconds);
            let nanoseconds = quote!(::core::cmp::max(#nanoseconds as i64, 0) as u64);
            quote!(::core::option::Option::Some(::core::time::Duration::from_nanos(#nanoseconds)))
        };
        let timing = switch(quote!(action), read, duration, quote!(<Self as __goap::Compiled>::timing(action)));
        Some(quote! {
            #[inline]
            fn timing_in(action: usize, state: Self::Bits) -> ::core::option::Option<::core::time::Duration> {
                #timing
            }
        })
    }

    fn spared(&self) -> Option<TokenStream> {
        let actions = self.domain.actions.with_ids().map(|(id, action)| (id, &action.spares[..]));
        let actions: Vec<_> = actions.filter(|(_, spares)| !spares.is_empty()).collect();
        if actions.is_empty() {
            return None;
        }
        let arm = |spared: &[(FactId, Expr)]| {
            let tests = spared.iter().map(|(fact, condition)| {
                let (field, condition) = (self.layout.fields[*fact], self.truth(condition));
                let (word, bits) = (number(field.word), number(field.mask() << field.shift));
                quote!(if #condition { spared[#word] |= #bits; })
            });
            quote!({ #(#tests)* })
        };
        let body = switch(quote!(action), actions, arm, quote!({}));
        Some(quote! {
            #[inline]
            fn spared(action: usize, state: Self::Bits) -> Self::Bits {
                let mut spared = <Self::Bits as __goap::Bits>::ZERO;
                #body;
                spared
            }
        })
    }
}
