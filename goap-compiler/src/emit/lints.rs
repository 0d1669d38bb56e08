//! The lints that look into a macro's code.
//!
//! An `allow` is an error under the user's `forbid`, so each is allowed only in a domain that would trip it.

use crate::model::{Item, Model, Type};
use proc_macro2::TokenStream;
use quote::quote;

/// With `self` and a value, a setter that has more indices than this has too many arguments for clippy.
const MOST_INDICES: usize = 5;

/// Clippy takes an associated constant of over 16 KiB for a local array, and a name or a type takes 16 bytes.
const MOST_ENTRIES: usize = 1_024;

pub fn allowed(model: &Model) -> TokenStream {
    let facts = &model.facts;
    let has_getter = |name| facts.families.iter().any(|family| facts.members[family.members.start].getter == name);
    let has_many_indices = facts.families.iter().any(|family| family.parameters.len() > MOST_INDICES);
    let lists = model.enums.iter().map(|declared| declared.variants.len());
    let columns = model.constants.iter().filter(|it| it.table.is_some() && matches!(it.ty, Type::Int(_)));
    let has_long_lists =
        lists.chain([facts.members.len(), model.actions.members.len()]).any(|count| count > MOST_ENTRIES)
            || columns.map(|column| column.values.count()).any(|count| count > 4 * MOST_ENTRIES);
    let tripped = [
        has_long_lists.then(|| quote!(large_stack_arrays)),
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
