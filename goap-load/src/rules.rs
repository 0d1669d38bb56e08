//! What `goap-core` reads of a loaded domain. Each member looks the domain up, and answers as an empty one would if it is gone.

use crate::domain::only_compiled;
use crate::program::{Program, Text, field, lasting, padded};
use crate::registry::{self, Lease};
use crate::{Class, Domain};
use goap_compiler::compiled::{self, CompiledGoal, CompiledTuning, ShelvedBlueprint};
use goap_core::__private::source::Source;
use goap_core::__private::structure::Structure;
use goap_core::__private::{
    Bits, DEAD_END, Extent, Field, GoalMasks, Links, Literals, Origin, Policy, Rules, Section, Sizes, Sort, TunedCost,
    is_retuned, rescaled,
};
use goap_core::FactType;
use std::marker::PhantomData;
use std::ops::Deref;
use std::sync::Arc;
use std::time::Duration;

macro_rules! of_class {
    ($($name:ident),*) => {$(
        type $name = C::$name;
    )*};
}

impl<C: Class> Sizes for Domain<C> {
    of_class!(Bits, ActionBits, GoalBits, Route, ActionNumber, GoalShifts, GoalCounts, Asked, Answers, Slots, SiteIds);
    of_class!(StepIds, StepChoice, Claimed, Trips, Awaited, CostBounds, RestTimes, RestPlanes, Workspace, Rebuilt);
    type PerCondition<T: Copy + Send + Sync + 'static> = C::PerCondition<T>;

    fn empty_workspace() -> &'static Self::Workspace {
        C::empty_workspace()
    }
}

/// Members that give some facts of the compiled domain.
macro_rules! masks {
    ($($method:ident = $($path:ident).+;)*) => {$(
        #[inline]
        fn $method(self) -> C::Bits {
            self.mask(|program| Some(padded(&program.compiled.$($path).+)))
        }
    )*};
}

impl<C: Class> Rules for Domain<C> {
    type Text = Text;
    type Keeper = Option<Arc<Lease>>;
    type ByteIfLoaded = [u8; 1];

    const IS_LOADED: bool = true;
    const ANY: Self = Self { origin: Origin::ANY, class: PhantomData };
    const ONLY: Self = only_compiled!();
    const ONLY_DEFAULTS: C::Bits = only_compiled!();
    const NO_KEEPER: Self::Keeper = None;
    const EVERY_ACTION: C::ActionBits = Bits::FULL;
    const MODULE: &'static str = "goap_load";
    const LEAN_AGENTS: bool = false;
    const MAY_HAVE_CANDIDATES: bool = true;
    const MAY_HAVE_JOURNEYS: bool = true;
    const MAY_BE_TUNED: bool = true;
    const MAY_REBUILD: bool = true;

    #[inline(always)]
    fn at(origin: Origin) -> Self {
        Self { origin, class: PhantomData }
    }

    #[inline(always)]
    fn origin(self) -> Origin {
        self.origin
    }

    #[inline]
    fn exists(self) -> bool {
        self.read(|_| true)
    }

    fn keeper(self) -> Self::Keeper {
        registry::lease(self.origin)
    }

