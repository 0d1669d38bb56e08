//! `Flags`: the boolean facts as bits, numbered in the order of declaration.

use super::{Emitter, number};
use crate::compiled::{Run, Words};
use proc_macro2::TokenStream;
use quote::quote;

impl Emitter<'_> {
    pub(super) fn flags(&self) -> TokenStream {
        let names: Vec<_> = self.model.facts.members.iter().filter_map(|fact| fact.flag.as_ref()).collect();
        let words = Words { count: names.len().div_ceil(64).max(1), width: 64 };
        let (krate, count, all) = (self.krate, number(words.count), words.literal(&words.set_of(0..names.len())));
        let texts: Vec<_> = names.iter().map(ToString::to_string).collect();
        let docs = texts.iter().map(|name| format!("The flag of `{}`.", name.to_lowercase()));
        let positions = (0..names.len()).map(number);
        let (bits, join, split) = match words.count {
            1 => (quote!(u64), quote!(self.0[0]), quote!([bits])),
            2 => (
                quote!(u128),
                quote!(self.0[0] as u128 | (self.0[1] as u128) << 64),
                quote!([bits as u64, (bits >> 64) as u64]),
            ),
            _ => (quote!([u64; #count]), quote!(self.0), quote!(bits)),
        };
        let (gather, scatter) = self.moves();
        quote! {
            /// A set of the boolean facts, with the methods and operators of the bitflags crate.
            #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
            pub struct Flags([u64; #count]);

            impl Flags {
                #(#[doc = #docs] pub const #names: Self = Self(__goap::flag(#positions));)*
                const __ALL: Self = Self(#all);
                const __NAMES: &'static [&'static str] = &[#(#texts),*];

                /// The raw bits. The first boolean declared is the lowest.
                #[must_use]
                pub const fn bits(&self) -> #bits {
                    #join
                }

                /// The flags in `bits`. Bits that are no fact's are kept, and mean nothing to a state.
                #[must_use]
                pub const fn from_bits_retain(bits: #bits) -> Self {
                    Self(#split)
                }
            }

            #krate::__flags!(#count, #bits);

            impl State {
                /// The boolean facts that hold.
                #[inline]
                #[must_use]
                pub const fn flags(&self) -> Flags {
                    let mut flags = Flags::empty();
                    #(#gather)*
                    flags
                }

                /// Makes these boolean facts true, and all the others false.
                #[inline]
                pub const fn set_flags(&mut self, flags: Flags) {
                    #(#scatter)*
                }

                /// This state with these boolean facts true, and all the others false.
                #[inline]
                #[must_use]
                pub const fn with_flags(mut self, flags: Flags) -> Self {
                    self.set_flags(flags);
                    self
                }
            }
        }
    }

    /// Statements that copy each run of adjacent booleans from the state to the flags, and back.
    fn moves(&self) -> (Vec<TokenStream>, Vec<TokenStream>) {
        let ty = self.layout.words.word_type();
        self.domain.flags.iter().map(|&Run { position, bits }| {
            let (flag_word, flag_shift) = (number(position / 64), number(position % 64));
            let (word, shift, mask) = (number(bits.word), number(bits.shift), number(bits.mask()));
            (
                quote!(flags.0[#flag_word] |= ((self.0[#word] >> #shift & #mask) as u64) << #flag_shift;),
                quote!(self.0[#word] = self.0[#word] & !(#mask << #shift) | ((flags.0[#flag_word] >> #flag_shift & #mask) as #ty) << #shift;),
            )
        })
        .unzip()
    }
}
