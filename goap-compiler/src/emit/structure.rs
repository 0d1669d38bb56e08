//! The structure's tables as byte strings, the memory that its estimates need, and the actions' least costs.

use super::{Emitter, number, switch};
use crate::compiled::{CompiledStructure, PackedCondition};
use crate::structure::Price;
use goap_shared::structure::Record;
use proc_macro2::{Literal, TokenStream};
use quote::quote;

impl Emitter<'_> {
    pub(super) fn structure(&self) -> TokenStream {
        let Some(structure) = &self.domain.structure else {
            return quote! {
                type Workspace = ();
            };
        };
        let records = &structure.records;
        let (resources, operators, objectives) =
            (rows(&records.resources), rows(&records.operators), rows(&records.objectives));
        let (inputs, outputs) = (rows(&records.inputs), rows(&records.outputs));
        let (facts, lists) = (rows(&records.facts), rows(&records.lists));
        let (room, least_cost) = (structure.room.map(number), self.least_cost(structure));
        let tours = number(structure.tours);
        quote! {
            type Workspace = __goap::Room<#(#room),*, { __goap::remembered_tours(#tours) }>;

            const STRUCTURE: &'static __goap::structure::Structure = &__goap::structure::Structure {
                resources: #resources,
                operators: #operators,
                objectives: #objectives,
                facts: #facts,
                inputs: #inputs,
                outputs: #outputs,
                lists: #lists,
            };

            #[inline]
            fn least_cost(action: usize, state: Self::Bits) -> ::core::option::Option<u32> {
                #least_cost
            }
        }
    }

    fn least_cost(&self, structure: &CompiledStructure) -> TokenStream {
        let special = structure.prices.iter().enumerate().filter(|(_, price)| **price != Price::Fixed);
        let price = |price: &Price<PackedCondition>| match price {
            Price::Formula { requires, least_cost } => {
                let (requires, cost) = (self.condition(requires), self.clamped_cost(least_cost));
                quote!(#requires.then(|| #cost))
            }
            _ => quote!(::core::option::Option::None),
        };
        let fixed = quote!(<Self as __goap::Compiled>::OPS.get(action).map(|op| op.cost));
        switch(quote!(action), special, price, fixed)
    }
}

fn rows(records: &[impl Record]) -> TokenStream {
    let mut bytes = Vec::new();
    records.iter().for_each(|record| record.write(&mut |word| bytes.extend(word.to_le_bytes())));
    let bytes = Literal::byte_string(&bytes);
    quote!(__goap::structure::Rows::new(#bytes))
}