    fn lasting(text: Text) -> &'static str {
        lasting(&text)
    }

    // Facts

    masks! {
        defaults = defaults;
        sensed = sensed;
        world_only = world_only;
        watched = watched;
        quiet = premises.quiet;
        amounts = premises.amounts;
        never_reads = never_reads;
    }

    #[inline]
    fn field(self, fact: usize) -> Option<Field> {
        self.ask(|program| program.fields.get(fact).copied())
    }

    #[inline]
    fn sort(self, fact: usize) -> Option<Sort> {
        self.ask(|program| program.sorts.get(fact).copied())
    }

    fn fields(self) -> impl Iterator<Item = (Field, Sort)> {
        self.each(|program, fact| Some((*program.fields.get(fact)?, *program.sorts.get(fact)?)))
    }

    fn lasting_type(self, fact: usize) -> Option<FactType> {
        Some(match self.sort(fact)? {
            Sort::Bool => FactType::Bool,
            Sort::Int { low, high } => FactType::Int { low, high },
            Sort::Enum { .. } => FactType::Enum(self.ask(|program| Some(program.names.variants(fact)?.lasting()))?),
        })
    }

    fn variant(self, fact: usize, number: usize) -> Option<Text> {
        self.ask(|program| program.names.variants(fact)?.labels.get(number).cloned())
    }

    fn variant_number(self, fact: usize, name: &str) -> Option<usize> {
        self.ask(|program| program.names.variants(fact)?.position(name))
    }

    fn former_value(self, fact: usize, name: &str) -> Option<i32> {
        self.ask(|program| Some(program.names.variants(fact)?.former_position(name)? as i32))
    }

    fn tested(self) -> impl Iterator<Item = C::Bits> {
        self.each(|program, test| Some(padded(&program.compiled.premises.tests.get(test)?.1)))
    }

    fn passes(self, test: usize, state: C::Bits) -> bool {
        self.holds(|program| Some(program.is_true(&program.compiled.premises.tests.get(test)?.0, state.words())))
    }

    // Actions

    #[inline]
    fn all_actions(self) -> C::ActionBits {
        self.mask(|program| Some(padded(&program.all_actions)))
    }

    #[inline]
    fn action_words(self) -> usize {
        self.read(|program| program.all_actions.len())
    }

    #[inline]
    fn applicable(self, state: &C::Bits, block: usize, candidates: u64) -> u64 {
        self.read(|program| program.applicable(state.words(), block, candidates))
    }

    #[inline]
    fn successor(self, action: usize, state: C::Bits) -> Option<(C::Bits, u32)> {
        self.ask(|program| program.successor(action, &state))
    }

    #[inline]
    fn outcome(self, action: usize, state: C::Bits) -> Option<(C::Bits, u32)> {
        self.ask(|program| program.outcome(action, &state))
    }

    fn writes(self, action: usize) -> C::Bits {
        self.mask(|program| program.writes(action))
    }

    fn reads(self, action: usize) -> C::Bits {
        self.mask(|program| program.reads(action))
    }

    fn written(self, action: usize, state: C::Bits) -> C::Bits {
        self.mask(|program| program.written(action, &state))
    }

    fn forbidden(self, state: C::Bits) -> bool {
        self.read(|program| program.is_true(&program.compiled.forbidden, state.words()))
    }

    fn may_continue(self, action: usize, state: C::Bits) -> bool {
        !self.holds(|program| Some(!program.is_true(&program.compiled.actions.get(action)?.holds, state.words())))
    }

    fn timing(self, action: usize) -> Option<Duration> {
        self.ask(|program| program.compiled.actions.get(action)?.duration)
    }

    fn timing_in(self, action: usize, state: C::Bits) -> Option<Duration> {
        self.ask(|program| program.timing_in(action, state.words()))
    }

    fn uninterruptible(self, action: usize) -> bool {
        self.holds(|program| Some(program.compiled.actions.get(action)?.uninterruptible))
    }

    fn action_name(self, action: usize) -> Option<Text> {
        self.ask(|program| program.names.actions.labels.get(action).cloned())
    }

    fn capabilities(self) -> impl Iterator<Item = (Text, C::ActionBits)> {
        self.each(|Program { names, compiled, .. }, each| {
            Some((names.capabilities.labels.get(each)?.clone(), padded(compiled.capabilities.get(each)?)))
        })
    }

    fn former_capability(self, name: &str) -> Option<Text> {
        self.ask(|Program { names, .. }| {
            names.capabilities.labels.get(names.capabilities.former_position(name)?).cloned()
        })
    }

    // Targets

    #[inline]
    fn target_code(self, action: usize) -> Option<u8> {
        self.ask(|program| Some(program.compiled.actions.get(action)?.target.map_or(0, |it| usize::from(it) as u8 + 1)))
    }

    #[inline]
    fn last_target(self) -> Field {
        self.ask(|program| Some(program.last_target)).unwrap_or(Field::ABSENT)
    }

    #[inline]
    fn has_journeys(self) -> bool {
        self.read(|program| program.has_journeys)
    }

    #[inline]
    fn has_candidates(self) -> bool {
        self.read(|program| program.compiled.sites.is_some())
    }

    #[inline]
    fn is_offered(self, target: usize) -> bool {
        self.holds(|program| program.compiled.sites.as_ref()?.are_offered.get(target).copied())
    }

    #[inline]
    fn with_first_sites<R>(self, read: impl FnOnce(&[u8]) -> R) -> R {
        self.lend(|program| {
            read(program.and_then(|program| program.compiled.sites.as_ref()).map_or(&[], |sites| &sites.firsts))
        })
    }

    // Goals

    #[inline]
    fn goal_masks(self, goal: usize) -> Option<impl Deref<Target = GoalMasks<C::Bits, C::ActionBits>>> {
        self.goal_by(goal, |program, goal| {
            let (relevant, wanted) = (&program.compiled.relevance[goal.relevance], padded(&goal.wanted));
            Owned(GoalMasks { facts: padded(&relevant.facts), actions: padded(&relevant.actions), wanted })
        })
    }

    #[inline]
    fn wants(self, goal: usize, state: C::Bits) -> bool {
        self.holds(|program| Some(program.meets(program.compiled.goals.get(goal)?.wants.as_ref()?, state.words())))
    }

    #[inline]
    fn when(self, goal: usize, state: C::Bits) -> bool {
        self.goal_by(goal, |program, goal| program.is_true(&goal.when, state.words())) == Some(true)
    }

    #[inline]
    fn is_one_off(self, goal: usize) -> bool {
        self.goal_by(goal, |_, goal| goal.is_one_off) == Some(true)
    }

    #[inline]
    fn rank(self, goal: usize, state: C::Bits) -> i32 {
        self.goal_by(goal, |program, goal| program.value(&goal.priority, state.words()) as i32).unwrap_or(i32::MIN)
    }

    fn then(self, goal: usize, state: C::Bits) -> C::Bits {
        let mut next = state;
        self.goal_by(goal, |program, goal| program.assign(&goal.then, &state, &mut next));
        next
    }

    // What guides a search

    #[inline]
    fn estimate(self, goal: usize, state: C::Bits) -> u32 {
        let read = self.ask(|program| Some((program.estimate(goal, state.words()), program.compiled.tuning.is_some())));
        let (distance, has_tunables) = read.unwrap_or((DEAD_END, false));
        if has_tunables { rescaled(self, goal, state, distance) } else { distance }
    }

    #[inline]
    fn with_policy<R>(self, goal: usize, state: C::Bits, read: impl FnOnce(Policy<'_>) -> R) -> Option<R> {
        self.ask(|program| {
            let policy = program.policy(goal, state.words())?;
            (program.compiled.tuning.is_none() || !is_retuned(self, goal, state)).then(|| read(policy))
        })
    }

    #[inline]
    fn has_links(self) -> bool {
        self.read(|program| !program.compiled.action_links.is_empty())
    }

    #[inline]
    fn action_links(self, action: usize) -> Option<impl Deref<Target = Links<C::Bits>>> {
        self.ask(|program| program.compiled.action_links.get(action).map(links))
    }

    #[inline]
    fn goal_links(self, goal: usize) -> Option<impl Deref<Target = Links<C::Bits>>> {
        self.ask(|program| program.compiled.goal_links.get(goal).map(links))
    }

    #[inline]
    fn makes_tasks(self) -> bool {
        self.read(|program| program.structure.is_some())
    }

    fn with_structure<R>(self, read: impl FnOnce(&Structure<'_>) -> R) -> R {
        self.lend(|program| {
            read(&program.and_then(|program| program.structure.as_ref()).map_or(Structure::ABSENT, |it| it.view()))
        })
    }

    fn length(self, name: &str) -> Option<usize> {
        self.ask(|program| program.structure.as_ref()?.length(name))
    }

    // Tuning

    #[inline]
    fn tuned(self) -> C::Bits {
        self.tuning(|tuning| padded(&tuning.tuned)).unwrap_or(Bits::ZERO)
    }

    #[inline]
    fn cost_tunables(self) -> C::Bits {
        self.tuning(|tuning| padded(if tuning.blueprints.is_empty() { &[] } else { &tuning.cost_tunables }))
            .unwrap_or(Bits::ZERO)
    }

    #[inline]
    fn table_scale(self) -> Field {
        self.tuning(|tuning| field(tuning.table_scale)).unwrap_or(Field::ABSENT)
    }

    fn tunable_count(self) -> usize {
        self.read(|program| program.names.tunables.labels.len())
    }

    fn tunable_name(self, tunable: usize) -> Option<Text> {
        self.ask(|program| program.names.tunables.labels.get(tunable).cloned())
    }

    fn each_tuned_cost(self, mut visit: impl FnMut(usize, &TunedCost<'_, C::Bits>)) {
        self.read(|program| {
            let costs = program.compiled.tuning.iter().flat_map(|tuning| &tuning.costs);
            for (number, (cost, facts)) in costs.zip(&program.situations).enumerate() {
                visit(number, &TunedCost { tunables: padded(&cost.tunables), facts: facts.as_deref() });
            }
        });
    }

    fn tuned_cost(self, cost: usize, state: C::Bits) -> u32 {
        let cost = self.ask(|it| Some(it.value(it.compiled.tuning.as_ref()?.formulas.get(cost)?, state.words())));
        cost.map_or(0, |cost| cost.clamp(0, u32::MAX.into()) as u32)
    }

    #[inline]
    fn rebuilds(self) -> bool {
        self.tuning(|tuning| !tuning.blueprints.is_empty()) == Some(true)
    }

    fn extent(self) -> Extent {
        let extent = self.tuning(|tuning| {
            let compiled::Extent { shelf_bytes, shelf_turns, most_entries, most_operators } = tuning.extent;
            Extent { shelf_bytes, shelf_turns, most_entries, most_operators }
        });
        extent.unwrap_or(Extent::NONE)
    }

    #[inline]
    fn section(self, goal: usize) -> Option<Section> {
        self.blueprint(goal, |&ShelvedBlueprint { first_byte, distances, codes, first_turn, turns, .. }| Section {
            first_byte,
            distances,
            codes,
            first_turn,
            turns,
        })
    }

    fn with_blueprint<R>(self, goal: usize, read: impl FnOnce(&[u8]) -> R) -> Option<R> {
        self.blueprint(goal, |blueprint| read(&blueprint.words))
    }

    fn rebuilt_estimate(self, goal: usize, state: C::Bits, distances: &[[u8; 4]]) -> u32 {
        self.ask(|program| program.rebuilt_estimate(goal, state.words(), distances)).unwrap_or(0)
    }

    // The rest

    fn max_rests(self) -> usize {
        self.read(|program| program.size.rests)
    }

    fn max_conditions(self) -> usize {
        self.read(|program| program.size.conditions)
    }

    fn fingerprint(self) -> u32 {
        self.read(|program| program.compiled.fingerprint)
    }

    fn with_source<R>(self, read: impl FnOnce(Source<'_>) -> R) -> R {
        self.lend(|program| read(Source(program.map_or(&[], |it| &it.compiled.reflection))))
    }

    fn tunable_source(self) -> impl Iterator<Item = Text> {
        self.each(|program, line| program.names.tunable_source.get(line).cloned())
    }

    fn texts(self) -> impl Iterator<Item = (Text, Text)> {
        self.each(|program, file| program.names.texts.get(file).cloned())
    }

    fn docs(self) -> impl Iterator<Item = (&'static str, Text, Text)> {
        self.each(|program, entry| program.names.docs.get(entry).cloned())
    }
}

impl<C: Class> Domain<C> {
    #[inline(always)]
    fn mask<B: Bits>(self, read: impl FnOnce(&Program) -> Option<B>) -> B {
        self.ask(read).unwrap_or(B::ZERO)
    }

    #[inline(always)]
    fn holds(self, test: impl FnOnce(&Program) -> Option<bool>) -> bool {
        self.ask(test) == Some(true)
    }

    /// What `read` gives for 0, 1 and so on, until it gives nothing.
    fn each<R>(self, read: impl Fn(&Program, usize) -> Option<R>) -> impl Iterator<Item = R> {
        (0..).map_while(move |position| self.ask(|program| read(program, position)))
    }

    #[inline(always)]
    fn goal_by<R>(self, goal: usize, read: impl FnOnce(&Program, &CompiledGoal) -> R) -> Option<R> {
        self.ask(|program| Some(read(program, program.compiled.goals.get(goal)?)))
    }

    #[inline(always)]
    fn tuning<R>(self, read: impl FnOnce(&CompiledTuning) -> R) -> Option<R> {
        self.ask(|program| program.compiled.tuning.as_ref().map(read))
    }

    #[inline(always)]
    fn blueprint<R>(self, goal: usize, read: impl FnOnce(&ShelvedBlueprint) -> R) -> Option<R> {
        self.ask(|Program { compiled, .. }| {
            compiled.tuning.as_ref()?.blueprints.get(compiled.goals.get(goal)?.heuristic.blueprint?).map(read)
        })
    }
}

#[inline(always)]
fn links<B: Bits<Word = u64>>(links: &compiled::Links) -> Owned<Links<B>> {
    let literals = |it: &compiled::Literals| Literals { ones: padded(&it.ones), zeros: padded(&it.zeros) };
    Owned(Links { requires: literals(&links.requires), reads: padded(&links.reads), makes: literals(&links.makes) })
}

/// A copy, where a compiled domain gives a reference.
struct Owned<T>(T);

impl<T> Deref for Owned<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.0
    }
}
