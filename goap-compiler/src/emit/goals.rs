//! What each goal wants, when it applies, and what follows it.

use super::{Emitter, switch};
use crate::compiled::CompiledGoal;
use proc_macro2::TokenStream;
use quote::quote;

impl Emitter<'_> {
    pub(super) fn goals(&self) -> TokenStream {
        let goals = || self.domain.goals.with_ids();
        let masks = goals().map(|(_, goal)| self.goal_masks(goal));
        let watched = self.state_bits(&self.domain.watched);
        let wants = goals().filter_map(|(id, goal)| Some((id, goal.wants.as_ref()?)));
        let wants = switch(quote!(goal), wants, |wants| self.condition(wants), quote!(false));
        let when = goals().map(|(id, goal)| (id, &goal.when));
        let when = switch(quote!(goal), when, |when| self.truth(when), quote!(false));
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
            const GOAL_MASKS: &'static [__goap::GoalMasks<Self::Bits, Self::ActionBits>] = &[#(#masks),*];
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

    fn goal_masks(&self, goal: &CompiledGoal) -> TokenStream {
        let (facts, wanted) = (self.state_bits(&goal.relevant_facts), self.state_bits(&goal.wanted));
        let actions = self.action_bits(&goal.relevant_actions);
        quote!(__goap::GoalMasks { facts: #facts, actions: #actions, wanted: #wanted })
    }
}
