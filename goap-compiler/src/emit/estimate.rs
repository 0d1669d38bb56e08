//! The distance tables as byte strings, and the code that indexes them.

use super::layout::Field;
use super::{Emitter, number, switch};
use crate::model::{Bounds, FactId};
use crate::tables::{Classifier, Digit, Guide, Turn};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};
use std::collections::{BTreeMap, BTreeSet};

impl Emitter<'_> {
    /// The tables, and the trait's `estimate` and `policy`.
    pub(super) fn estimates(&self) -> (TokenStream, TokenStream) {
        let statics = self.tables.tables.iter().enumerate().map(|(id, table)| {
            let (name, length, bytes) = (table_name(id), number(table.bytes.len()), Literal::byte_string(&table.bytes));
            quote!(static #name: [u8; #length] = *#bytes;)
        });
        let guides = || self.tables.guides.iter().enumerate().filter(|&(goal, _)| self.tables.wants[goal].is_some());
        let estimate = switch(quote!(goal), guides(), |guide| self.estimate(guide), quote!(__goap::DEAD_END));
        // A goal that can never hold, or has a parameter out of range, is left to the search to refuse.
        let policies = guides().filter_map(|(goal, guide)| Some((goal, guide.policy?)));
        let policy = switch(quote!(goal), policies, |table| self.policy(table), quote!(::core::option::Option::None));
        let functions = quote! {
            #[inline]
            fn estimate(goal: usize, state: Self::Bits) -> u32 {
                #estimate
            }

            #[inline(always)]
            fn policy(goal: usize, state: Self::Bits) -> ::core::option::Option<__goap::Policy> {
                #policy
            }
        };
        (statics.collect(), functions)
    }

    fn estimate(&self, guide: &Guide) -> TokenStream {
        let ids: BTreeSet<usize> = guide.sums.iter().flatten().copied().collect();
        let guards = self.group_guards(ids.iter().copied(), &quote!(0));
        let reads = ids.iter().map(|&id| {
            let (table, name, entry) = (&self.tables.tables[id], format_ident!("distance{id}"), self.entry(id));
            let dead_end = number(u32::MAX >> (32 - 8 * table.width));
            let check = table.has_dead_ends.then(|| quote!(if #name == #dead_end { return __goap::DEAD_END; }));
            quote!(let #name = #entry; #check)
        });
        let sums = guide.sums.iter().map(|sum| {
            let names = sum.iter().map(|id| format_ident!("distance{id}"));
            if sum.iter().all(|&id| self.tables.tables[id].width < 4) {
                quote!(0 #(+ #names)*)
            } else {
                quote!(::core::cmp::min(0u32 #(.saturating_add(#names))*, __goap::DEAD_END - 1))
            }
        });
        let greatest = sums.reduce(|left, right| quote!(::core::cmp::max(#left, #right))).unwrap_or_else(|| quote!(0));
        quote!({ #guards #(#reads)* #greatest })
    }

    fn policy(&self, id: usize) -> TokenStream {
        let (table, name) = (&self.tables.tables[id], table_name(id));
        let guards = self.group_guards([id], &quote!(::core::option::Option::None));
        let (wide, entry) = (table.width == 2, self.index(id));
        let turns = table.turns.iter().map(|&Turn { action, cost, shift }| {
            let (action, cost, shift) = (number(action), number(cost), number(shift));
            quote!(__goap::Turn { action: #action, cost: #cost, shift: #shift })
        });
        quote!({
            #guards
            ::core::option::Option::Some(__goap::Policy { codes: &#name, wide: #wide, turns: &[#(#turns),*], entry: #entry })
        })
    }

    /// Returns `fallback` unless exactly one boolean holds in each group that the tables index.
    ///
    /// No action leads out of such states, so an estimate of zero outside them stays consistent.
    fn group_guards(&self, ids: impl IntoIterator<Item = usize>, fallback: &TokenStream) -> TokenStream {
        let digits = ids.into_iter().flat_map(|id| &self.tables.tables[id].digits);
        let groups = digits.filter_map(|digit| if let Digit::OneOf(facts) = digit { Some(facts) } else { None });
        let guards = groups.collect::<BTreeSet<_>>().into_iter().map(|facts| {
            let bits = self.group_bits(facts);
            quote!({ let bits = #bits; if bits ^ bits.wrapping_sub(1) <= bits.wrapping_sub(1) { return #fallback; } })
        });
        guards.collect()
    }

    /// A group's booleans side by side in a `u64`, the first lowest.
    fn group_bits(&self, facts: &[FactId]) -> TokenStream {
        let fields: Vec<_> = facts.iter().map(|&fact| self.layout.fields[fact]).enumerate().collect();
        let runs =
            fields.chunk_by(|(_, before), (_, field)| field.word == before.word && field.shift == before.shift + 1);
        let runs = runs.map(|run| {
            let (position, field) = run[0];
            let (word, shift, position) = (number(field.word), number(field.shift), number(position));
            let mask = number(u64::MAX >> (64 - run.len()));
            quote!((((state[#word] >> #shift) as u64 & #mask) << #position))
        });
        quote!((#(#runs)|*))
    }

    fn entry(&self, id: usize) -> TokenStream {
        let (name, width, index) = (table_name(id), number(self.tables.tables[id].width), self.index(id));
        quote!(__goap::entry::<#width>(&#name, #index))
    }

    fn index(&self, id: usize) -> TokenStream {
        let table = &self.tables.tables[id];
        let mut terms = Vec::new();
        // Facts that lie side by side in the state and in the index are read as one.
        let mut runs: BTreeMap<(usize, u32), (Field, usize)> = BTreeMap::new();
        let mut stride = 1;
        for digit in &table.digits {
            match digit {
                Digit::OneOf(facts) => {
                    let bits = self.group_bits(facts);
                    terms.push((quote!(#bits.trailing_zeros()), stride));
                }
                Digit::Classes(fact, classes) if classes.len() as u64 == self.ranges[*fact].count() => {
                    let field = self.layout.fields[*fact];
                    let below = runs.remove(&(field.word, field.shift));
                    let run = match below {
                        Some((low, low_stride))
                            if low_stride << low.width == stride && low.width + field.width < 32 =>
                        {
                            (Field { width: low.width + field.width, ..low }, low_stride)
                        }
                        _ => {
                            terms.extend(below.map(|(low, stride)| (low.read_stored(), stride)));
                            (field, stride)
                        }
                    };
                    runs.insert((field.word, field.shift + field.width), run);
                }
                Digit::Classes(fact, classes) => terms.push((self.class(*fact, classes), stride)),
            }
            stride *= digit.radix();
        }
        terms.extend(runs.into_values().map(|(run, stride)| (run.read_stored(), stride)));
        let (values, strides): (Vec<_>, Vec<_>) =
            terms.into_iter().map(|(value, stride)| (value, number(stride))).unzip();
        quote!(0 #(+ #values * #strides)*)
    }

    /// The position of the class that holds the fact's value.
    fn class(&self, fact: FactId, classes: &[Bounds]) -> TokenStream {
        let field = self.layout.fields[fact];
        let stored = field.read_stored();
        let starts = classes[1..].iter().map(|class| number(field.stored(class.low)));
        match Digit::classifier(classes) {
            Classifier::Clamp => {
                let (first_end, last) = (number(field.stored(classes[0].high)), number(classes.len() - 1));
                quote!(::core::cmp::min(#stored.saturating_sub(#first_end), #last))
            }
            Classifier::Compare => quote!((0 #(+ (#stored >= #starts) as u32)*)),
            Classifier::Lookup => {
                let bytes = classes
                    .iter()
                    .zip(0..=u8::MAX)
                    .flat_map(|(class, position)| (0..class.count()).map(move |_| position));
                let bytes =
                    Literal::byte_string(&bytes.chain(std::iter::repeat(0)).take(1 << field.width).collect::<Vec<_>>());
                quote!(__goap::entry::<1>(#bytes, #stored))
            }
            Classifier::Search => quote!((<[u32]>::partition_point(&[#(#starts),*], |&start| start <= #stored) as u32)),
        }
    }
}

fn table_name(id: usize) -> Ident {
    format_ident!("__TABLE_{id}")
}
