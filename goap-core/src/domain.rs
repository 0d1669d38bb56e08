//! The trait that generic code sees a domain through.

use crate::__private::{Bits, List, Origin, Rules, Sort};
use crate::journeys::Journeys;
use crate::site::Sites;
use crate::{FactType, Names, ParseError, Tunable, Value, ValueError};
use core::fmt::{Debug, Display};
use core::hash::Hash;
use core::mem::discriminant;
use core::str::FromStr;
use core::time::Duration;

/// An action, goal, fact or target. It prints and parses as the domain spells it: `walk(Shop)`.
///
/// Only [`goap!`](crate::goap) and `goap-load` implement this trait.
pub trait Named: Copy + Ord + Hash + Debug + Display + FromStr<Err = ParseError> + Send + Sync + 'static {
    /// Empty for the names of loaded domains.
    #[doc(hidden)]
    const __ALL: &'static [Self];
    #[doc(hidden)]
    const __IS_LOADED: bool = false;

    /// Its place in `ALL`; past the end if a parameter is out of range.
    #[doc(hidden)]
    fn __index(self) -> usize;

    /// The former names of one word of its printed name: its own at 0, and then each argument's.
    #[doc(hidden)]
    fn __was(self, _word: usize) -> &'static [&'static str] {
        &[]
    }

    /// Whether `name` is among those.
    #[doc(hidden)]
    fn __was_called(self, word: usize, name: &str) -> bool {
        self.__was(word).contains(&name)
    }

    #[doc(hidden)]
    #[inline(always)]
    fn __origin(self) -> Origin {
        Origin::ANY
    }

    /// The one at `position` among the `count` that the domain has.
    #[doc(hidden)]
    #[inline(always)]
    fn __nth(_origin: Origin, _count: usize, position: usize) -> Option<Self> {
        Self::__ALL.get(position).copied()
    }

    #[doc(hidden)]
    fn __find(_origin: Origin, text: &str) -> Option<Self> {
        text.parse().ok()
    }

    /// Whether both come from one declaration.
    #[doc(hidden)]
    fn __is_kin(self, other: Self) -> bool {
        discriminant(&self) == discriminant(&other)
    }
}

/// A domain of facts, actions and goals.
///
/// Only [`goap!`](crate::goap) and `goap-load` implement this trait, so any release may add to it.
///
/// A compiled domain is a type, and a loaded one is a value of a type. Generic code that is to take both gets that value
/// from [`of`](Self::of) or [`of_state`](Self::of_state), and calls [`actions`](Self::actions) and its like in place of
/// the constants. A program that reads those of a loaded type does not build.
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
pub trait Domain: Rules + Copy + Eq + Hash + Debug + Default + Send + Sync {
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
    fn __unpack(self, bits: Self::Bits) -> Self::State;

    /// The domain that an action, a goal, a fact or a target belongs to.
    #[inline(always)]
    fn of(name: impl Named) -> Self {
        Self::at(name.__origin())
    }

    /// The domain that `state` belongs to.
    #[inline(always)]
    fn of_state(state: Self::State) -> Self {
        let _ = state;
        Self::ANY
    }

