//! Actions: their masks, the successor generator, and code for what those cannot say.

use super::{Emitter, number, switch};
use crate::compiled::{Chunk, CompiledAction, Masks, Remainder};
use crate::ids::ActionId;
use crate::model::Expr;
use proc_macro2::{Literal, TokenStream};
use quote::quote;

impl Emitter<'_> {
    pub(super) fn actions(&self) -> TokenStream {
        let domain = self.domain;
        let ops = domain.actions.with_ids().map(|(id, action)| self.op(id, action));
        let all = self.action_bits(&domain.action_words.set_of(0..domain.actions.len()));
        let sieve = domain.successor_generator.iter().map(|chunks| {
            let chunks = chunks.iter().map(|chunk| self.chunk(chunk));
            quote!(&[#(#chunks),*])
        });
        let behaviour = if self.layout.is_wide() { from_source() } else { self.masks_and_code() };
        let forbidden = self.truth(&domain.forbidden);
        quote! {
            const OPS: &'static [__goap::Op<Self::Masks>] = &[#(#ops),*];
            const ALL_ACTIONS: Self::ActionBits = #all;
            const SIEVE: &'static [&'static [__goap::Chunk]] = &[#(#sieve),*];

            #behaviour

            #[inline]
            fn forbidden(state: Self::Bits) -> bool {
                #forbidden
            }
        }
    }

    fn masks_and_code(&self) -> TokenStream {
        let look_up = |mask: fn(&Masks) -> &[u64]| {
            let masks =
                self.domain.actions.iter().flat_map(|action| &action.masks).map(|masks| self.state_bits(mask(masks)));
            let ty = self.layout.words.array_type();
            quote! {
                const __MASKS: &[#ty] = &[#(#masks),*];
                __MASKS.get(action).copied().unwrap_or(__goap::Bits::ZERO)
            }
        };
        let (writes, reads) = (look_up(|masks| &masks.writes), look_up(|masks| &masks.reads));
        let finish = switch(
            quote!(code),
            self.domain.remainders.with_ids().skip(1),
            |remainder| self.remainder(remainder),
            quote!(::core::option::Option::Some(0)),
        );
        quote! {
            type Masks = Self::Bits;

            #[inline]
            fn writes(action: usize) -> Self::Bits {
                #writes
            }

            #[inline]
            fn reads(action: usize) -> Self::Bits {
                #reads
            }

            #[inline(always)]
            fn masked(op: &__goap::Op<Self::Masks>, state: Self::Bits) -> Self::Bits {
                __goap::masked(op, state)
            }

            #[inline]
            fn finish(code: u16, state: Self::Bits, next: &mut Self::Bits) -> ::core::option::Option<u32> {
                #finish
            }
        }
    }

    fn op(&self, id: ActionId, action: &CompiledAction) -> TokenStream {
        let (keep, add, code) = match &action.masks {
            Some(masks) => (self.state_bits(&masks.keep), self.state_bits(&masks.add), usize::from(masks.remainder)),
            None => (quote!(()), quote!(()), usize::from(id)),
        };
        let (code, cost) = (number(code), number(action.cost));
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

fn from_source() -> TokenStream {
    quote! {
        type Masks = ();

        fn writes(action: usize) -> Self::Bits {
            __goap::wide::writes::<Self>(action)
        }

        fn reads(action: usize) -> Self::Bits {
            __goap::wide::reads::<Self>(action)
        }

        #[inline]
        fn masked(_: &__goap::Op<()>, state: Self::Bits) -> Self::Bits {
            state
        }

        fn finish(code: u16, state: Self::Bits, next: &mut Self::Bits) -> ::core::option::Option<u32> {
            __goap::wide::finish::<Self>(code, &state, next)
        }
    }
}
