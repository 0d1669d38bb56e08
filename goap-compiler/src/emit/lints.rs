//! The lints that look into a macro's code.
//!
//! An `allow` is an error under the user's `forbid`, so each is allowed only in a domain that would trip it.

use crate::model::{Item, Model};
use proc_macro2::TokenStream;
use quote::quote;

/// With `self` and a value, a setter that has more indices than this has too many arguments for clippy.
const MOST_INDICES: usize = 5;

pub fn allowed(model: &Model) -> TokenStream {
    let facts = &model.facts;
    let has_getter = |name| facts.families.iter().any(|family| facts.members[family.members.start].getter == name);
    let has_many_indices = facts.families.iter().any(|family| family.parameters.len() > MOST_INDICES);
    let tripped = [
        has_getter("len").then(|| quote!(len_without_is_empty)),
        (has_getter("iter") || has_getter("iter_mut")).then(|| quote!(iter_not_returning_iterator)),
        has_many_indices.then(|| quote!(too_many_arguments)),
    ];
    let (deprecated, tripped) = (allow_deprecated(model), tripped.into_iter().flatten());
    quote!(#deprecated #(#[allow(clippy::#tripped)])*)
}

pub fn allow_deprecated(model: &Model) -> Option<TokenStream> {
    model.items().any(Item::may_be_deprecated).then(|| quote!(#[allow(deprecated)]))
}
