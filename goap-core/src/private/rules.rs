//! A domain as generic code reads it, whether it was compiled or loaded.

use super::source::Source;
use super::structure::Structure;
use super::{Array, Bits, Extent, Field, GoalMasks, Links, Origin, Policy, Section, Sizes, Sort, TunedCost};
use crate::FactType;
use core::ops::Deref;
use core::time::Duration;

#[cfg(doc)]
use super::Compiled;

pub type ActionWord<D> = <<D as Sizes>::ActionBits as Bits>::Word;

/// A value that is passed down. It is zero-sized for a compiled domain, whose methods fold into constants, and a serial
/// number for a loaded one. That owns nothing, so what would be a reference is lent to a closure.
///
/// A member that is not described here is as in [`Compiled`].
pub trait Rules: Sizes {
    /// A name.
    type Text: Deref<Target = str> + Clone + Send + Sync + 'static;
    /// Keeps a loaded domain from being dropped.
    type Keeper: Clone + Send + Sync + 'static;
    /// A byte in a loaded domain, and nothing in a compiled one.
    type ByteIfLoaded: Array<u8>;

    const IS_LOADED: bool;
    /// The domain of a value that fits all of this type.
    const ANY: Self;
    /// The one domain of this type, and its defaults. A program that asks for those of a loaded type does not build.
    const ONLY: Self;
    const ONLY_DEFAULTS: Self::Bits;
    const NO_KEEPER: Self::Keeper;
    /// All the actions of [`Self::ANY`].
    const EVERY_ACTION: Self::ActionBits;
    const MODULE: &'static str;
    const LEAN_AGENTS: bool;
    /// Where one of these is false, rustc leaves out the code for it even in a debug build.
    const MAY_HAVE_CANDIDATES: bool;
    const MAY_HAVE_JOURNEYS: bool;
    const MAY_BE_TUNED: bool;
    const MAY_REBUILD: bool;

    /// The domain of a value that is made from one of each. Of two different ones, it does not [exist](Self::exists).
    #[inline(always)]
    #[must_use]
    fn join(self, other: Self) -> Self {
        if Self::IS_LOADED { Self::at(self.origin().join(other.origin())) } else { self }
    }

    /// The domain that `origin` stands for.
    fn at(origin: Origin) -> Self;
    fn origin(self) -> Origin;
    /// False for [`Self::ANY`] of a loaded type, for a mixture, and once a domain has been dropped. Those have no facts,
    /// actions or goals.
    fn exists(self) -> bool;
    fn keeper(self) -> Self::Keeper;
    /// `text` for as long as the program runs. A loaded domain has to keep a copy, so only public methods that promise
    /// such a name call this.
    fn lasting(text: Self::Text) -> &'static str;

    /// Those of the facts, and then of the tunables.
    fn field(self, fact: usize) -> Option<Field>;
    fn sort(self, fact: usize) -> Option<Sort>;
    fn fields(self) -> impl Iterator<Item = (Field, Sort)>;
    /// As [`Self::sort`], with [`lasting`](Self::lasting) names.
    fn lasting_type(self, fact: usize) -> Option<FactType>;
    fn variant(self, fact: usize, number: usize) -> Option<Self::Text>;
    fn variant_number(self, fact: usize, name: &str) -> Option<usize>;
    /// The entries of [`Compiled::TESTED`].
    fn tested(self) -> impl Iterator<Item = Self::Bits>;

    /// How many words of `ActionBits` are in use.
    fn action_words(self) -> usize;
    /// Those of `candidates`, word `block` of a set of actions, that pass the sieve in `state`.
    fn applicable(self, state: &Self::Bits, block: usize, candidates: ActionWord<Self>) -> ActionWord<Self>;
    /// The state after an action that has passed the sieve, and its cost.
    fn successor(self, action: usize, state: Self::Bits) -> Option<(Self::Bits, u32)>;
    /// The same for any action; `None` where it does not apply.
    fn outcome(self, action: usize, state: Self::Bits) -> Option<(Self::Bits, u32)>;
    /// The action's target, counted from 1; zero for none.
    fn target_code(self, action: usize) -> Option<u8>;
    fn action_name(self, action: usize) -> Option<Self::Text>;
    fn capabilities(self) -> impl Iterator<Item = (Self::Text, Self::ActionBits)>;
    /// The present name of the capability that was once called `name`.
    fn former_capability(self, name: &str) -> Option<Self::Text>;
    fn max_rests(self) -> usize;

