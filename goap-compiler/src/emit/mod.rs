//! Prints the module: the model's names and types around the compiled domain. This stage cannot fail.

mod actions;
mod agent;
mod bits;
mod domain;
mod estimate;
mod expr;
mod flags;
mod former;
mod goals;
mod items;
mod links;
mod lints;
mod log;
mod names;
mod optional;
mod outside;
mod sizes;
mod state;
mod structure;
mod tuning;

pub use outside::dependencies;

use crate::compiled::{CompiledDomain, Layout};
use crate::model::{Bounds, Item, Model, Type};
use proc_macro2::{Literal, TokenStream};
use quote::quote;
use std::collections::BTreeMap;

/// What every part of the output is written from.
struct Emitter<'a> {
    model: &'a Model,
    domain: &'a CompiledDomain,
    /// The path of `goap_core`, whatever the user calls it.
    krate: &'a TokenStream,
    layout: &'a Layout,
}

pub fn module(model: &Model, domain: &CompiledDomain, krate: &TokenStream) -> TokenStream {
    let emitter = Emitter { model, domain, krate, layout: &domain.layout };
    let (visibility, name) = (&model.visibility, &model.item.ident);
    let attributes = documented(&model.item, "domain");
    let parts = [
        emitter.items(),
        emitter.names(),
        emitter.state(),
        emitter.flags(),
        emitter.domain(),
        emitter.tunable_module(),
    ];
    let log_formats = emitter.log_formats();
    let serde_impls = emitter.serde_impls();
    let (allowed, mirrors) = (lints::allowed(model), outside::mirrors(model));
    quote! {
        #attributes
        #allowed
        #visibility mod #name {
            use #krate::__private as __goap;
            use ::core::iter::Iterator as _;
            #(#parts)*
            #serde_impls
            #log_formats
        }
        #mirrors
    }
}

/// A module with nothing but `errors`. Since a macro call in it fails, rustc does not report the names that it lacks.
pub fn refusal(model: &Model, errors: TokenStream) -> TokenStream {
    let (visibility, name) = (&model.visibility, &model.item.ident);
    quote!(#visibility mod #name { #errors })
}

impl Emitter<'_> {
    fn state_bits(&self, bits: &[u64]) -> TokenStream {
        self.layout.words.literal(bits)
    }

    fn action_bits(&self, bits: &[u64]) -> TokenStream {
        self.domain.action_words.literal(bits)
    }

    fn rust_type(&self, ty: Type) -> TokenStream {
        match ty {
            Type::Bool => quote!(bool),
            Type::Int(bounds) if Bounds::I32.covers(bounds) => quote!(i32),
            Type::Int(_) => quote!(i64),
            Type::Enum { id, .. } => {
                let name = &self.model.enums[id].item.ident;
                quote!(#name)
            }
        }
    }

    fn rust_value(&self, ty: Type, value: i64) -> TokenStream {
        match ty {
            Type::Bool => {
                let truth = value != 0;
                quote!(#truth)
            }
            Type::Int(_) => number(value),
            Type::Enum { id, .. } => {
                let declared = &self.model.enums[id];
                let (name, variant) = (&declared.item.ident, &declared.variants[value as usize].ident);
                quote!(#name::#variant)
            }
        }
    }
}

/// The item's attributes, with a doc comment of ours if it has none.
fn documented(item: &Item, what: &str) -> TokenStream {
    let attributes = &item.attributes;
    let has_docs = attributes.iter().any(|each| each.path().is_ident("doc") && each.meta.require_name_value().is_ok());
    let docs = (!has_docs).then(|| format!("The {what} `{}`.", item.name)).into_iter();
    quote!(#(#[doc = #docs])* #(#attributes)*)
}

/// An integer literal that takes its type from where it stands.
fn number(value: impl TryInto<i128>) -> TokenStream {
    let value = value.try_into().unwrap_or_default();
    let magnitude = Literal::u128_unsuffixed(value.unsigned_abs());
    if value < 0 { quote!(-#magnitude) } else { quote!(#magnitude) }
}

/// A `match` on `index`, with one arm for all the indices that share a key.
fn switch<K: Ord>(
    index: TokenStream,
    keys: impl IntoIterator<Item = (impl Into<usize>, K)>,
    mut body: impl FnMut(K) -> TokenStream,
    otherwise: TokenStream,
) -> TokenStream {
    let mut groups: BTreeMap<K, Vec<TokenStream>> = BTreeMap::new();
    for (index, key) in keys {
        groups.entry(key).or_default().push(number(index.into()));
    }
    let arms = groups.into_iter().map(|(key, indices)| {
        let body = body(key);
        quote!(#(#indices)|* => #body,)
    });
    quote!(match #index { #(#arms)* _ => #otherwise })
}