    /// [`NAME`](Self::NAME), for any domain.
    #[inline(always)]
    fn name(self) -> &'static str {
        Self::NAME
    }

    /// [`ACTIONS`](Self::ACTIONS), for any domain.
    #[inline(always)]
    fn actions(self) -> Names<Self::Action> {
        Names::COMPILED
    }

    /// [`GOALS`](Self::GOALS), for any domain.
    #[inline(always)]
    fn goals(self) -> Names<Self::Goal> {
        Names::COMPILED
    }

    /// [`FACTS`](Self::FACTS), for any domain.
    #[inline(always)]
    fn facts(self) -> Names<Self::Fact> {
        Names::COMPILED
    }

    /// [`TARGETS`](Self::TARGETS), for any domain.
    #[inline(always)]
    fn targets(self) -> Names<Self::Target> {
        Names::COMPILED
    }

    /// [`Tunable::all`], for any domain.
    #[inline(always)]
    fn tunables(self) -> impl ExactSizeIterator<Item = Tunable<Self>> + Clone {
        (0..self.tunable_count() as u16).map(move |number| Tunable { number, domain: self })
    }

    /// [`MAX_STEPS`](Self::MAX_STEPS), for any domain.
    #[inline(always)]
    fn max_steps(self) -> usize {
        Self::MAX_STEPS
    }

    /// [`TABLE_BYTES`](Self::TABLE_BYTES), for any domain.
    #[inline(always)]
    fn table_bytes(self) -> usize {
        Self::TABLE_BYTES
    }

    /// [`NODE_BOUND`](Self::NODE_BOUND), for any domain.
    #[inline(always)]
    fn node_bound(self) -> Option<usize> {
        Self::NODE_BOUND
    }

    /// The state after `action`, or `None` where it is not applicable.
    #[inline]
    fn apply(state: Self::State, action: Self::Action) -> Option<Self::State> {
        let domain = common::<Self>(state, action);
        domain.outcome(action.__index(), Self::__pack(state)).map(|(next, _)| domain.__unpack(next))
    }

    /// The state after a journey of `distance`, or `None` where the domain's `travel` block does not allow it.
    #[inline]
    fn apply_travel(state: Self::State, distance: u32) -> Option<Self::State> {
        let domain = Self::of_state(state);
        let Some(journeys) = Journeys::of(domain) else { return Some(state) };
        journeys.travel(Self::__pack(state), distance).map(|(after, _)| domain.__unpack(after))
    }

    /// What `action` costs in `state` before any hooks, or `None` where it is not applicable.
    #[inline]
    fn cost(state: Self::State, action: Self::Action) -> Option<u32> {
        common::<Self>(state, action).outcome(action.__index(), Self::__pack(state)).map(|(_, cost)| cost)
    }

    /// Whether the goal's `wants` holds.
    #[inline]
    fn satisfies(state: Self::State, goal: Self::Goal) -> bool {
        common::<Self>(state, goal).wants(goal.__index(), Self::__pack(state))
    }

    /// The goal's `priority` in `state`.
    #[inline]
    fn priority(state: Self::State, goal: Self::Goal) -> i32 {
        common::<Self>(state, goal).rank(goal.__index(), Self::__pack(state))
    }

    /// The target in the action's `at`. Where facts pick that it is the first that they can, and
    /// [`Plan::site`](crate::Plan::site) or [`Step::target`](crate::Step::target) says which they did.
    #[inline]
    fn target(action: Self::Action) -> Option<Self::Target> {
        let domain = Self::of(action);
        domain.targets().get(usize::from(domain.target_code(action.__index())?).checked_sub(1)?)
    }

    /// The most instances of `target` that a search chooses among: the number in its `#[candidates]`, or 1.
    #[inline]
    fn candidates(target: Self::Target) -> usize {
        Sites(Self::of(target)).room(target.__index())
    }

    /// The action's `duration`, with any facts and tunables at their defaults. See [`Tuning::duration`](crate::Tuning::duration).
    #[inline]
    fn duration(action: Self::Action) -> Option<Duration> {
        Self::of(action).timing(action.__index())
    }

    /// The values that `fact` can take.
    fn fact_type(fact: Self::Fact) -> FactType {
        Self::of(fact).lasting_type(fact.__index()).unwrap_or(FactType::Bool)
    }

    /// Whether `fact` is `#[sensed]`.
    fn is_sensed(fact: Self::Fact) -> bool {
        let domain = Self::of(fact);
        domain.field(fact.__index()).is_some_and(|field| !domain.sensed().and(field.bits()).is_zero())
    }

    /// Reads a fact chosen at run time.
    fn value(state: Self::State, fact: Self::Fact) -> Value<'static> {
        sort_of::<Self>(fact).decode(Self::of(fact), stored::<Self>(state, fact))
    }

    /// Sets a fact chosen at run time.
    ///
    /// # Errors
    ///
    /// If `value` is not one that the fact can take, an index of `fact` is out of range, or the two are of different
    /// domains. The state is then unchanged.
    fn set_value(state: &mut Self::State, fact: Self::Fact, value: Value<'_>) -> Result<(), ValueError> {
        let domain =
            Some(common::<Self>(*state, fact)).filter(|domain| domain.exists()).ok_or(ValueError::OtherDomain)?;
        let field = domain.field(fact.__index()).ok_or(ValueError::NoSuchFact)?;
        let number = sort_of::<Self>(fact).admit(domain, value)?;
        let mut bits = Self::__pack(*state);
        field.set(&mut bits, number);
        *state = domain.__unpack(bits);
        Ok(())
    }
}

/// The domain of both. If they have none in common, it has no facts, actions or goals.
#[inline(always)]
pub(crate) fn common<D: Domain>(state: D::State, name: impl Named) -> D {
    D::of_state(state).join(D::of(name))
}

pub(crate) fn sort_of<D: Domain>(fact: D::Fact) -> Sort {
    D::of(fact).sort(fact.__index()).unwrap_or(Sort::Bool)
}

pub(crate) fn stored<D: Domain>(state: D::State, fact: D::Fact) -> i32 {
    common::<D>(state, fact).field(fact.__index()).map_or(0, |field| field.get(&D::__pack(state)))
}

/// Prints as [`Domain::value`] does.
pub(crate) fn shown<D: Domain>(state: D::State, fact: D::Fact) -> impl Display {
    sort_of::<D>(fact).show(D::of(fact), stored::<D>(state, fact))
}
