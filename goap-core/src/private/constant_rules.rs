//! The [`Rules`] of a compiled domain. All is inlined by force, so that each is as much a constant as what it reads.

use super::compiled::{applicable, apply, successor};
use super::source::Source;
use super::structure::Structure;
use super::{
    ActionWord, Bits, Blueprint, Compiled, Extent, Field, GoalMasks, Links, Origin, Policy, Rules, Section, Sort,
    TunedCost, Workspace,
};
use crate::FactType;
use core::ops::Deref;
use core::time::Duration;

macro_rules! constants {
    ($($method:ident = $constant:ident: $ty:ty;)*) => {$(
        #[inline(always)]
        fn $method(self) -> $ty {
            D::$constant
        }
    )*};
}

macro_rules! functions {
    ($($function:ident($($argument:ident: $ty:ty),*) -> $result:ty;)*) => {$(
        #[inline(always)]
        fn $function(self, $($argument: $ty),*) -> $result {
            <D as Compiled>::$function($($argument),*)
        }
    )*};
}

impl<D: Compiled> Rules for D {
    type Text = &'static str;
    type Keeper = ();
    type ByteIfLoaded = [u8; 0];

    const IS_LOADED: bool = false;
    const ANY: Self = D::ITSELF;
    const ONLY: Self = D::ITSELF;
    const ONLY_DEFAULTS: Self::Bits = D::DEFAULTS;
    const NO_KEEPER: () = ();
    const EVERY_ACTION: Self::ActionBits = D::ALL_ACTIONS;
    const MODULE: &'static str = <D as Compiled>::MODULE;
    const LEAN_AGENTS: bool = <D as Compiled>::LEAN_AGENTS;
    const MAY_HAVE_CANDIDATES: bool = !D::FIRST_SITES.is_empty();
    const MAY_HAVE_JOURNEYS: bool = D::HAS_JOURNEYS;
    const MAY_BE_TUNED: bool = !D::TUNABLE_NAMES.is_empty();
    const MAY_REBUILD: bool = !D::BLUEPRINTS.is_empty();

    constants! {
        defaults = DEFAULTS: Self::Bits;
        sensed = SENSED: Self::Bits;
        world_only = WORLD_ONLY: Self::Bits;
        watched = WATCHED: Self::Bits;
        quiet = QUIET: Self::Bits;
        amounts = AMOUNTS: Self::Bits;
        never_reads = NEVER_READS: Self::Bits;
        tuned = TUNED: Self::Bits;
        cost_tunables = COST_TUNABLES: Self::Bits;
        all_actions = ALL_ACTIONS: Self::ActionBits;
        last_target = LAST_TARGET: Field;
        table_scale = TABLE_SCALE: Field;
        extent = EXTENT: Extent;
        has_journeys = HAS_JOURNEYS: bool;
        fingerprint = FINGERPRINT: u32;
        max_conditions = MAX_CONDITIONS: usize;
    }

    functions! {
        writes(action: usize) -> Self::Bits;
        reads(action: usize) -> Self::Bits;
        written(action: usize, state: Self::Bits) -> Self::Bits;
        forbidden(state: Self::Bits) -> bool;
        may_continue(action: usize, state: Self::Bits) -> bool;
        passes(test: usize, state: Self::Bits) -> bool;
        timing(action: usize) -> Option<Duration>;
        timing_in(action: usize, state: Self::Bits) -> Option<Duration>;
        uninterruptible(action: usize) -> bool;
        tuned_cost(cost: usize, state: Self::Bits) -> u32;
        former_value(fact: usize, name: &str) -> Option<i32>;
        wants(goal: usize, state: Self::Bits) -> bool;
        when(goal: usize, state: Self::Bits) -> bool;
        is_one_off(goal: usize) -> bool;
        rank(goal: usize, state: Self::Bits) -> i32;
        then(goal: usize, state: Self::Bits) -> Self::Bits;
        estimate(goal: usize, state: Self::Bits) -> u32;
        rebuilt_estimate(goal: usize, state: Self::Bits, distances: &[[u8; 4]]) -> u32;
    }

    #[inline(always)]
    fn at(_: Origin) -> Self {
        D::ITSELF
    }

    #[inline(always)]
    fn origin(self) -> Origin {
        Origin::ANY
    }

    #[inline(always)]
    fn exists(self) -> bool {
        true
    }

    #[inline(always)]
    fn keeper(self) {}

