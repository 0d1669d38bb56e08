//! `Domain`, and the traits through which the planner and the agent see it.

use super::layout::Words;
use super::{Emitter, number};
use crate::model::{Clause, Model, Type};
use proc_macro2::TokenStream;
use quote::quote;
use std::hash::{DefaultHasher, Hash, Hasher};

impl Emitter<'_> {
    pub(super) fn action_words(&self) -> Words {
        Words::holding(self.model.actions.members.len())
    }

    pub(super) fn domain(&self) -> TokenStream {
        let (krate, model) = (self.krate, self.model);
        let name = &model.item.name;
        let (max_steps, table_bytes) = (number(model.options.max_steps), number(self.tables.bytes()));
        let node_bound = match self.tables.node_bound.map(number) {
            Some(bound) => quote!(::core::option::Option::Some(#bound)),
            None => quote!(::core::option::Option::None),
        };
        let (bits, action_bits) = (self.layout.words.array_type(), self.action_words().array_type());
        let goal_bits = Words::smallest(model.goals.members.len() + 1).array_type();
        let action_number = if model.actions.members.len() <= 256 { quote!(u8) } else { quote!(u16) };
        let goals = number(model.goals.members.len());
        let goals_and_order = number(model.goals.members.len() + 1);
        let fingerprint = number(fingerprint(model));
        let targets = model.targets.members.len();
        let questions = number(model.actions.members.len() + (targets + 1) * targets);
        let (statics, estimates) = self.estimates();
        let parts = [
            self.facts(),
            self.actions(),
            self.goals(),
            self.links(),
            self.agent(),
            self.former_names(),
            self.docs(),
            self.reflection(),
            estimates,
        ];
        quote! {
            /// The type that planners and agents of this domain are generic over.
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
            pub struct Domain;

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
                type Asked = [u8; #questions];
                type Answers = [u32; #questions];

                const FINGERPRINT: u32 = #fingerprint;

                #(#parts)*
            }

            #statics
        }
    }

    fn docs(&self) -> TokenStream {
        let model = self.model;
        let kinds =
            [("fact", &model.facts.families), ("action", &model.actions.families), ("goal", &model.goals.families)];
        let items =
            kinds.into_iter().flat_map(|(kind, families)| families.iter().map(move |family| (kind, &family.item)));
        let entries = [("domain", &model.item)].into_iter().chain(items).filter_map(|(kind, item)| {
            let (name, text) = (&item.name, item.doc_lines().collect::<Vec<_>>().join("\n"));
            (!text.is_empty()).then(|| quote!((#kind, #name, #text)))
        });
        quote!(const DOCS: &'static [(&'static str, &'static str, &'static str)] = &[#(#entries),*];)
    }

    fn facts(&self) -> TokenStream {
        let (krate, layout, facts) = (self.krate, &self.layout, &self.model.facts.members);
        let defaults = layout.words.literal(&layout.pack(facts.iter().map(|fact| fact.default).enumerate()));
        let sensed = layout.words.literal(&layout.mask((0..facts.len()).filter(|&fact| facts[fact].sensed)));
        let (fields, last_target) = (layout.fields.iter().map(|field| field.literal()), layout.last_target.literal());
        let writes = self
            .model
            .actions
            .members
            .iter()
            .map(|action| layout.words.literal(&layout.mask(action.effects.iter().map(|effect| effect.fact))));
        let reads = self.model.actions.members.iter().map(|action| {
            let values = action.effects.iter().map(|effect| &effect.value);
            let clauses = action.requires.iter().chain(values).chain(&self.model.never);
            layout.words.literal(&layout.mask(clauses.flat_map(|clause| clause.expr.facts())))
        });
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
            const WRITES: &'static [Self::Bits] = &[#(#writes),*];
            const READS: &'static [Self::Bits] = &[#(#reads),*];
            const LAST_TARGET: __goap::Field = #last_target;
        }
    }
}

/// A hash of all that an agent's past decisions can rest on.
fn fingerprint(model: &Model) -> u32 {
    fn exprs(clauses: &[Clause]) -> impl Hash {
        clauses.iter().map(|clause| &clause.expr).collect::<Vec<_>>()
    }

    let mut hasher = DefaultHasher::new();
    (exprs(&model.never), model.options.max_steps).hash(&mut hasher);
    for fact in &model.facts.members {
        (fact.ty.bounds().low, fact.ty.bounds().high, fact.saturating).hash(&mut hasher);
    }
    for action in &model.actions.members {
        (exprs(&action.requires), &action.cost.expr, action.target).hash(&mut hasher);
        action.effects.iter().for_each(|effect| (effect.fact, &effect.value.expr).hash(&mut hasher));
    }
    for goal in &model.goals.members {
        (exprs(&goal.wants), exprs(&goal.when), &goal.priority.expr).hash(&mut hasher);
    }
    hasher.finish() as u32
}
