//! What each goal wants, when it applies, and what follows it.

use super::{Emitter, switch};
use crate::ids::RelevanceId;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

impl Emitter<'_> {
    pub(super) fn goals(&self) -> TokenStream {
        let goals = || self.domain.goals.with_ids();
        let masks = self.goal_masks();
        let watched = self.state_bits(&self.domain.watched);
        let wants = goals().filter_map(|(id, goal)| Some((id, goal.wants.as_ref()?)));
        let wants = switch(quote!(goal), wants, |wants| self.condition(wants), quote!(false));
        let when = goals().map(|(id, goal)| (id, &goal.when));
        let when = switch(quote!(goal), when, |when| self.truth(when), quote!(false));
        let one_offs = goals().filter(|(_, goal)| goal.is_one_off).map(|(id, _)| (id, ()));
        let is_one_off = switch(quote!(goal), one_offs, |()| quote!(true), quote!(false));
        let rank = switch(
            quote!(goal),
            goals().map(|(id, goal)| (id, &goal.priority)),
            |priority| {
                let priority = self.integer(priority);
                quote!(#priority as i32)
            },
            quote!(i32::MIN),
        );
        let then = switch(
            quote!(goal),
            goals().map(|(id, goal)| (id, &goal.then)),
            |effects| {
                let assignments = effects.iter().map(|(fact, value)| self.assignment(*fact, value));
                quote!({ #(#assignments)* })
            },
            quote!({}),
        );
        quote! {
            const GOAL_MASKS: &'static [__goap::GoalMasks<Self::Bits, Self::ActionBits>] = #masks;
            const WATCHED: Self::Bits = #watched;

            #[inline]
            fn wants(goal: usize, state: Self::Bits) -> bool {
                #wants
            }

            #[inline]
            fn when(goal: usize, state: Self::Bits) -> bool {
                #when
            }

            #[inline]
            fn is_one_off(goal: usize) -> bool {
                #is_one_off
            }

            #[inline]
            fn rank(goal: usize, state: Self::Bits) -> i32 {
                #rank
            }

            #[inline]
            fn then(goal: usize, state: Self::Bits) -> Self::Bits {
                let mut next = state;
                #then;
                next
            }
        }
    }

    /// Goals may share what matters to them, so each set is written once.
    fn goal_masks(&self) -> TokenStream {
        let name = |id: RelevanceId| format_ident!("__RELEVANT_{}", usize::from(id));
        let (bits, action_bits) = (self.layout.words.array_type(), self.domain.action_words.array_type());
        let sets = self.domain.relevance.with_ids().map(|(id, masks)| {
            let (name, facts, actions) = (name(id), self.state_bits(&masks.facts), self.action_bits(&masks.actions));
            quote!(const #name: (#bits, #action_bits) = (#facts, #actions);)
        });
        let masks = self.domain.goals.iter().map(|goal| {
            let (relevant, wanted) = (name(goal.relevance), self.state_bits(&goal.wanted));
            quote!(__goap::GoalMasks { facts: #relevant.0, actions: #relevant.1, wanted: #wanted })
        });
        quote!({ #(#sets)* &[#(#masks),*] })
    }
}
