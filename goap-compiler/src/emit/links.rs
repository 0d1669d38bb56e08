//! How actions and goals bear on single bits.

use super::Emitter;
use crate::compiled::{Links, Literals};
use proc_macro2::TokenStream;
use quote::quote;

impl Emitter<'_> {
    pub(super) fn links(&self) -> TokenStream {
        let actions = self.domain.action_links.iter().map(|links| self.links_literal(links));
        let goals = self.domain.goal_links.iter().map(|links| self.links_literal(links));
        let never = self.state_bits(&self.domain.never_reads);
        quote! {
            const ACTION_LINKS: &'static [__goap::Links<Self::Bits>] = &[#(#actions),*];
            const GOAL_LINKS: &'static [__goap::Links<Self::Bits>] = &[#(#goals),*];
            const NEVER_READS: Self::Bits = #never;
        }
    }

    fn links_literal(&self, links: &Links) -> TokenStream {
        let (requires, makes) = (self.literals(&links.requires), self.literals(&links.makes));
        let reads = self.state_bits(&links.reads);
        quote!(__goap::Links { requires: #requires, reads: #reads, makes: #makes })
    }

    fn literals(&self, literals: &Literals) -> TokenStream {
        let (ones, zeros) = (self.state_bits(&literals.ones), self.state_bits(&literals.zeros));
        quote!(__goap::Literals { ones: #ones, zeros: #zeros })
    }
}
