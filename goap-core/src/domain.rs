//! The trait that generic code sees a domain through.

use crate::__private::{Bits, Compiled, List, apply};
use crate::site::Sites;
use crate::{FactType, ParseError, Value, ValueError};
use core::fmt::{Debug, Display};
use core::hash::Hash;
use core::str::FromStr;
use core::time::Duration;

/// An action, goal, fact or target. It prints and parses as the domain spells it: `walk(Shop)`.
///
/// Only [`goap!`](crate::goap) implements this trait.
pub trait Named: Copy + Ord + Hash + Debug + Display + FromStr<Err = ParseError> + Send + Sync + 'static {
    #[doc(hidden)]
    const __ALL: &'static [Self];

    /// Its place in `ALL`; past the end if a parameter is out of range.
    #[doc(hidden)]
    fn __index(self) -> usize;

    /// The former names of one word of its printed name: its own at 0, and then each argument's.
    #[doc(hidden)]
    fn __was(self, _word: usize) -> &'static [&'static str] {
        &[]
    }
}

/// A domain of facts, actions and goals.
///
/// Only [`goap!`](crate::goap) implements this trait, so any release may add to it.
///
/// The type that implements it is called `Domain` too. Beside two glob imports, say which one you mean:
///
/// ```
/// goap_core::goap! { domain camp {} }
/// use camp::{Domain, *};
/// use goap_core::{Domain as _, *};
///
/// let planner = Planner::<Domain, 8>::new();
/// assert_eq!((Domain::NAME, Goal::ALL.len()), ("camp", 0));
/// ```
pub trait Domain: Compiled + Copy + Eq + Hash + Debug + Default + Send + Sync {
    /// A value for every fact.
    type State: Copy + Eq + Hash + Debug + Default + Send + Sync + 'static;
    /// An action with its parameters.
    type Action: Named;
    /// A goal with its parameters.
    type Goal: Named;
    /// A fact, or one element of an array of facts.
    type Fact: Named;
    /// A kind of place or thing at which actions happen.
    type Target: Named;
    #[doc(hidden)]
    type Steps: List<Self::Action>;

    /// The name after `domain`.
    const NAME: &'static str;
    /// Every action, in the order of declaration.
    const ACTIONS: &'static [Self::Action];
    /// Every goal, in the order of declaration.
    const GOALS: &'static [Self::Goal];
    /// Every fact, in the order of declaration.
    const FACTS: &'static [Self::Fact];
    /// Every target, in the order of declaration.
    const TARGETS: &'static [Self::Target];
    /// The most steps that a plan may have.
    const MAX_STEPS: usize;
    /// The bytes that the distance tables take, at most the `table_bytes` option.
    const TABLE_BYTES: usize;
    /// A planner with this many nodes never runs out, whatever the query and the hooks.
    ///
    /// It is `None` where the compiler finds no bound within [`MAX_NODES`](crate::MAX_NODES). Then
    /// go by [`peak_nodes`](crate::AnyPlanner::peak_nodes).
    const NODE_BOUND: Option<usize>;

    #[doc(hidden)]
    fn __pack(state: Self::State) -> Self::Bits;
    #[doc(hidden)]
    fn __unpack(bits: Self::Bits) -> Self::State;

    /// The state after `action`, or `None` where it is not applicable.
    #[inline]
    fn apply(state: Self::State, action: Self::Action) -> Option<Self::State> {
        apply::<Self>(action.__index(), Self::__pack(state)).map(|(next, _)| Self::__unpack(next))
    }

    /// What `action` costs in `state` before any hooks, or `None` where it is not applicable.
    #[inline]
    fn cost(state: Self::State, action: Self::Action) -> Option<u32> {
        apply::<Self>(action.__index(), Self::__pack(state)).map(|(_, cost)| cost)
    }

    /// Whether the goal's `wants` holds.
    #[inline]
    fn satisfies(state: Self::State, goal: Self::Goal) -> bool {
        Self::wants(goal.__index(), Self::__pack(state))
    }

    /// The goal's `priority` in `state`.
    #[inline]
    fn priority(state: Self::State, goal: Self::Goal) -> i32 {
        Self::rank(goal.__index(), Self::__pack(state))
    }

    /// The target in the action's `at`.
    #[inline]
    fn target(action: Self::Action) -> Option<Self::Target> {
        let target = Self::OPS.get(action.__index())?.target;
        Self::TARGETS.get(usize::from(target).checked_sub(1)?).copied()
    }

    /// The most instances of `target` that a search chooses among: the number in its `#[candidates]`, or 1.
    #[inline]
    fn candidates(target: Self::Target) -> usize {
        Sites::of::<Self>().room(target.__index())
    }

    /// The action's `duration`, with any tunables at their defaults. See [`Tuning::duration`](crate::Tuning::duration).
    #[inline]
    fn duration(action: Self::Action) -> Option<Duration> {
        Self::timing(action.__index())
    }

    /// The values that `fact` can take.
    fn fact_type(fact: Self::Fact) -> FactType {
        Self::FACT_TYPES.get(fact.__index()).copied().unwrap_or(FactType::Bool)
    }

    /// Whether `fact` is `#[sensed]`.
    fn is_sensed(fact: Self::Fact) -> bool {
        Self::FIELDS.get(fact.__index()).is_some_and(|field| !Self::SENSED.and(field.bits()).is_zero())
    }

    /// Reads a fact chosen at run time.
    fn value(state: Self::State, fact: Self::Fact) -> Value<'static> {
        let number = Self::FIELDS.get(fact.__index()).map_or(0, |field| field.get(&Self::__pack(state)));
        Self::fact_type(fact).decode(number)
    }

    /// Sets a fact chosen at run time.
    ///
    /// # Errors
    ///
    /// If `value` is not one that the fact can take, or an index of `fact` is out of range. The state is then unchanged.
    fn set_value(state: &mut Self::State, fact: Self::Fact, value: Value<'_>) -> Result<(), ValueError> {
        let field = Self::FIELDS.get(fact.__index()).ok_or(ValueError::NoSuchFact)?;
        let number = Self::fact_type(fact).encode(value)?;
        let mut bits = Self::__pack(*state);
        field.set(&mut bits, number);
        *state = Self::__unpack(bits);
        Ok(())
    }
}
