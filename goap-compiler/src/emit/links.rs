//! How actions and goals bear on single bits, from which the planner narrows a search to its start.

use super::Emitter;
use crate::model::{Expr, FactId};
use crate::tables::{Conjunction, Step};
use proc_macro2::TokenStream;
use quote::quote;

/// With fewer actions, searches are too short to repay the flash.
const FEWEST_ACTIONS: usize = 17;

/// With more words of actions, the links weigh more on the build than they are likely to save.
const MOST_WORDS: usize = 8192;

impl Emitter<'_> {
    pub(super) fn links(&self) -> TokenStream {
        let (steps, words) = (&self.tables.steps, self.layout.words);
        let (mut actions, mut goals) = (Vec::new(), Vec::new());
        if steps.len() >= FEWEST_ACTIONS && steps.len() * words.count <= MOST_WORDS {
            let idle = Step::test(Conjunction::default());
            actions.extend(steps.iter().map(|step| self.links_of(step.as_ref().unwrap_or(&idle))));
            goals.extend(
                self.tables.wants.iter().map(|wants| self.links_of(&Step::test(wants.clone().unwrap_or_default()))),
            );
        }
        let never = words.literal(&self.layout.mask(self.model.never.iter().flat_map(|clause| clause.expr.facts())));
        quote! {
            const ACTION_LINKS: &'static [__goap::Links<Self::Bits>] = &[#(#actions),*];
            const GOAL_LINKS: &'static [__goap::Links<Self::Bits>] = &[#(#goals),*];
            const NEVER_READS: Self::Bits = #never;
        }
    }

    fn links_of(&self, step: &Step) -> TokenStream {
        let limits = || step.requires.limits.iter();
        let requires = self.literals(limits().filter_map(|(&fact, values)| Some((fact, Some(values.single()?)))));
        let makes = self.literals(step.effects.iter().map(|(&fact, value)| (fact, value.constant())));
        let ranged = limits().filter(|(_, values)| values.single().is_none()).map(|(&fact, _)| fact);
        let computed =
            step.requires.tests.iter().chain(step.effects.values()).chain([&step.cost]).flat_map(Expr::facts);
        let reads = self.layout.words.literal(&self.layout.mask(ranged.chain(computed)));
        quote!(__goap::Links { requires: #requires, reads: #reads, makes: #makes })
    }

    /// The bits of these values; a fact without one has each of its bits both ways.
    fn literals(&self, values: impl Iterator<Item = (FactId, Option<i64>)>) -> TokenStream {
        let (mut ones, mut zeros) = (self.layout.blank(), self.layout.blank());
        for (fact, value) in values {
            let field = self.layout.fields[fact];
            ones[field.word] |= value.map_or(field.mask(), |value| field.stored(value)) << field.shift;
            zeros[field.word] |= value.map_or(field.mask(), |value| field.mask() ^ field.stored(value)) << field.shift;
        }
        let (ones, zeros) = (self.layout.words.literal(&ones), self.layout.words.literal(&zeros));
        quote!(__goap::Literals { ones: #ones, zeros: #zeros })
    }
}
