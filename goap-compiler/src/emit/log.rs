//! The templates with which the `defmt` feature logs a domain's values.

use super::Emitter;
use super::names::{Brackets, called, indexed, parameter_names, template, variant};
use super::optional::unless_derived;
use crate::model::Family;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

impl Emitter<'_> {
    /// A call that expands to nothing without the feature. `defmt` needs each template as a literal.
    pub(super) fn log_formats(&self) -> TokenStream {
        let (krate, model) = (self.krate, self.model);
        let spellings: [(_, _, Brackets); 4] = [
            ("Action", &model.actions.families, called),
            ("Goal", &model.goals.families, called),
            ("Fact", &model.facts.families, indexed),
            ("Target", &model.targets.families, indexed),
        ];
        let names = spellings.map(|(name, families, brackets)| {
            let name = format_ident!("{name}");
            let variants = families.iter().map(|family| {
                let (variant, template) = (pattern(family), template(family, brackets));
                quote!(#variant => #template)
            });
            quote!(#name { #(#variants),* })
        });
        let enums = model.enums.iter().map(|declared| {
            let name = &declared.item.ident;
            let (variants, texts): (Vec<_>, Vec<_>) =
                declared.variants.iter().map(|variant| (&variant.ident, &variant.name)).unzip();
            let condition = unless_derived(&declared.item, "defmt", "Format");
            quote!(#condition #name { #(#variants => #texts),* })
        });
        let getters = model.facts.families.iter().map(|family| {
            let (variant, getter) = (pattern(family), &model.facts.members[family.members.start].getter);
            quote!(#variant #getter)
        });
        quote!(#krate::__defmt_impls! { { #(#getters),* } #(#names)* #(#enums)* })
    }
}

fn pattern(family: &Family) -> TokenStream {
    variant(family, parameter_names(family))
}
