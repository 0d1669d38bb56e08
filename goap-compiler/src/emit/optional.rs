//! The traits that features of `goap-core` add. Any crate in a build can turn a feature on, so each
//! of ours gives way to one that the user derives.

use super::Emitter;
use crate::model::Item;
use crate::syntax::{paths, unconditional_parts};
use proc_macro2::TokenStream;
use quote::quote;
use syn::Path;

impl Emitter<'_> {
    /// Calls that expand to nothing without the `serde` feature.
    pub(super) fn serde_impls(&self) -> TokenStream {
        let krate = self.krate;
        let enums = self.model.enums.iter().map(|declared| {
            let name = &declared.item.ident;
            let save = unless_derived(&declared.item, "serde", "Serialize");
            let load = unless_derived(&declared.item, "serde", "Deserialize");
            quote! {
                #save #krate::__serde_impls!(@save_name #name);
                #load #krate::__serde_impls!(@load_name #name);
            }
        });
        quote!(#krate::__serde_impls!(Action, Goal, Fact, Target); #(#enums)*)
    }
}

/// A `#[cfg]` that fails wherever the item derives the trait `name` of `library`.
pub(super) fn unless_derived(item: &Item, library: &str, name: &str) -> Option<TokenStream> {
    let parts = item.attributes.iter().flat_map(|attribute| unconditional_parts(&attribute.meta));
    let derives = parts.filter(|(_, meta)| meta.path().is_ident("derive"));
    let ours = derives.filter(|(_, meta)| paths(meta).iter().flatten().any(|path| is_derive_of(path, library, name)));
    let conditions: Vec<_> = ours.map(|(predicates, _)| quote!(all(#(#predicates),*))).collect();
    (!conditions.is_empty()).then(|| quote!(#[cfg(not(any(#(#conditions),*)))]))
}

/// `Serialize`, `serde::Serialize` and `serde_repr::Serialize_repr` count, and `miniserde::Serialize` does not.
fn is_derive_of(path: &Path, library: &str, name: &str) -> bool {
    let segments: Vec<_> = path.segments.iter().map(|segment| segment.ident.to_string()).collect();
    let is_home = |module: &String| module.starts_with(library) || module == "crate" || module == "super";
    segments
        .split_last()
        .is_some_and(|(last, modules)| last.starts_with(name) && (modules.is_empty() || modules.iter().any(is_home)))
}
