//! What stands beside the module: the ties to the game's enums, and to the files that were read.

use crate::model::{Enum, Model};
use crate::syntax::unconditional_parts;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use std::path::PathBuf;
use syn::spanned::Spanned;

/// `From` both ways for each `#[mirrors]`. Outside the module, a path means what it does where it was written.
pub(super) fn mirrors(model: &Model) -> TokenStream {
    let parts = model.item.attributes.iter().flat_map(|attribute| unconditional_parts(&attribute.meta));
    let conditions: TokenStream = parts
        .filter(|(_, meta)| meta.path().is_ident("cfg"))
        .map(|(predicates, meta)| quote!(#[cfg_attr(all(#(#predicates),*), #meta)]))
        .collect();
    let allow = super::lints::allow_deprecated(model);
    let sound = model.enums.iter().filter(|declared| !declared.item.broken);
    let pairs = sound.flat_map(|declared| declared.mirrors.iter().map(move |theirs| (declared, theirs)));
    let impls = pairs.flat_map(|(declared, theirs)| conversions(&model.item.ident, declared, theirs));
    impls.map(|conversion| quote!(#conditions #allow #conversion)).collect()
}

/// Each `match` must be exhaustive, so rustc reports a variant that either side lacks.
fn conversions(module: &Ident, declared: &Enum, theirs: &syn::Path) -> [TokenStream; 2] {
    let name = &declared.item.ident;
    let (ours, span) = (quote!(#module::#name), Span::call_site().located_at(theirs.span()));
    let theirs = quote!(#theirs);
    [(&ours, &theirs), (&theirs, &ours)].map(|(from, to)| {
        let variants = declared.variants.iter().map(|variant| &variant.ident);
        quote_spanned! {span=>
            impl ::core::convert::From<#from> for #to {
                #[inline]
                fn from(mirrored: #from) -> Self {
                    match mirrored { #(#from::#variants => Self::#variants,)* }
                }
            }
        }
    })
}

/// Makes Cargo build the crate again when one of these changes. None of them reaches the binary.
pub fn dependencies(paths: &[PathBuf]) -> TokenStream {
    let paths = paths.iter().map(|path| path.to_string_lossy());
    quote!(#(const _: &[u8] = ::core::include_bytes!(#paths);)*)
}
