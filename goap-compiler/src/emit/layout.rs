//! Where each fact sits in the words of a state.

use super::number;
use crate::model::{Bounds, FactId, Model};
use proc_macro2::{Literal, TokenStream};
use quote::quote;

/// A run of bits in one word, holding a value's distance from `low`.
#[derive(Clone, Copy)]
pub struct Field {
    pub word: usize,
    pub shift: u32,
    pub width: u32,
    pub low: i64,
}

/// An array of words with room for some bits.
#[derive(Clone, Copy)]
pub struct Words {
    pub count: usize,
    pub width: u32,
}

pub struct Layout {
    pub fields: Vec<Field>,
    pub last_target: Field,
    pub words: Words,
}

impl Layout {
    pub fn new(model: &Model) -> Self {
        let last_target = Bounds::new(0, model.targets.members.len() as i64);
        let ranges = model.facts.members.iter().map(|fact| fact.ty.bounds()).chain([last_target]);
        let width = |range: Bounds| u64::BITS - (range.count() - 1).leading_zeros();
        let mut fields: Vec<_> =
            ranges.map(|range| Field { word: 0, shift: 0, width: width(range), low: range.low }).collect();

        // First fit, widest first: booleans fill the gaps, and stay in the order of declaration.
        let mut widest_first: Vec<_> = fields.iter_mut().filter(|field| field.width > 0).collect();
        widest_first.sort_by_key(|field| std::cmp::Reverse(field.width));
        let mut used = vec![0];
        for field in widest_first {
            field.word = used.iter().position(|used| used + field.width <= u64::BITS).unwrap_or(used.len());
            used.resize(used.len().max(field.word + 1), 0);
            field.shift = used[field.word];
            used[field.word] += field.width;
        }
        let words = Words::holding(if let [only] = used[..] { only as usize } else { used.len() * 64 });
        Self { last_target: fields.remove(fields.len() - 1), fields, words }
    }

    pub fn blank(&self) -> Vec<u64> {
        vec![0; self.words.count]
    }

    /// The bits that `facts` take.
    pub fn mask(&self, facts: impl IntoIterator<Item = FactId>) -> Vec<u64> {
        let mut mask = self.blank();
        for field in facts.into_iter().map(|fact| self.fields[fact]) {
            mask[field.word] |= field.mask() << field.shift;
        }
        mask
    }

    /// The bits that are set where the facts have these values.
    pub fn pack(&self, values: impl IntoIterator<Item = (FactId, i64)>) -> Vec<u64> {
        let mut packed = self.blank();
        for (fact, value) in values {
            let field = self.fields[fact];
            packed[field.word] |= field.stored(value) << field.shift;
        }
        packed
    }
}

impl Field {
    pub fn mask(self) -> u64 {
        (1 << self.width) - 1
    }

    pub fn stored(self, value: i64) -> u64 {
        value.wrapping_sub(self.low) as u64 & self.mask()
    }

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
    /// One `u32` if that is enough, else `u64`s.
    pub fn holding(bits: usize) -> Self {
        if bits <= 32 { Self { count: 1, width: 32 } } else { Self { count: bits.div_ceil(64), width: 64 } }
    }

    /// For the sets of goals, of which every agent has several.
    pub fn smallest(bits: usize) -> Self {
        if bits <= 16 { Self { count: 1, width: bits.next_power_of_two().max(8) as u32 } } else { Self::holding(bits) }
    }

    pub fn full(self) -> u64 {
        u64::MAX >> (64 - self.width)
    }

    pub fn word_type(self) -> TokenStream {
        let name = quote::format_ident!("u{}", self.width);
        quote!(#name)
    }

    pub fn array_type(self) -> TokenStream {
        let (word, count) = (self.word_type(), number(self.count));
        quote!([#word; #count])
    }

    pub fn literal(self, words: &[u64]) -> TokenStream {
        let words = words.iter().map(|word| Literal::u64_unsuffixed(word & self.full()));
        quote!([#(#words),*])
    }

    /// The literal with these bits set.
    pub fn set_of(self, members: impl IntoIterator<Item = usize>) -> TokenStream {
        let mut words = vec![0; self.count];
        for member in members {
            words[member / 64] |= 1 << (member % 64);
        }
        self.literal(&words)
    }
}
