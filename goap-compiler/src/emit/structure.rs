//! The structure's tables as byte strings, and the lengths of the planner's working memory.

use super::{Emitter, number};
use goap_shared::structure::Record;
use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

impl Emitter<'_> {
    pub(super) fn structure(&self) -> TokenStream {
        let Some(structure) = &self.domain.structure else { return TokenStream::new() };
        let records = &structure.records;
        let (facts, resources, rules) = (rows(&records.facts), rows(&records.resources), rows(&records.rules));
        let (actions, objectives, limits) = (rows(&records.actions), rows(&records.objectives), rows(&records.limits));
        let (effects, formulas, lists) = (rows(&records.effects), rows(&structure.formulas), rows(&records.lists));
        let travel = rows(records.travel.as_slice());
        let expressions = Literal::byte_string(&structure.expressions);
        let (sums, sum_links) = (number(records.sums), number(records.sum_links));
        quote! {
            const STRUCTURE: &'static __goap::structure::Structure<'static> = &__goap::structure::Structure {
                facts: #facts,
                resources: #resources,
                rules: #rules,
                actions: #actions,
                objectives: #objectives,
                limits: #limits,
                effects: #effects,
                formulas: #formulas,
                lists: #lists,
                travel: #travel,
                expressions: #expressions,
                sums: #sums,
                sum_links: #sum_links,
            };
        }
    }

    pub(super) fn shape(&self) -> Option<TokenStream> {
        let structure = self.domain.structure.as_ref()?;
        let names = structure.lengths.iter().map(|(name, _)| format_ident!("{name}"));
        let lengths = structure.lengths.iter().map(|&(_, length)| number(length));
        let (words, tours) = (number(structure.words), number(structure.tours));
        Some(quote! {
            #[doc(hidden)]
            #[derive(Clone, Copy)]
            pub struct __Lodging(__goap::Room<Domain>);

            impl ::core::fmt::Debug for __Lodging {
                fn fmt(&self, formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    formatter.write_str("Lodging")
                }
            }

            impl __goap::Lodging for __Lodging {
                type Shape = Domain;
                const VACANT: Self = Self(__goap::Room::EMPTY);

                #[inline]
                fn room(&mut self) -> &mut __goap::Room<Domain> {
                    &mut self.0
                }
            }

            impl __goap::Shape for Domain {
                #(type #names = __goap::Fixed<#lengths>;)*
                type Tours = __goap::Fixed<{ __goap::remembered_tours(#tours) }>;
                type NodeWords = __goap::Fixed<{ __goap::node_words(#words) }>;
                type ScratchNodes = __goap::Fixed<{ __goap::scratch_nodes(#words) }>;
            }
        })
    }
}

fn rows(records: &[impl Record]) -> TokenStream {
    let mut bytes = Vec::new();
    records.iter().for_each(|record| record.write(&mut |word| bytes.extend(word.to_le_bytes())));
    let bytes = Literal::byte_string(&bytes);
    quote!(__goap::structure::Rows::new(#bytes))
}
