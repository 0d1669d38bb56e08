//! The names in `#[was(..)]`, by which a save from before a patch is understood.

use super::names::{parameter_names, variant};
use super::{Emitter, number};
use crate::model::{Enum, Family, Type};
use proc_macro2::TokenStream;
use quote::quote;

impl Emitter<'_> {
    /// The items of `Compiled`.
    pub(super) fn former_names(&self) -> TokenStream {
        let capabilities = self.model.capabilities.iter().flat_map(|capability| {
            let present = &capability.item.name;
            capability.item.former_names.iter().map(move |former| quote!((#former, #present)))
        });
        let values = self.model.facts.families.iter().filter_map(|family| {
            let declared = self.renamed_enum(self.model.facts.members[family.members.start].ty)?;
            let (first, last) = (number(family.members.start), number(family.members.end - 1));
            let name = &declared.item.ident;
            Some(quote!(#first..=#last => __goap::former_variant::<#name>(name),))
        });
        quote! {
            const FORMER_CAPABILITIES: &'static [(&'static str, &'static str)] = &[#(#capabilities),*];

            fn former_value(fact: usize, name: &str) -> ::core::option::Option<i32> {
                match fact { #(#values)* _ => ::core::option::Option::None }
            }
        }
    }

    /// `Named::__was` for `Action`, `Goal`, `Fact` or `Target`.
    pub(super) fn former_words(&self, families: &[Family]) -> Option<TokenStream> {
        let mut arms = Vec::new();
        for family in families {
            let (names, pattern) = (&family.item.former_names, variant(family, parameter_names(family)));
            if !names.is_empty() {
                arms.push(quote!((Self::#pattern, 0) => &[#(#names),*]));
            }
            for (position, argument) in parameter_names(family).iter().enumerate() {
                if self.renamed_enum(family.parameters[position]).is_some() {
                    let (krate, word) = (self.krate, number(position + 1));
                    arms.push(quote!((Self::#pattern, #word) => #krate::Named::__was(#argument, 0)));
                }
            }
        }
        was(&arms)
    }

    /// The enum of this type, if any of its variants has a former name.
    fn renamed_enum(&self, ty: Type) -> Option<&Enum> {
        let Type::Enum { id, .. } = ty else { return None };
        let declared = &self.model.enums[id];
        declared.variants.iter().any(|variant| !variant.former_names.is_empty()).then_some(declared)
    }
}

/// `Named::__was` for a declared enum.
pub(super) fn former_variants(declared: &Enum) -> Option<TokenStream> {
    let renamed = declared.variants.iter().filter(|variant| !variant.former_names.is_empty());
    let arms = renamed.map(|variant| {
        let (variant, names) = (&variant.ident, &variant.former_names);
        quote!((Self::#variant, 0) => &[#(#names),*])
    });
    was(&arms.collect::<Vec<_>>())
}

fn was(arms: &[TokenStream]) -> Option<TokenStream> {
    (!arms.is_empty()).then(|| {
        quote! {
            fn __was(self, word: usize) -> &'static [&'static str] {
                match (self, word) { #(#arms,)* _ => &[] }
            }
        }
    })
}
