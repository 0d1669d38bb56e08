//! `State`, with a getter and setters for each fact.

use super::names::{member_index, parameter_names};
use super::{Emitter, documented, number};
use crate::model::{Bounds, Family, Type};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

impl Emitter<'_> {
    pub(super) fn state(&self) -> TokenStream {
        let (krate, words) = (self.krate, self.layout.words.array_type());
        let accessors = self.model.facts.families.iter().map(|family| self.accessors(family));
        quote! {
            /// A value for every fact, packed into a few words.
            #[derive(Clone, Copy, PartialEq, Eq, Hash)]
            pub struct State(#words);

            impl State {
                /// Every fact at its default.
                #[inline]
                #[must_use]
                pub const fn new() -> Self {
                    Self(<Domain as __goap::Compiled>::DEFAULTS)
                }

                /// The state after `action`, or `None` where it is not applicable.
                #[inline]
                #[must_use]
                pub fn apply(self, action: Action) -> ::core::option::Option<Self> {
                    <Domain as #krate::Domain>::apply(self, action)
                }

                /// Whether the goal's `wants` holds.
                #[inline]
                #[must_use]
                pub fn satisfies(self, goal: Goal) -> bool {
                    <Domain as #krate::Domain>::satisfies(self, goal)
                }

                #(#accessors)*
            }

            impl ::core::default::Default for State {
                fn default() -> Self {
                    Self::new()
                }
            }

            impl ::core::fmt::Debug for State {
                fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    __goap::debug_state::<Domain>(*self, f)
                }
            }
        }
    }

    fn accessors(&self, family: &Family) -> TokenStream {
        let fact = &self.model.facts.members[family.members.start];
        let (name, getter, ty) = (&family.item.name, &fact.getter, self.rust_type(fact.ty));
        let [with, set, try_set] =
            ["with", "set", "try_set"].map(|verb| format_ident!("{verb}_{}", getter, span = getter.span()));
        let indices = parameter_names(family);
        let index_types = family.parameters.iter().map(|&ty| self.rust_type(ty));
        let parameters = quote!(#(#indices: #index_types,)*);
        let (low, high) = (number(fact.ty.bounds().low), number(fact.ty.bounds().high));
        let (read, write) = self.access(family);
        let (decode, encode, clamping) = match fact.ty {
            Type::Bool => (quote!(#read != 0), quote!(value as i32), String::new()),
            Type::Enum { .. } => (quote!(#ty::__from_number(#read)), quote!(value as i32), String::new()),
            Type::Int(range) => (
                read,
                quote!(if #low > value { #low } else if value > #high { #high } else { value }),
                format!(", clamped to `{}..={}`", range.low, range.high),
            ),
        };
        let attributes = documented(&family.item, "value of the fact");
        let (with_docs, set_docs) =
            (format!("This state with `{name}` changed{clamping}."), format!("Sets `{name}`{clamping}."));
        let refusing = matches!(fact.ty, Type::Int(_)).then(|| {
            let krate = self.krate;
            let value = format_ident!("value");
            let arguments = indices.iter().zip(&family.parameters).chain([(&value, &fact.ty)]);
            let numbers = arguments.filter(|(_, ty)| matches!(ty, Type::Int(_)));
            let checks = numbers.map(|(name, ty)| refuse_outside(name, ty.bounds()));
            let docs = format!("Sets `{name}`.\n\n# Errors\n\nIf `value` or an index is out of range. The state is then unchanged.");
            quote! {
                #[doc = #docs]
                #[inline]
                pub const fn #try_set(&mut self, #parameters value: i32) -> ::core::result::Result<(), #krate::ValueError> {
                    #(#checks)*
                    self.#set(#(#indices,)* value);
                    ::core::result::Result::Ok(())
                }
            }
        });
        quote! {
            #attributes
            #[inline]
            pub const fn #getter(&self, #parameters) -> #ty {
                let state = &self.0;
                #decode
            }

            #[doc = #with_docs]
            #[inline]
            #[must_use]
            pub const fn #with(mut self, #parameters value: #ty) -> Self {
                self.#set(#(#indices,)* value);
                self
            }

            #[doc = #set_docs]
            #[inline]
            pub const fn #set(&mut self, #parameters value: #ty) {
                let (next, value): (_, i32) = (&mut self.0, #encode);
                #write
            }

            #refusing
        }
    }

    /// Code that reads the element that the indices pick from `state`, and writes `value` to it in `next`.
    fn access(&self, family: &Family) -> (TokenStream, TokenStream) {
        let fields = &self.layout.fields[family.members.clone()];
        if self.layout.is_wide() && fields.len() > 1 {
            let (index, low, fields) =
                (member_index(family), number(fields[0].low), quote!(<Domain as __goap::Compiled>::FIELDS));
            let read = quote!(__goap::wide::get(#fields, #index, state, #low));
            return (read, quote!(__goap::wide::set(#fields, #index, next, value);));
        }
        let writes = fields.iter().map(|field| field.write(&quote!(value), self.layout.words));
        if let ([only], false) = (fields, has_numeric_index(family)) {
            return (only.read(), writes.collect());
        }
        let (index, reads) = (member_index(family), fields.iter().map(|field| field.read()));
        if has_numeric_index(family) {
            // An element that does not exist reads as the least value, and takes none.
            let (members, low): (Vec<_>, _) = (family.members.clone().map(number).collect(), number(fields[0].low));
            let read = quote!((match #index { #(#members => #reads,)* _ => #low }));
            return (read, quote!(match #index { #(#members => { #writes })* _ => {} }));
        }
        let patterns: Vec<_> = family.members.clone().skip(1).map(|next| number(next - 1)).chain([quote!(_)]).collect();
        (quote!((match #index { #(#patterns => #reads,)* })), quote!(match #index { #(#patterns => { #writes })* }))
    }
}

fn has_numeric_index(family: &Family) -> bool {
    family.parameters.iter().any(|ty| matches!(ty, Type::Int(_)))
}

/// A statement that returns an error unless the variable `name` is within `range`.
fn refuse_outside(name: &Ident, range: Bounds) -> TokenStream {
    let (low, high) = (number(range.low), number(range.high));
    quote! {
        if !::core::matches!(#name, #low..=#high) {
            return ::core::result::Result::Err(__goap::out_of_range(#name, #low, #high));
        }
    }
}
