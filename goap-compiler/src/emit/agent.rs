//! The sizes and names that only an agent needs.

use super::{Emitter, number, switch};
use crate::model::{Action, Expr, FactId};
use proc_macro2::TokenStream;
use quote::quote;

impl Emitter<'_> {
    pub(super) fn agent(&self) -> TokenStream {
        let (model, layout) = (self.model, &self.layout);
        let rests = number(model.options.max_rests);
        let rest_planes = number(model.options.max_rests.ilog2() + 1);
        let conditions = number(model.options.max_conditions);
        let capabilities = model.capabilities.iter().map(|capability| {
            let members = self.action_words().set_of(capability.actions.iter().copied());
            let name = &capability.item.name;
            quote!((#name, #members))
        });
        let action_names = (0..model.actions.members.len()).map(|action| model.action_label(action));
        let facts = &model.facts.members;
        let world_only = layout.words.literal(&layout.mask((0..facts.len()).filter(|&fact| facts[fact].world_only)));
        let spared = self.spared();
        quote! {
            type RestTimes = [u64; #rests];
            type RestPlanes = [Self::ActionBits; #rest_planes];
            type PerCondition<__T: ::core::marker::Copy + ::core::marker::Send + ::core::marker::Sync + 'static> =
                __goap::ArrayVec<__T, #conditions>;

            const MAX_CONDITIONS: usize = #conditions;
            const CAPABILITIES: &'static [(&'static str, Self::ActionBits)] = &[#(#capabilities),*];
            const ACTION_NAMES: &'static [&'static str] = &[#(#action_names),*];
            const WORLD_ONLY: Self::Bits = #world_only;

            #spared
        }
    }

    fn spared(&self) -> Option<TokenStream> {
        let actions = self.model.actions.members.iter().map(spared_facts).enumerate();
        let actions: Vec<_> = actions.filter(|(_, spared)| !spared.is_empty()).collect();
        if actions.is_empty() {
            return None;
        }
        let arm = |spared: Vec<(FactId, Expr)>| {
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

fn spared_facts(action: &Action) -> Vec<(FactId, Expr)> {
    let conditions = action.effects.iter().map(|effect| (effect.fact, effect.spares_fact()));
    conditions.filter(|(_, condition)| *condition != Expr::FALSE).collect()
}