    #[inline(always)]
    fn lasting(text: Self::Text) -> &'static str {
        text
    }

    #[inline(always)]
    fn field(self, fact: usize) -> Option<Field> {
        D::FIELDS.get(fact).copied()
    }

    #[inline(always)]
    fn sort(self, fact: usize) -> Option<Sort> {
        D::FACT_TYPES.get(fact).map(|&ty| Sort::of(fact, ty))
    }

    #[inline(always)]
    fn fields(self) -> impl Iterator<Item = (Field, Sort)> {
        // `enumerate` can panic under overflow checks.
        let numbered = (0..D::FIELDS.len()).zip(D::FIELDS).zip(D::FACT_TYPES);
        numbered.map(|((fact, &field), &ty)| (field, Sort::of(fact, ty)))
    }

    #[inline(always)]
    fn lasting_type(self, fact: usize) -> Option<FactType> {
        D::FACT_TYPES.get(fact).copied()
    }

    #[inline(always)]
    fn variant(self, fact: usize, number: usize) -> Option<Self::Text> {
        variants::<D>(fact).get(number).copied()
    }

    #[inline(always)]
    fn variant_number(self, fact: usize, name: &str) -> Option<usize> {
        variants::<D>(fact).iter().position(|&variant| variant == name)
    }

    #[inline(always)]
    fn tested(self) -> impl Iterator<Item = Self::Bits> {
        D::TESTED.iter().copied()
    }

    #[inline(always)]
    fn action_words(self) -> usize {
        D::ActionBits::WORDS
    }

    #[inline(always)]
    fn applicable(self, state: &Self::Bits, block: usize, candidates: ActionWord<Self>) -> ActionWord<Self> {
        applicable::<D>(state, block, candidates)
    }

    #[inline(always)]
    fn successor(self, action: usize, state: Self::Bits) -> Option<(Self::Bits, u32)> {
        successor::<D>(D::OPS.get(action)?, state)
    }

    #[inline(always)]
    fn outcome(self, action: usize, state: Self::Bits) -> Option<(Self::Bits, u32)> {
        apply::<D>(action, state)
    }

    #[inline(always)]
    fn target_code(self, action: usize) -> Option<u8> {
        Some(D::OPS.get(action)?.target)
    }

    #[inline(always)]
    fn action_name(self, action: usize) -> Option<Self::Text> {
        D::ACTION_NAMES.get(action).copied()
    }

    #[inline(always)]
    fn capabilities(self) -> impl Iterator<Item = (Self::Text, Self::ActionBits)> {
        D::CAPABILITIES.iter().copied()
    }

    #[inline(always)]
    fn former_capability(self, name: &str) -> Option<Self::Text> {
        D::FORMER_CAPABILITIES.iter().find(|(former, _)| *former == name).map(|&(_, present)| present)
    }

    #[inline(always)]
    fn max_rests(self) -> usize {
        size_of::<D::RestTimes>() / size_of::<u64>()
    }

    #[inline(always)]
    fn has_candidates(self) -> bool {
        Self::MAY_HAVE_CANDIDATES
    }

    #[inline(always)]
    fn is_offered(self, target: usize) -> bool {
        D::ARE_OFFERED.get(target) == Some(&true)
    }

    #[inline(always)]
    fn with_first_sites<R>(self, read: impl FnOnce(&[u8]) -> R) -> R {
        read(D::FIRST_SITES)
    }

    #[inline(always)]
    fn goal_masks(self, goal: usize) -> Option<impl Deref<Target = GoalMasks<Self::Bits, Self::ActionBits>>> {
        D::GOAL_MASKS.get(goal)
    }

    #[inline(always)]
    fn has_links(self) -> bool {
        !D::ACTION_LINKS.is_empty()
    }

    #[inline(always)]
    fn action_links(self, action: usize) -> Option<impl Deref<Target = Links<Self::Bits>>> {
        D::ACTION_LINKS.get(action)
    }

    #[inline(always)]
    fn goal_links(self, goal: usize) -> Option<impl Deref<Target = Links<Self::Bits>>> {
        D::GOAL_LINKS.get(goal)
    }

    #[inline(always)]
    fn with_policy<R>(self, goal: usize, state: Self::Bits, read: impl FnOnce(Policy<'_>) -> R) -> Option<R> {
        Some(read(D::policy(goal, state)?))
    }

    #[inline(always)]
    fn with_source<R>(self, read: impl FnOnce(Source<'_>) -> R) -> R {
        read(Source(D::SOURCE))
    }

    #[inline(always)]
    fn makes_tasks(self) -> bool {
        D::Workspace::EXISTS
    }

    #[inline(always)]
    fn with_structure<R>(self, read: impl FnOnce(&Structure<'_>) -> R) -> R {
        read(D::STRUCTURE)
    }

    #[inline(always)]
    fn length(self, _: &str) -> Option<usize> {
        None
    }

    #[inline(always)]
    fn tunable_count(self) -> usize {
        D::TUNABLE_NAMES.len()
    }

    #[inline(always)]
    fn tunable_name(self, tunable: usize) -> Option<Self::Text> {
        D::TUNABLE_NAMES.get(tunable).copied()
    }

    #[inline(always)]
    fn each_tuned_cost(self, mut visit: impl FnMut(usize, &TunedCost<'_, Self::Bits>)) {
        D::TUNED_COSTS.iter().enumerate().for_each(|(number, cost)| visit(number, cost));
    }

    #[inline(always)]
    fn rebuilds(self) -> bool {
        Self::MAY_REBUILD
    }

    #[inline(always)]
    fn section(self, goal: usize) -> Option<Section> {
        Some(blueprint::<D>(goal)?.section)
    }

    #[inline(always)]
    fn with_blueprint<R>(self, goal: usize, read: impl FnOnce(&[u8]) -> R) -> Option<R> {
        Some(read(blueprint::<D>(goal)?.words))
    }

    #[inline(always)]
    fn tunable_source(self) -> impl Iterator<Item = Self::Text> {
        D::TUNABLE_SOURCE.iter().copied()
    }

    #[inline(always)]
    fn texts(self) -> impl Iterator<Item = (Self::Text, Self::Text)> {
        D::TEXTS.iter().copied()
    }

    #[inline(always)]
    fn docs(self) -> impl Iterator<Item = (&'static str, Self::Text, Self::Text)> {
        D::DOCS.iter().copied()
    }
}

fn variants<D: Compiled>(fact: usize) -> &'static [&'static str] {
    if let Some(&FactType::Enum(variants)) = D::FACT_TYPES.get(fact) { variants } else { &[] }
}

#[inline]
fn blueprint<D: Compiled>(goal: usize) -> Option<&'static Blueprint> {
    D::BLUEPRINTS.get(usize::from(*D::GOAL_BLUEPRINTS.get(goal)?))
}
