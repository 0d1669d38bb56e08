//! The module `tunable`, and what a `Tuning` needs to know of the domain.

use super::{Emitter, documented, number, switch};
use crate::compiled::{CompiledTuning, Extent, ShelvedBlueprint, TunedCost};
use crate::model::Tunable;
use proc_macro2::{Literal, TokenStream};
use quote::quote;
use std::collections::BTreeMap;

impl Emitter<'_> {
    /// No type of the user's is in lower case, so its name is free.
    pub(super) fn tunable_module(&self) -> TokenStream {
        if self.model.tunables.is_empty() {
            return TokenStream::new();
        }
        let mut by_table = BTreeMap::<_, TokenStream>::new();
        for tunable in &self.model.tunables {
            by_table.entry(self.model.constants[tunable.constant].table).or_default().extend(self.handle(tunable));
        }
        let items = by_table.into_iter().map(|(table, handles)| {
            let Some(table) = table.map(|id| &self.model.enums[id].item) else { return handles };
            let (name, docs) = (&table.ident, format!("The tunable columns of the table `{}`.", table.name));
            quote! {
                #[doc = #docs]
                #[derive(Clone, Copy, Debug)]
                pub enum #name {}

                impl #name { #handles }
            }
        });
        quote! {
            /// The tunable constants, as a `Tuning` takes them.
            pub mod tunable { #(#items)* }
        }
    }

    fn handle(&self, tunable: &Tunable) -> TokenStream {
        let (krate, constant) = (self.krate, &self.model.constants[tunable.constant]);
        let (attributes, name) = (documented(&constant.item, "tunable"), &constant.item.ident);
        let numbers = tunable.members.clone().map(|member| number(member - self.model.tuned().start));
        let mut values: Vec<_> = numbers.map(|number| quote!(#krate::__private::tunable(#number))).collect();
        let mut ty = quote!(#krate::Tunable<super::Domain>);
        for &length in constant.lengths.iter().rev() {
            values = values.chunks(length).map(|row| quote!([#(#row),*])).collect();
            let length = number(length);
            ty = quote!([#ty; #length]);
        }
        quote!(#attributes pub const #name: #ty = #(#values)*;)
    }

    pub(super) fn tuning(&self) -> TokenStream {
        let Some(CompiledTuning { tuned, table_scale, costs, formulas, .. }) = &self.domain.tuning else {
            return TokenStream::new();
        };
        let (tuned, table_scale) = (self.state_bits(tuned), table_scale.literal());
        let names = self.model.tunables.iter().flat_map(|tunable| &tunable.labels);
        let source = self.model.tunables.iter().flat_map(|tunable| &tunable.source);
        let described = costs.iter().map(|cost| self.tuned_cost(cost));
        let cost = switch(quote!(cost), formulas.iter().enumerate(), |cost| self.clamped_cost(cost), quote!(0));
        let blueprints = self.blueprints();
        quote! {
            const TUNED: Self::Bits = #tuned;
            const TABLE_SCALE: __goap::Field = #table_scale;
            const TUNABLE_NAMES: &'static [&'static str] = &[#(#names),*];
            const TUNABLE_SOURCE: &'static [&'static str] = &[#(#source),*];
            const TUNED_COSTS: &'static [__goap::TunedCost<'static, Self::Bits>] = &[#(#described),*];

            fn tuned_cost(cost: usize, state: Self::Bits) -> u32 {
                #cost
            }

            #blueprints
        }
    }

    fn blueprints(&self) -> TokenStream {
        let Some(tuning) = self.domain.tuning.as_ref().filter(|tuning| !tuning.blueprints.is_empty()) else {
            return TokenStream::new();
        };
        let (blueprints, extent) = (tuning.blueprints.iter().map(blueprint), extent(&tuning.extent));
        let cost_tunables = self.state_bits(&tuning.cost_tunables);
        let numbers = self.domain.goals.iter().map(|goal| number(goal.heuristic.blueprint.unwrap_or(u16::MAX.into())));
        let estimate = self.rebuilt_estimates();
        quote! {
            const EXTENT: __goap::Extent = #extent;
            const COST_TUNABLES: Self::Bits = #cost_tunables;
            const BLUEPRINTS: &'static [__goap::Blueprint] = &[#(#blueprints),*];
            const GOAL_BLUEPRINTS: &'static [u16] = &[#(#numbers),*];

            #[inline]
            fn rebuilt_estimate(goal: usize, state: Self::Bits, distances: &[[u8; 4]]) -> u32 {
                #estimate
            }
        }
    }

    fn tuned_cost(&self, TunedCost { tunables, facts }: &TunedCost) -> TokenStream {
        let tunables = self.state_bits(tunables);
        let facts = facts.as_ref().map_or(quote!(None), |facts| {
            let (facts, values): (Vec<_>, Vec<_>) =
                facts.iter().map(|&(fact, values)| (number(fact), number(values))).unzip();
            quote!(Some(&[#((#facts, #values)),*]))
        });
        quote!(__goap::TunedCost { tunables: #tunables, facts: ::core::option::Option::#facts })
    }
}

fn blueprint(shelved: &ShelvedBlueprint) -> TokenStream {
    let &ShelvedBlueprint { ref words, first_byte, distances, codes, first_turn, turns } = shelved;
    let words = Literal::byte_string(words);
    let [first_byte, distances, codes, first_turn, turns] =
        [first_byte, distances, codes, first_turn, turns].map(number);
    quote!(__goap::Blueprint {
        words: #words,
        section: __goap::Section {
            first_byte: #first_byte, distances: #distances, codes: #codes, first_turn: #first_turn, turns: #turns
        }
    })
}

pub(super) fn extent(&Extent { shelf_bytes, shelf_turns, most_entries, most_operators }: &Extent) -> TokenStream {
    let [bytes, turns, entries, operators] = [shelf_bytes, shelf_turns, most_entries, most_operators].map(number);
    quote!(__goap::Extent { shelf_bytes: #bytes, shelf_turns: #turns, most_entries: #entries, most_operators: #operators })
}
