//! What each goal wants, when it applies, and what follows it.

use super::actions::all;
use super::{Emitter, switch};
use crate::model::{Effect, Expr, Goal, Operator};
use crate::tables::Relevance;
use proc_macro2::TokenStream;
use quote::quote;

impl Emitter<'_> {
    pub(super) fn goals(&self) -> TokenStream {
        let goals = || self.model.goals.members.iter().enumerate();
        let masks = goals().map(|(index, goal)| self.goal_masks(goal, &self.tables.relevance[index]));
        let clauses = goals().flat_map(|(_, goal)| goal.wants.iter().chain(&goal.when).chain([&goal.priority]));
        let watched = self.layout.words.literal(&self.layout.mask(clauses.flat_map(|clause| clause.expr.facts())));
        let wants = self.tables.wants.iter().enumerate().filter_map(|(index, wants)| Some((index, wants.as_ref()?)));
        let wants = switch(quote!(goal), wants, |wants| self.conjunction(wants), quote!(false));
        let when = goals().map(|(index, goal)| (index, all(&goal.when)));
        let when = switch(quote!(goal), when, |when| self.truth(&when), quote!(false));
        let rank = switch(
            quote!(goal),
            goals().map(|(index, goal)| (index, &goal.priority.expr)),
            |priority| {
                let priority = self.integer(priority);
                quote!(#priority as i32)
            },
            quote!(i32::MIN),
        );
        let then = switch(
            quote!(goal),
            goals().map(|(index, goal)| {
                (index, goal.then.iter().map(|effect| (effect.fact, self.clamped(effect))).collect())
            }),
            |effects: Vec<_>| {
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

    fn goal_masks(&self, goal: &Goal, relevance: &Relevance) -> TokenStream {
        let layout = &self.layout;
        let facts = layout.mask((0..relevance.needs.len()).filter(|&fact| relevance.needs[fact].matters()));
        let facts = layout.words.literal(&facts);
        let actions = self.action_words().set_of(relevance.actions.iter().copied());
        let wanted = layout.words.literal(&layout.mask(goal.wants.iter().flat_map(|clause| clause.expr.facts())));
        quote!(__goap::GoalMasks { facts: #facts, actions: #actions, wanted: #wanted })
    }

    fn clamped(&self, effect: &Effect) -> Expr {
        let range = self.ranges[effect.fact];
        let at_least_low = Expr::binary(Operator::Max, effect.value.expr.clone(), Expr::Const(range.low));
        Expr::binary(Operator::Min, at_least_low, Expr::Const(range.high))
    }
}
