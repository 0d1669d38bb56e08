//! Packed words as literals, and the code that reads and writes a fact in them.

use super::number;
use crate::compiled::{BitField, Words};
use proc_macro2::{Literal, TokenStream};
use quote::quote;

/// More words take rustc less time as their usual value and the exceptions.
const MOST_LISTED: usize = 16;

impl BitField {
    /// Its bits in `state`, as a `u32`.
    pub fn read_stored(self) -> TokenStream {
        let (word, shift) = (Literal::usize_suffixed(self.word), Literal::u32_suffixed(self.shift));
        let mask = Literal::u32_suffixed(self.mask() as u32);
        quote!(((state[#word] >> #shift) as u32 & #mask))
    }

    /// Its value in `state`, as an `i32`.
    pub fn read(self) -> TokenStream {
        let (stored, low) = (self.read_stored(), number(self.low));
        if self.low == 0 { quote!((#stored as i32)) } else { quote!(i32::wrapping_add(#stored as i32, #low)) }
    }

    /// A statement that gives it `value`, an `i32` in range, in `next`.
    pub fn write(self, value: &TokenStream, words: Words) -> TokenStream {
        let (word, shift, low) = (number(self.word), number(self.shift), number(self.low));
        let (keep, ty) = (number(!(self.mask() << self.shift) & words.full()), words.word_type());
        quote!(next[#word] = next[#word] & #keep | (i32::wrapping_sub(#value, #low) as u32 as #ty) << #shift;)
    }

    /// Its `__private::Field`.
    pub fn literal(self) -> TokenStream {
        let (word, shift, mask, low) = (number(self.word), number(self.shift), number(self.mask()), number(self.low));
        quote!(__goap::Field { word: #word, shift: #shift, mask: #mask, low: #low })
    }
}

impl Words {
    pub fn word_type(self) -> TokenStream {
        let name = quote::format_ident!("u{}", self.width);
        quote!(#name)
    }

    pub fn array_type(self) -> TokenStream {
        let (word, count) = (self.word_type(), number(self.count));
        quote!([#word; #count])
    }

    pub fn literal(self, words: &[u64]) -> TokenStream {
        let most = |usual: &u64| {
            words.len() > MOST_LISTED && words.iter().filter(|word| *word == usual).count() > words.len() / 2
        };
        if let Some(usual) = [0, u64::MAX].into_iter().find(most) {
            let others: Vec<_> = (0..words.len()).filter(|&offset| words[offset] != usual).collect();
            let (offsets, others) = (offsets(others.iter().copied()), others.iter().map(|&offset| words[offset]));
            return quote!(__goap::scattered_words(#usual, #offsets, &[#(#others),*]));
        }
        let words = words.iter().map(|word| Literal::u64_unsuffixed(word & self.full()));
        quote!([#(#words),*])
    }
}

/// As `scatter` takes them.
pub fn offsets(offsets: impl Iterator<Item = usize>) -> Literal {
    Literal::byte_string(&offsets.flat_map(|offset| (offset as u32).to_le_bytes()).collect::<Vec<_>>())
}
