//! A loaded domain as planners and agents take it.

use crate::program::{Catalogue, List, Program, lasting};
use crate::{Action, Class, Fact, Goal, Medium, State, Target, registry};
use goap_core::__private::{Origin, Restore, Rules};
use goap_core::{HeapPlanner, Named, Names, SizeError};
use serde::Deserializer;
use serde::de::DeserializeSeed;
use std::fmt;
use std::marker::PhantomData;

/// The type that planners and agents of loaded domains are generic over. A value of it stands for one load.
///
/// It keeps nothing alive: a [`Loaded`](crate::Loaded) does, and so does a planner or an agent that has worked on it.
/// Once those are gone it has no facts, actions or goals.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Domain<C: Class = Medium> {
    pub(crate) origin: Origin,
    pub(crate) class: PhantomData<C>,
}

impl<C: Class> Domain<C> {
    /// Every fact and tunable at its default.
    #[inline]
    pub fn state(self) -> State<C> {
        State { bits: self.defaults(), origin: self.origin }
    }

    /// A planner with room for `nodes` search nodes. It never allocates again until it is asked about another domain.
    ///
    /// # Errors
    ///
    /// If `nodes` is more than [`MAX_NODES`](goap_core::MAX_NODES) or than the allocator will give.
    pub fn planner(self, nodes: usize) -> Result<HeapPlanner<Self>, SizeError> {
        let mut planner = HeapPlanner::with_nodes(nodes)?;
        // If this domain has been dropped, each query says so.
        _ = planner.__serve(self);
        Ok(planner)
    }

    /// Reads a saved agent, state or set of actions, or [`Migrated`](goap_core::Migrated) or
    /// [`Checked`](goap_core::Checked) of one. It stands in for `Deserialize`, which cannot know the domain.
    ///
    /// # Errors
    ///
    /// As for a compiled domain.
    pub fn restore<'de, V: Restore<'de>, R: Deserializer<'de>>(self, reader: R) -> Result<V, R::Error> {
        V::__restore(self.origin, reader)
    }

    /// [`restore`](Self::restore), for a part of a larger save.
    pub fn seed<'de, V: Restore<'de>>(self) -> impl DeserializeSeed<'de, Value = V> + use<'de, C, V> {
        Seed(self.origin, PhantomData)
    }

    /// A name does not know its class, so it can lead to a domain that is too large for this one. That counts as none.
    #[inline(always)]
    pub(crate) fn lend<R>(self, read: impl FnOnce(Option<&Program>) -> R) -> R {
        registry::lend(self.origin, |program| read(program.filter(|program| program.fits::<C>())))
    }

    #[inline(always)]
    pub(crate) fn ask<R>(self, read: impl FnOnce(&Program) -> Option<R>) -> Option<R> {
        self.lend(|program| read(program?))
    }

    /// What `read` gives, or its type's default if the domain has been dropped.
    #[inline(always)]
    pub(crate) fn read<R: Default>(self, read: impl FnOnce(&Program) -> R) -> R {
        self.ask(|program| Some(read(program))).unwrap_or_default()
    }

    #[inline(always)]
    fn names<N: Named>(self, list: impl FnOnce(&Catalogue) -> &List) -> Names<N> {
        Names::__new(self.origin, self.read(|program| list(&program.names).labels.len()))
    }
}

struct Seed<V>(Origin, PhantomData<V>);

impl<'de, V: Restore<'de>> DeserializeSeed<'de> for Seed<V> {
    type Value = V;

    fn deserialize<R: Deserializer<'de>>(self, reader: R) -> Result<V, R::Error> {
        V::__restore(self.0, reader)
    }
}

/// The value of a constant that only a compiled domain has. A program that reads it does not build.
macro_rules! only_compiled {
    () => {
        panic!("this needs a compiled domain; for a loaded one, use a method that takes the domain as a value")
    };
}
pub(crate) use only_compiled;

impl<C: Class> goap_core::Domain for Domain<C> {
    type State = State<C>;
    type Action = Action;
    type Goal = Goal;
    type Fact = Fact;
    type Target = Target;
    type Steps = C::__Steps;

    const NAME: &'static str = only_compiled!();
    const ACTIONS: &'static [Action] = only_compiled!();
    const GOALS: &'static [Goal] = only_compiled!();
    const FACTS: &'static [Fact] = only_compiled!();
    const TARGETS: &'static [Target] = only_compiled!();
    const MAX_STEPS: usize = only_compiled!();
    const TABLE_BYTES: usize = only_compiled!();
    const NODE_BOUND: Option<usize> = None;

    #[inline(always)]
    fn __pack(state: State<C>) -> C::Bits {
        state.bits
    }

    #[inline(always)]
    fn __unpack(self, bits: C::Bits) -> State<C> {
        State { bits, origin: self.origin }
    }

    #[inline(always)]
    fn of_state(state: State<C>) -> Self {
        state.domain()
    }

    fn name(self) -> &'static str {
        self.read(|program| lasting(&program.names.domain))
    }

    #[inline]
    fn actions(self) -> Names<Action> {
        self.names(|names| &names.actions)
    }

    #[inline]
    fn goals(self) -> Names<Goal> {
        self.names(|names| &names.goals)
    }

    #[inline]
    fn facts(self) -> Names<Fact> {
        self.names(|names| &names.facts)
    }

    #[inline]
    fn targets(self) -> Names<Target> {
        self.names(|names| &names.targets)
    }

    #[inline]
    fn max_steps(self) -> usize {
        self.read(|program| program.size.steps)
    }

    fn table_bytes(self) -> usize {
        self.read(|program| program.compiled.table_bytes)
    }

    #[inline]
    fn node_bound(self) -> Option<usize> {
        self.ask(|program| program.compiled.node_bound)
    }
}

impl<C: Class> fmt::Debug for Domain<C> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let name = self.ask(|program| Some(program.names.domain.clone()));
        write!(formatter, "Domain({} #{})", name.as_deref().unwrap_or("dropped"), self.origin.0)
    }
}
