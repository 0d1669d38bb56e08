//! The enums `Action`, `Goal`, `Fact` and `Target`.

use super::{Emitter, documented, number};
use crate::model::{Family, Type};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

impl Emitter<'_> {
    pub(super) fn names(&self) -> TokenStream {
        let model = self.model;
        TokenStream::from_iter([
            self.name_enum("Action", "An action with its parameters.", &model.actions.families, called),
            self.name_enum("Goal", "A goal with its parameters.", &model.goals.families, called),
            self.name_enum("Fact", "A fact, or one element of an array of facts.", &model.facts.families, indexed),
            self.name_enum(
                "Target",
                "A kind of place or thing at which actions happen.",
                &model.targets.families,
                indexed,
            ),
        ])
    }

    fn name_enum(&self, name: &str, docs: &str, families: &[Family], brackets: Brackets) -> TokenStream {
        let (what, name) = (name.to_lowercase(), format_ident!("{name}"));
        let variants = families.iter().map(|family| {
            let attributes = documented(&family.item, &what);
            let variant = variant(family, family.parameters.iter().map(|&ty| self.rust_type(ty)));
            quote!(#attributes #variant)
        });
        let all = families.iter().flat_map(|family| {
            family.members.clone().map(|member| {
                let arguments = family.parameters.iter().zip(family.arguments(member));
                variant(family, arguments.map(|(&ty, value)| self.rust_value(ty, value)))
            })
        });
        let patterns: Vec<_> = families.iter().map(|family| variant(family, parameter_names(family))).collect();
        let printers = families.iter().map(|family| printer(family, brackets));
        let indices = families.iter().map(member_index);
        let traits = self.name_traits(
            &name,
            &quote!(match self { #(Self::#patterns => #indices,)* }),
            self.former_words(families),
        );
        quote! {
            #[doc = #docs]
            #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
            pub enum #name { #(#variants),* }

            impl #name {
                /// Every value, in the order of declaration, with the last parameter varying fastest.
                pub const ALL: &'static [Self] = &[#(Self::#all),*];
            }

            impl ::core::fmt::Display for #name {
                fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    match *self { #(Self::#patterns => #printers,)* }
                }
            }

            #traits
        }
    }

    /// `FromStr` and `Named` for an enum that has `ALL` and `Display`.
    pub(super) fn name_traits(&self, name: &Ident, index: &TokenStream, was: Option<TokenStream>) -> TokenStream {
        let (krate, text) = (self.krate, name.to_string());
        quote! {
            impl ::core::str::FromStr for #name {
                type Err = #krate::ParseError;

                fn from_str(text: &str) -> ::core::result::Result<Self, #krate::ParseError> {
                    __goap::parse_name(Self::ALL, #text, text)
                }
            }

            impl #krate::Named for #name {
                const __ALL: &'static [Self] = Self::ALL;

                #[inline]
                fn __index(self) -> usize {
                    #index
                }

                #was
            }
        }
    }
}

pub(super) fn parameter_names(family: &Family) -> Vec<Ident> {
    (0..family.parameters.len()).map(|position| format_ident!("index{position}")).collect()
}

/// How a name's arguments are written.
pub(super) type Brackets = fn(&[&str]) -> String;

pub(super) fn called(arguments: &[&str]) -> String {
    format!("({})", arguments.join(", "))
}

pub(super) fn indexed(indices: &[&str]) -> String {
    format!("[{}]", indices.join("]["))
}

/// The family's name as a format string, with `{}` for each argument.
pub(super) fn template(family: &Family, brackets: Brackets) -> String {
    let holes = vec!["{}"; family.parameters.len()];
    format!("{}{}", family.item.name, if holes.is_empty() { String::new() } else { brackets(&holes) })
}

pub(super) fn variant(family: &Family, fields: impl IntoIterator<Item = impl quote::ToTokens>) -> TokenStream {
    let (name, fields) = (&family.item.ident, fields.into_iter());
    if family.parameters.is_empty() { quote!(#name) } else { quote!(#name(#(#fields),*)) }
}

fn printer(family: &Family, brackets: Brackets) -> TokenStream {
    let (name, parameters) = (&family.item.name, parameter_names(family));
    if parameters.is_empty() {
        return quote!(f.pad(#name));
    }
    let template = template(family, brackets);
    quote!(__goap::write_name(f, ::core::format_args!(#template, #(#parameters),*)))
}

/// The member that the variables of [`parameter_names`] pick, or `usize::MAX` if one is out of range.
pub(super) fn member_index(family: &Family) -> TokenStream {
    let first = number(family.members.start);
    let mut stride = family.members.len() as u64;
    let (mut terms, mut checks) = (Vec::new(), Vec::new());
    for (&ty, name) in family.parameters.iter().zip(parameter_names(family)) {
        stride /= ty.bounds().count();
        let (stride, low, high) = (number(stride), number(ty.bounds().low), number(ty.bounds().high));
        if let Type::Int(_) = ty {
            checks.push(quote!(::core::matches!(#name, #low..=#high)));
            terms.push(quote!(i32::abs_diff(#name, #low) as usize * #stride));
        } else {
            terms.push(quote!(#name as usize * #stride));
        }
    }
    let index = quote!(#first #(+ #terms)*);
    if checks.is_empty() { index } else { quote!(if #(#checks)&&* { #index } else { usize::MAX }) }
}
