//! The domain's own constants, enums and capabilities.

use super::bits::offsets;
use super::former::former_variants;
use super::{Emitter, documented, number};
use crate::limits;
use crate::model::{Capability, Constant, Enum, Type};
use proc_macro2::TokenStream;
use quote::quote;

/// A longer array takes rustc less time as its usual value and the exceptions.
const MOST_LISTED: usize = 1_024;

impl Emitter<'_> {
    pub(super) fn items(&self) -> TokenStream {
        let constants = self.model.constants.iter().map(|constant| self.constant(constant));
        let enums = self.model.enums.iter().map(|declared| self.declared_enum(declared));
        let capabilities = self.model.capabilities.iter().zip(&self.domain.capabilities);
        let capabilities = capabilities.map(|(capability, members)| self.capability(capability, members));
        constants.chain(enums).chain(capabilities).collect()
    }

    fn constant(&self, constant: &Constant) -> TokenStream {
        let (attributes, name) = (documented(&constant.item, "constant"), &constant.item.ident);
        let ty = constant.lengths.iter().rfold(self.rust_type(constant.ty), |element, &length| {
            let length = number(length);
            quote!([#element; #length])
        });
        let (value, count) = (self.value(constant), constant.values.count());
        // A debug build copies a `const` array to the stack to index it.
        let (ty, value) =
            if count > limits::CONSTANT_VALUES { (quote!(&'static #ty), quote!(&#value)) } else { (ty, value) };
        let item = quote!(#attributes pub const #name: #ty = #value;);
        match constant.table.map(|id| &self.model.enums[id].item.ident) {
            Some(table) => quote!(impl #table { #item }),
            None => item,
        }
    }

    fn nested(&self, ty: Type, lengths: &[usize], values: &[i64]) -> TokenStream {
        let Some((_, inner)) = lengths.split_first() else { return self.rust_value(ty, values[0]) };
        let rows = values.chunks(inner.iter().product::<usize>().max(1)).map(|row| self.nested(ty, inner, row));
        quote!([#(#rows),*])
    }

    fn value(&self, Constant { ty, lengths, values, .. }: &Constant) -> TokenStream {
        let (usual, count) = (values.usual(), values.count());
        let is_dense = count <= limits::CONSTANT_VALUES && values.other_than(usual).count() > count / 4;
        if count <= MOST_LISTED || is_dense {
            return self.nested(*ty, lengths, &values.to_vec());
        }
        let filled = lengths.iter().rfold(self.rust_value(*ty, usual), |element, &length| {
            let length = number(length);
            quote!([#element; #length])
        });
        let flatten = lengths.iter().skip(1).map(|_| quote!(.as_flattened_mut()));
        let flat = if lengths.len() == 1 { quote!(&mut __array) } else { quote!(__array #(#flatten)*) };
        let offsets = offsets(values.other_than(usual).flat_map(|run| run.offsets.clone()));
        let others =
            values.other_than(usual).flat_map(|run| run.offsets.clone().map(|_| self.rust_value(*ty, run.value)));
        quote!({
            let mut __array = #filled;
            __goap::scatter(#flat, #offsets, &[#(#others),*]);
            __array
        })
    }

    fn declared_enum(&self, declared: &Enum) -> TokenStream {
        let (krate, attributes, name) = (self.krate, documented(&declared.item, "enum"), &declared.item.ident);
        let variant_attributes = declared.variants.iter().map(|variant| documented(variant, "variant"));
        let variants: Vec<_> = declared.variants.iter().map(|variant| &variant.ident).collect();
        let texts = declared.variants.iter().map(|variant| &variant.name);
        let patterns = (1..variants.len()).map(|next| number(next - 1)).chain([quote!(_)]);
        let traits = self.name_traits(name, &quote!(self as usize), former_variants(declared));
        quote! {
            #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
            #attributes
            pub enum #name { #(#variant_attributes #variants),* }

            impl #name {
                /// Every variant, in the order of declaration.
                pub const ALL: &'static [Self] = &[#(Self::#variants),*];
                const __NAMES: &'static [&'static str] = &[#(#texts),*];

                #[inline]
                const fn __from_number(number: i32) -> Self {
                    match number { #(#patterns => Self::#variants,)* }
                }
            }

            impl ::core::fmt::Display for #name {
                fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    f.pad(Self::__NAMES[*self as usize])
                }
            }

            impl ::core::convert::From<#name> for #krate::Value<'_> {
                fn from(variant: #name) -> Self {
                    Self::Variant(#name::__NAMES[variant as usize])
                }
            }

            #traits
        }
    }

    fn capability(&self, capability: &Capability, members: &[u64]) -> TokenStream {
        let (krate, attributes, name) =
            (self.krate, documented(&capability.item, "capability"), &capability.item.ident);
        let members = self.action_bits(members);
        quote!(#attributes pub const #name: #krate::ActionSet<Domain> = __goap::action_set::<Domain>(#members);)
    }
}
