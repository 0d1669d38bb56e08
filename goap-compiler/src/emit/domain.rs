//! `Domain`, and the traits through which the planner and the agent see it.

use super::{Emitter, number};
use crate::compiled::Sites;
use crate::model::Type;
use proc_macro2::{Literal, TokenStream};
use quote::quote;

impl Emitter<'_> {
    pub(super) fn domain(&self) -> TokenStream {
        let (krate, model) = (self.krate, self.model);
        let name = &model.item.name;
        let (max_steps, table_bytes) = (number(model.options.max_steps), number(self.domain.table_bytes));
        let node_bound = match self.domain.node_bound.map(number) {
            Some(bound) => quote!(::core::option::Option::Some(#bound)),
            None => quote!(::core::option::Option::None),
        };
        let bits = self.layout.words.array_type();
        let fingerprint = number(self.domain.fingerprint);
        let (statics, estimates) = self.estimates();
        let parts = [
            self.facts(),
            self.actions(),
            self.goals(),
            self.sites(),
            if model.has_journeys() {
                quote!(
                    const HAS_JOURNEYS: bool = true;
                )
            } else {
                TokenStream::new()
            },
            self.links(),
            self.agent(),
            self.former_names(),
            self.docs(),
            self.reflection(),
            self.structure(),
            self.tuning(),
            estimates,
        ];
        let (shape, sizes) = (self.shape(), self.sizes());
        quote! {
            /// The type that planners and agents of this domain are generic over.
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
            pub struct Domain;

            #shape
            #sizes

            impl #krate::Domain for Domain {
                type State = State;
                type Action = Action;
                type Goal = Goal;
                type Fact = Fact;
                type Target = Target;
                type Steps = __goap::ArrayVec<Action, #max_steps>;

                const NAME: &'static str = #name;
                const ACTIONS: &'static [Action] = Action::ALL;
                const GOALS: &'static [Goal] = Goal::ALL;
                const FACTS: &'static [Fact] = Fact::ALL;
                const TARGETS: &'static [Target] = Target::ALL;
                const MAX_STEPS: usize = #max_steps;
                const TABLE_BYTES: usize = #table_bytes;
                const NODE_BOUND: ::core::option::Option<usize> = #node_bound;

                #[inline(always)]
                fn __pack(state: State) -> #bits {
                    state.0
                }

                #[inline(always)]
                fn __unpack(self, bits: #bits) -> State {
                    State(bits)
                }
            }

            impl __goap::Compiled for Domain {
                const ITSELF: Self = Self;
                const MODULE: &'static str = ::core::module_path!();
                const FINGERPRINT: u32 = #fingerprint;

                #(#parts)*
            }

            #statics
        }
    }

    /// The targets' instances.
    fn sites(&self) -> TokenStream {
        let Some(Sites { firsts, are_offered }) = &self.domain.sites else { return TokenStream::new() };
        quote! {
            const FIRST_SITES: &'static [u8] = &[#(#firsts),*];
            const ARE_OFFERED: &'static [bool] = &[#(#are_offered),*];
        }
    }

    fn reflection(&self) -> TokenStream {
        let source = Literal::byte_string(&self.domain.reflection);
        let texts = self.model.texts.iter().map(|(name, text)| (name, &**text));
        let texts = texts.map(|(name, text)| quote!((#name, #text)));
        quote! {
            const SOURCE: &'static [u8] = #source;
            const TEXTS: &'static [(&'static str, &'static str)] = &[#(#texts),*];
        }
    }

    fn docs(&self) -> TokenStream {
        let entries = self.model.docs().map(|(kind, name, text)| quote!((#kind, #name, #text)));
        quote!(const DOCS: &'static [(&'static str, &'static str, &'static str)] = &[#(#entries),*];)
    }

    fn facts(&self) -> TokenStream {
        let (krate, layout, facts) = (self.krate, self.layout, &self.model.facts.members);
        let (defaults, sensed) = (self.state_bits(&self.domain.defaults), self.state_bits(&self.domain.sensed));
        let (fields, last_target) = (layout.fields.iter().map(|field| field.literal()), layout.last_target.literal());
        let types = facts.iter().map(|fact| match fact.ty {
            Type::Bool => quote!(Bool),
            Type::Enum { .. } => {
                let name = self.rust_type(fact.ty);
                quote!(Enum(#name::__NAMES))
            }
            Type::Int(range) => {
                let (low, high) = (number(range.low), number(range.high));
                quote!(Int { low: #low, high: #high })
            }
        });
        quote! {
            const DEFAULTS: Self::Bits = #defaults;
            const FIELDS: &'static [__goap::Field] = &[#(#fields),*];
            const FACT_TYPES: &'static [#krate::FactType] = &[#(#krate::FactType::#types),*];
            const SENSED: Self::Bits = #sensed;
            const LAST_TARGET: __goap::Field = #last_target;
        }
    }
}
