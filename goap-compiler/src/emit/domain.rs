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
        let (bits, action_bits) = (self.layout.words.array_type(), self.domain.action_words.array_type());
        let goal_bits = self.domain.goal_words.array_type();
        let action_number = if model.actions.members.len().max(model.goals.members.len() + 1) <= 256 {
            quote!(u8)
        } else {
            quote!(u16)
        };
        let goals = number(model.goals.members.len());
        let goals_and_order = number(model.goals.members.len() + 1);
        let fingerprint = number(self.domain.fingerprint);
        let (statics, estimates) = self.estimates();
        let parts = [
            self.facts(),
            self.actions(),
            self.goals(),
            self.sites(),
            self.links(),
            self.agent(),
            self.former_names(),
            self.docs(),
            self.reflection(),
            self.structure(),
            self.tuning(),
            estimates,
        ];
        let shape = self.shape();
        quote! {
            /// The type that planners and agents of this domain are generic over.
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
            pub struct Domain;

            #shape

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
                fn __unpack(bits: #bits) -> State {
                    State(bits)
                }
            }

            impl __goap::Compiled for Domain {
                type Bits = #bits;
                type ActionBits = #action_bits;
                type GoalBits = #goal_bits;
                type Route = __goap::ArrayVec<#action_number, #max_steps>;
                type ActionNumber = #action_number;
                type GoalShifts = [i16; #goals_and_order];
                type GoalCounts = [u32; #goals];

                const MODULE: &'static str = ::core::module_path!();
                const FINGERPRINT: u32 = #fingerprint;

                #(#parts)*
            }

            #statics
        }
    }

    /// The targets' instances, and the room for what the hooks say of them.
    fn sites(&self) -> TokenStream {
        let (model, sites) = (self.model, self.domain.sites.as_ref());
        let with_candidates = |count: usize| if sites.is_some() { count } else { 0 };
        let journeys = (model.sites() + 1) * model.sites();
        let questions = number(model.actions.members.len() + journeys + with_candidates(model.targets.members.len()));
        let [slots, count] = [model.options.max_steps, model.sites()].map(|count| number(with_candidates(count)));
        let tables = sites.map(|Sites { firsts, are_offered }| {
            quote! {
                const FIRST_SITES: &'static [u8] = &[#(#firsts),*];
                const ARE_OFFERED: &'static [bool] = &[#(#are_offered),*];
            }
        });
        quote! {
            type Asked = [u8; #questions];
            type Answers = [u32; #questions];
            type Slots = [u8; #slots];
            type PerSite<T: ::core::marker::Copy + ::core::marker::Send + ::core::marker::Sync + 'static> =
                __goap::ArrayVec<T, #count>;
            #tables
        }
    }

    fn reflection(&self) -> TokenStream {
        let source = Literal::byte_string(&self.domain.reflection);
        quote!(const SOURCE: &'static [u8] = #source;)
    }

    fn docs(&self) -> TokenStream {
        let model = self.model;
        let kinds =
            [("fact", &model.facts.families), ("action", &model.actions.families), ("goal", &model.goals.families)];
        let items =
            kinds.into_iter().flat_map(|(kind, families)| families.iter().map(move |family| (kind, &family.item)));
        let tunables = model.tunables.iter().map(|tunable| ("tunable", &model.constants[tunable.constant].item));
        let entries = [("domain", &model.item)].into_iter().chain(items).chain(tunables).filter_map(|(kind, item)| {
            let (name, text) = (&item.name, item.doc_lines().collect::<Vec<_>>().join("\n"));
            (!text.is_empty()).then(|| quote!((#kind, #name, #text)))
        });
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
