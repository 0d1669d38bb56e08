//! The distance tables as byte strings, and the code that indexes them.

use super::{Emitter, number, switch};
use crate::compiled::{Digit, Group, Run};
use crate::ids::TableId;
use crate::tables::{Heuristic, Table, Turn};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};
use std::collections::BTreeSet;

impl Emitter<'_> {
    /// The tables, and the trait's `estimate` and `policy`.
    pub(super) fn estimates(&self) -> (TokenStream, TokenStream) {
        let statics = self.domain.tables.with_ids().map(|(id, indexed)| {
            let (name, bytes) = (table_name(id), &indexed.table.bytes);
            let (length, bytes) = (number(bytes.len()), Literal::byte_string(bytes));
            quote!(static #name: [u8; #length] = *#bytes;)
        });
        let possible = || self.domain.goals.with_ids().filter(|(_, goal)| goal.wants.is_some());
        let heuristics = possible().map(|(id, goal)| (id, &goal.heuristic));
        let estimate = switch(quote!(goal), heuristics, |heuristic| self.estimate(heuristic), quote!(__goap::DEAD_END));
        // A goal that can never hold, or has a parameter out of range, is left to the search to refuse.
        let policies = possible().filter_map(|(id, goal)| Some((id, goal.heuristic.policy?)));
        let policy = switch(quote!(goal), policies, |table| self.policy(table), quote!(::core::option::Option::None));
        let (estimate, policy) = match self.domain.tuning {
            None => (estimate, policy),
            Some(_) => (
                quote!(__goap::rescaled(Self, goal, state, (|| #estimate)())),
                quote!(if __goap::is_retuned(Self, goal, state) { ::core::option::Option::None } else { #policy }),
            ),
        };
        let functions = quote! {
            #[inline]
            fn estimate(goal: usize, state: Self::Bits) -> u32 {
                #estimate
            }

            #[inline(always)]
            fn policy(goal: usize, state: Self::Bits) -> ::core::option::Option<__goap::Policy<'static>> {
                #policy
            }
        };
        (statics.collect(), functions)
    }

    fn table(&self, id: TableId) -> &Table {
        &self.domain.tables[id].table
    }

    fn estimate(&self, heuristic: &Heuristic) -> TokenStream {
        let ids: BTreeSet<TableId> = heuristic.sums.iter().flatten().copied().collect();
        let guards = self.group_guards(ids.iter().copied(), &quote!(0));
        let reads = ids.iter().map(|&id| {
            let (table, name, entry) = (self.table(id), distance_name(id), self.entry(id));
            let dead_end = number(u32::MAX >> (32 - 8 * table.width));
            let check = table.has_dead_ends.then(|| quote!(if #name == #dead_end { return __goap::DEAD_END; }));
            quote!(let #name = #entry; #check)
        });
        let sums = heuristic.sums.iter().map(|sum| {
            let names = sum.iter().copied().map(distance_name);
            if sum.iter().all(|&id| self.table(id).width < 4) {
                quote!(0 #(+ #names)*)
            } else {
                quote!(::core::cmp::min(0u32 #(.saturating_add(#names))*, __goap::DEAD_END - 1))
            }
        });
        let greatest = sums.reduce(|left, right| quote!(::core::cmp::max(#left, #right))).unwrap_or_else(|| quote!(0));
        quote!({ #guards #(#reads)* #greatest })
    }

    /// The body of the trait's `rebuilt_estimate`, whose `distances` hold a goal's tables one after another.
    pub(super) fn rebuilt_estimates(&self) -> TokenStream {
        let heuristics = self.domain.goals.with_ids().map(|(id, goal)| (id, &goal.heuristic));
        let estimate = |heuristic: &Heuristic| {
            let guards = self.group_guards(heuristic.sums.iter().flatten().copied(), &quote!(0));
            let mut end = 0;
            let mut read = |&id: &TableId| {
                let (table, index, offset) = (self.table(id), self.index(id), number(end));
                end += table.bytes.len() / table.width;
                quote!(__goap::rebuilt_entry(distances, #offset + #index))
            };
            let sums = heuristic.sums.iter().map(|sum| sum.iter().map(&mut read).collect::<Vec<_>>());
            let sums = sums.map(|reads| quote!(0 #(+ #reads)*));
            let greatest = sums.reduce(|left, right| quote!(::core::cmp::max(#left, #right)));
            quote!({ #guards __goap::rebuilt_total(#greatest) })
        };
        switch(quote!(goal), heuristics.filter(|(_, it)| it.blueprint.is_some()), estimate, quote!(0))
    }

    fn policy(&self, id: TableId) -> TokenStream {
        let (table, name) = (self.table(id), table_name(id));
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
    fn group_guards(&self, ids: impl IntoIterator<Item = TableId>, fallback: &TokenStream) -> TokenStream {
        let groups: BTreeSet<_> = ids.into_iter().flat_map(|id| self.domain.tables[id].groups()).collect();
        // `bits ^ (bits - 1)` keeps the lowest set bit and those below. It exceeds `bits - 1` only
        // if there is such a bit and none above it.
        let guards = groups.into_iter().map(group_bits).map(|bits| {
            quote!({ let bits = #bits; if bits ^ bits.wrapping_sub(1) <= bits.wrapping_sub(1) { return #fallback; } })
        });
        guards.collect()
    }

    fn entry(&self, id: TableId) -> TokenStream {
        let (name, width, index) = (table_name(id), number(self.table(id).width), self.index(id));
        quote!(__goap::entry::<#width>(&#name, #index))
    }

    fn index(&self, id: TableId) -> TokenStream {
        let terms = self.domain.tables[id].index.iter().map(|(each, stride)| {
            let (value, stride) = (digit(each), number(*stride));
            quote!(#value * #stride)
        });
        quote!(0 #(+ #terms)*)
    }
}

fn digit(digit: &Digit) -> TokenStream {
    match digit {
        Digit::Stored(field) => field.read_stored(),
        Digit::Holder(group) => {
            let bits = group_bits(group);
            quote!(#bits.trailing_zeros())
        }
        Digit::Clamp { field, first_end, last } => {
            let (stored, first_end, last) = (field.read_stored(), number(*first_end), number(*last));
            quote!(::core::cmp::min(#stored.saturating_sub(#first_end), #last))
        }
        Digit::Compare { field, starts } => {
            let (stored, starts) = (field.read_stored(), starts.iter().copied().map(number));
            quote!((0 #(+ (#stored >= #starts) as u32)*))
        }
        Digit::Search { field, starts } => {
            let (stored, starts) = (field.read_stored(), starts.iter().copied().map(number));
            quote!((<[u32]>::partition_point(&[#(#starts),*], |&start| start <= #stored) as u32))
        }
        Digit::Lookup { field, classes } => {
            let (stored, classes) = (field.read_stored(), Literal::byte_string(classes));
            quote!(__goap::entry::<1>(#classes, #stored))
        }
    }
}

/// A group's booleans side by side in a `u64`, the first lowest.
fn group_bits(group: &Group) -> TokenStream {
    let runs = group.iter().map(|&Run { position, bits }| {
        let (word, shift, mask) = (number(bits.word), number(bits.shift), number(bits.mask()));
        let position = number(position);
        quote!((((state[#word] >> #shift) as u64 & #mask) << #position))
    });
    quote!((#(#runs)|*))
}

fn table_name(id: TableId) -> Ident {
    format_ident!("__TABLE_{}", usize::from(id))
}

fn distance_name(id: TableId) -> Ident {
    format_ident!("distance{}", usize::from(id))
}
