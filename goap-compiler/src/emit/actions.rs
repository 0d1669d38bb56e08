//! Actions: their masks, the successor generator, and code for what those cannot say.

use super::{Emitter, number, switch};
use crate::compiled::{Chunk, CompiledAction, Remainder};
use crate::model::Expr;
use proc_macro2::{Literal, TokenStream};
use quote::quote;

impl Emitter<'_> {
    pub(super) fn actions(&self) -> TokenStream {
        let domain = self.domain;
        let ops = domain.actions.iter().map(|action| self.op(action));
        let writes = domain.actions.iter().map(|action| self.state_bits(&action.writes));
        let reads = domain.actions.iter().map(|action| self.state_bits(&action.reads));
        let all = self.action_bits(&domain.action_words.set_of(0..domain.actions.len()));
        let sieve = domain.successor_generator.iter().map(|chunks| {
            let chunks = chunks.iter().map(|chunk| self.chunk(chunk));
            quote!(&[#(#chunks),*])
        });
        let finish = switch(
            quote!(code),
            domain.remainders.with_ids().skip(1),
            |remainder| self.remainder(remainder),
            quote!(::core::option::Option::Some(0)),
        );
        let forbidden = self.truth(&domain.forbidden);
        quote! {
            const OPS: &'static [__goap::Op<Self::Bits>] = &[#(#ops),*];
            const WRITES: &'static [Self::Bits] = &[#(#writes),*];
            const READS: &'static [Self::Bits] = &[#(#reads),*];
            const ALL_ACTIONS: Self::ActionBits = #all;
            const SIEVE: &'static [&'static [__goap::Chunk]] = &[#(#sieve),*];

            #[inline]
            fn finish(code: u16, state: Self::Bits, next: &mut Self::Bits) -> ::core::option::Option<u32> {
                #finish
            }

            #[inline]
            fn forbidden(state: Self::Bits) -> bool {
                #forbidden
            }
        }
    }

    fn op(&self, action: &CompiledAction) -> TokenStream {
        let (keep, add) = (self.state_bits(&action.keep), self.state_bits(&action.add));
        let (code, cost) = (number(usize::from(action.remainder)), number(action.cost));
        let target = number(action.target.map_or(0, |target| usize::from(target) + 1));
        quote!(__goap::Op { keep: #keep, add: #add, cost: #cost, code: #code, target: #target })
    }

    fn chunk(&self, Chunk { bits, rows }: &Chunk) -> TokenStream {
        let row_bytes = self.domain.action_words.width as usize / 8;
        let mut bytes = Vec::with_capacity(rows.len() * row_bytes);
        rows.iter().for_each(|row| bytes.extend_from_slice(&row.to_le_bytes()[..row_bytes]));
        let (word, shift, mask) = (number(bits.word), number(bits.shift), number(bits.mask()));
        let rows = Literal::byte_string(&bytes);
        quote!(__goap::Chunk { word: #word, shift: #shift, mask: #mask, rows: #rows })
    }

    fn remainder(&self, remainder: &Remainder) -> TokenStream {
        let requires = self.condition(&remainder.requires);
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
}
