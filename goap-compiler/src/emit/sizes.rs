//! The room that planners and agents have for the domain.

use super::tuning::extent;
use super::{Emitter, number};
use proc_macro2::TokenStream;
use quote::quote;

impl Emitter<'_> {
    pub(super) fn sizes(&self) -> TokenStream {
        let (model, domain) = (self.model, self.domain);
        let [bits, action_bits, goal_bits] =
            [self.layout.words, domain.action_words, domain.goal_words].map(|words| words.array_type());
        let (actions, goals) = (model.actions.members.len(), model.goals.members.len());
        let action_number = if actions.max(goals + 1) <= 256 { quote!(u8) } else { quote!(u16) };
        let [max_steps, goals_and_order, goals] = [model.options.max_steps, goals + 1, goals].map(number);
        let (for_planner, for_agent) = (self.planner_sizes(), self.agent_sizes());
        quote! {
            impl __goap::Sizes for Domain {
                type Bits = #bits;
                type ActionBits = #action_bits;
                type GoalBits = #goal_bits;
                type Route = __goap::ArrayVec<#action_number, #max_steps>;
                type ActionNumber = #action_number;
                type GoalShifts = [i16; #goals_and_order];
                type GoalCounts = [u32; #goals];
                #for_planner
                #for_agent
            }
        }
    }

    fn with_candidates(&self, count: usize) -> usize {
        if self.domain.sites.is_some() { count } else { 0 }
    }

    fn planner_sizes(&self) -> TokenStream {
        let model = self.model;
        let journeys = (model.sites() + 1) * model.sites();
        let of_open_routes = ((1 << model.route_facts.len()) - 1) * (journeys + 1);
        let counts = self.with_candidates(model.targets.members.len());
        let questions = number(model.actions.members.len() + journeys + counts + of_open_routes);
        let slots = number(self.with_candidates(model.options.max_steps));
        let workspace = if self.domain.structure.is_some() { quote!(__Lodging) } else { quote!(()) };
        let rebuilt = self.domain.tuning.as_ref().filter(|tuning| !tuning.blueprints.is_empty());
        let rebuilt = rebuilt.map(|tuning| extent(&tuning.extent)).map_or(quote!(()), |extent| {
            quote! {
                __goap::Shelves<
                    Self::Bits, { #extent.inline_shelves() }, { #extent.inline_bytes() }, { #extent.inline_turns() }
                >
            }
        });
        quote! {
            type Asked = [u8; #questions];
            type Answers = [u32; #questions];
            type Slots = [u8; #slots];
            type Workspace = #workspace;
            type Rebuilt = #rebuilt;

            #[inline]
            fn empty_workspace() -> &'static Self::Workspace {
                &<Self::Workspace as __goap::Workspace<Self::Bits>>::EMPTY
            }
        }
    }

    fn agent_sizes(&self) -> TokenStream {
        let (model, options) = (self.model, &self.model.options);
        let [rests, conditions] = [options.max_rests, options.max_conditions].map(number);
        let rest_planes = number(usize::BITS - options.max_rests.leading_zeros());
        let is_any_sensed = model.facts.members.iter().any(|fact| fact.sensed);
        let claims = number(usize::from(is_any_sensed && model.sites() > 0));
        let [sites, steps, choices] =
            [model.sites(), options.max_steps, 1].map(|count| number(self.with_candidates(count)));
        let trips = number(usize::from(model.has_journeys()));
        let awaited = number(if options.lean_agents { 0 } else { model.goals.members.len() + 1 });
        let bounds = number(if self.domain.structure.is_some() { 2 } else { 0 });
        quote! {
            type SiteIds = [__goap::Id; #sites];
            type StepIds = [__goap::Id; #steps];
            type StepChoice = [__goap::Choice; #choices];
            type Claimed = [Self::Bits; #claims];
            type Trips = [__goap::Trip<Self::Bits>; #trips];
            type Awaited = [i16; #awaited];
            type CostBounds = [u32; #bounds];
            type RestTimes = [u64; #rests];
            type RestPlanes = [Self::ActionBits; #rest_planes];
            type PerCondition<__T: ::core::marker::Copy + ::core::marker::Send + ::core::marker::Sync + 'static> =
                __goap::ArrayVec<__T, #conditions>;
        }
    }
}