    fn has_journeys(self) -> bool;
    /// Whether any target has `#[candidates]`, or facts pick one.
    fn has_candidates(self) -> bool;
    /// Whether this one has.
    fn is_offered(self, target: usize) -> bool;
    fn with_first_sites<R>(self, read: impl FnOnce(&[u8]) -> R) -> R;

    fn goal_masks(self, goal: usize) -> Option<impl Deref<Target = GoalMasks<Self::Bits, Self::ActionBits>>>;
    fn has_links(self) -> bool;
    fn action_links(self, action: usize) -> Option<impl Deref<Target = Links<Self::Bits>>>;
    fn goal_links(self, goal: usize) -> Option<impl Deref<Target = Links<Self::Bits>>>;
    /// Reads the goal's exact table, if it has one that covers `state` and its tuning.
    fn with_policy<R>(self, goal: usize, state: Self::Bits, read: impl FnOnce(Policy<'_>) -> R) -> Option<R>;
    fn with_source<R>(self, read: impl FnOnce(Source<'_>) -> R) -> R;
    fn makes_tasks(self) -> bool;
    fn with_structure<R>(self, read: impl FnOnce(&Structure<'_>) -> R) -> R;
    /// A length of the [`Shape`](super::Shape) of a loaded domain's tasks, by its name there.
    fn length(self, name: &str) -> Option<usize>;

    fn tunable_count(self) -> usize;
    fn tunable_name(self, tunable: usize) -> Option<Self::Text>;
    fn each_tuned_cost(self, visit: impl FnMut(usize, &TunedCost<'_, Self::Bits>));
    /// Whether any goal has a blueprint.
    fn rebuilds(self) -> bool;
    /// Where the tables that are built from the goal's blueprint go.
    fn section(self, goal: usize) -> Option<Section>;
    fn with_blueprint<R>(self, goal: usize, read: impl FnOnce(&[u8]) -> R) -> Option<R>;

    fn tunable_source(self) -> impl Iterator<Item = Self::Text>;
    fn texts(self) -> impl Iterator<Item = (Self::Text, Self::Text)>;
    fn docs(self) -> impl Iterator<Item = (&'static str, Self::Text, Self::Text)>;

    fn defaults(self) -> Self::Bits;
    fn sensed(self) -> Self::Bits;
    fn world_only(self) -> Self::Bits;
    fn watched(self) -> Self::Bits;
    fn quiet(self) -> Self::Bits;
    fn amounts(self) -> Self::Bits;
    fn never_reads(self) -> Self::Bits;
    fn tuned(self) -> Self::Bits;
    fn cost_tunables(self) -> Self::Bits;
    fn all_actions(self) -> Self::ActionBits;
    fn last_target(self) -> Field;
    fn table_scale(self) -> Field;
    fn extent(self) -> Extent;
    fn fingerprint(self) -> u32;
    fn max_conditions(self) -> usize;

    fn writes(self, action: usize) -> Self::Bits;
    fn reads(self, action: usize) -> Self::Bits;
    fn written(self, action: usize, state: Self::Bits) -> Self::Bits;
    fn forbidden(self, state: Self::Bits) -> bool;
    fn may_continue(self, action: usize, state: Self::Bits) -> bool;
    fn passes(self, test: usize, state: Self::Bits) -> bool;
    fn timing(self, action: usize) -> Option<Duration>;
    fn timing_in(self, action: usize, state: Self::Bits) -> Option<Duration>;
    fn uninterruptible(self, action: usize) -> bool;
    fn tuned_cost(self, cost: usize, state: Self::Bits) -> u32;
    fn former_value(self, fact: usize, name: &str) -> Option<i32>;
    fn wants(self, goal: usize, state: Self::Bits) -> bool;
    fn when(self, goal: usize, state: Self::Bits) -> bool;
    fn is_one_off(self, goal: usize) -> bool;
    fn rank(self, goal: usize, state: Self::Bits) -> i32;
    fn then(self, goal: usize, state: Self::Bits) -> Self::Bits;
    fn estimate(self, goal: usize, state: Self::Bits) -> u32;
    fn rebuilt_estimate(self, goal: usize, state: Self::Bits, distances: &[[u8; 4]]) -> u32;
}
