//! A domain as the compiler leaves it: packed states, numbered actions and goals, and tables.

use super::structure::Structure;
use super::{Bits, Sizes, TunedCost, Word};
use core::time::Duration;
use goap_shared::limits;
pub use goap_shared::policy::{self, Turn};

/// The estimate for a state from which the goal cannot be reached.
pub const DEAD_END: u32 = u32::MAX;

// Numbers are narrowed to these types: in `Turn`, `Op`, and `Field`, where half a word may go unused.
const _: () = assert!(limits::ACTIONS <= u16::MAX as usize);
const _: () = assert!(limits::FACTS <= u16::MAX as usize);
const _: () = assert!(limits::TARGETS <= u8::MAX as usize);
const _: () = assert!(limits::STATE_BITS / 32 < u16::MAX as usize);

/// Actions, goals, facts and targets are numbered by their places in `ALL`.
///
/// Generic code reads it through [`Rules`](super::Rules).
pub trait Compiled: Sizes {
    /// What an [`Op`] changes a state with: `Bits`, or nothing in a [wide](super::wide) domain.
    type Masks: 'static;

    /// The type's one value.
    const ITSELF: Self;
    /// The path of the domain's module. Unlike a `type_name`, it is the same under every compiler.
    const MODULE: &'static str;
    /// Tells a save whether the rules are still those under which it was made.
    const FINGERPRINT: u32;
    const DEFAULTS: Self::Bits;
    /// The facts, and then the tunables.
    const FIELDS: &'static [Field];
    const FACT_TYPES: &'static [crate::FactType];
    const SENSED: Self::Bits;
    /// The facts marked `#[sensed(only)]`.
    const WORLD_ONLY: Self::Bits;
    /// Where a search keeps the last site, counted from 1. It is zero in every `State`.
    const LAST_TARGET: Field;
    /// For each target the number of its first site, from 0, and then the number of sites. It is empty in a
    /// domain without candidates, where each target is one site.
    const FIRST_SITES: &'static [u8] = &[];
    /// Whether each target has `#[candidates]`; empty if none has.
    const ARE_OFFERED: &'static [bool] = &[];
    /// Whether it has a `travel` block, a fact that opens routes, or a target that facts pick.
    const HAS_JOURNEYS: bool = false;
    const OPS: &'static [Op<Self::Masks>];
    /// The facts that any goal's `wants`, `when` or `priority` reads.
    const WATCHED: Self::Bits;
    /// Whether a plan exists depends on a start only through the facts outside `QUIET`, those in `AMOUNTS`, and the
    /// tests of [`Self::passes`], each of which reads the facts in its entry of `TESTED`.
    const QUIET: Self::Bits;
    const AMOUNTS: Self::Bits;
    const TESTED: &'static [Self::Bits];
    const ALL_ACTIONS: Self::ActionBits;
    /// The chunks that decide each word of `ActionBits`; none in a wide domain.
    const SIEVE: &'static [&'static [Chunk]];
    const GOAL_MASKS: &'static [GoalMasks<Self::Bits, Self::ActionBits>];
    /// One per action, or none where the domain is too small to gain from narrowing a search.
    const ACTION_LINKS: &'static [Links<Self::Bits>];
    /// One per goal, or none where there are no [`Self::ACTION_LINKS`].
    const GOAL_LINKS: &'static [Links<Self::Bits>];
    /// The facts that `never` reads.
    const NEVER_READS: Self::Bits;
    /// The ground conditions, effects and costs, as data.
    const SOURCE: &'static [u8];
    /// Whether agents leave out rests, requests, orders, hooks and budgets.
    const LEAN_AGENTS: bool;
    /// The most conditions in an agent's order.
    const MAX_CONDITIONS: usize;
    /// Each capability's name, and its actions.
    const CAPABILITIES: &'static [(&'static str, Self::ActionBits)];
    /// Each former name of a capability, and its present one.
    const FORMER_CAPABILITIES: &'static [(&'static str, &'static str)];
    /// Each action as it prints.
    const ACTION_NAMES: &'static [&'static str];
    /// The kind, name and doc comment of each declaration that has one.
    const DOCS: &'static [(&'static str, &'static str, &'static str)];
    /// The inside of the domain under an empty name, and then each file that it reads. Only a recording links them.
    const TEXTS: &'static [(&'static str, &'static str)];
    /// The rules that tasks are made from.
    const STRUCTURE: &'static Structure<'static> = &Structure::ABSENT;

    /// The bits of the tunables.
    const TUNED: Self::Bits = Bits::ZERO;
    /// Where a state keeps the share of the tables' distances that holds under its tuning.
    const TABLE_SCALE: Field = Field::ABSENT;
    const TUNABLE_NAMES: &'static [&'static str] = &[];
    /// Lines that declare the tunables, each after its file's name and a line break. A number between NULs stands for
    /// the value of that tunable.
    const TUNABLE_SOURCE: &'static [&'static str] = &[];
    const TUNED_COSTS: &'static [TunedCost<'static, Self::Bits>] = &[];
    /// How to build the tables that a tuning can change.
    const BLUEPRINTS: &'static [super::Blueprint] = &[];
    const EXTENT: super::Extent = super::Extent::NONE;
    /// The tunables that [`Self::TUNED_COSTS`] read.
    const COST_TUNABLES: Self::Bits = Bits::ZERO;
    /// For each goal its place in [`Self::BLUEPRINTS`], which is past the end if it has none.
    const GOAL_BLUEPRINTS: &'static [u16] = &[];

    /// The facts that the action's effects assign.
    fn writes(action: usize) -> Self::Bits;
    /// The facts that decide whether the action applies and what it does, whatever it costs.
    fn reads(action: usize) -> Self::Bits;
    /// The part of an action that masks express.
    fn masked(op: &Op<Self::Masks>, state: Self::Bits) -> Self::Bits;
    /// The part of an action that masks cannot express. Returns the cost to add to `Op::cost`, or
    /// `None` if the action does not apply.
    fn finish(code: u16, state: Self::Bits, next: &mut Self::Bits) -> Option<u32>;
    fn forbidden(state: Self::Bits) -> bool;
    /// The action's `while` condition.
    fn may_continue(action: usize, state: Self::Bits) -> bool;
    /// Whether one of the tests of [`Self::TESTED`] holds.
    fn passes(test: usize, state: Self::Bits) -> bool;
    fn timing(action: usize) -> Option<Duration>;
    fn uninterruptible(action: usize) -> bool;

    /// [`Self::timing`], which goes by the defaults, for the facts and the tuning of `state`.
    #[inline(always)]
    fn timing_in(action: usize, _state: Self::Bits) -> Option<Duration> {
        Self::timing(action)
    }

    /// The value in `state` of one of [`Self::TUNED_COSTS`], or of a later formula that a blueprint names.
    fn tuned_cost(_cost: usize, _state: Self::Bits) -> u32 {
        0
    }

    /// Those of the action's [`Self::writes`] that its effects pass by when it starts in `state`.
    #[inline]
    fn spared(_action: usize, _state: Self::Bits) -> Self::Bits {
        Bits::ZERO
    }

    /// The facts that the action's effects assign when it starts in `state`.
    #[inline]
    fn written(action: usize, state: Self::Bits) -> Self::Bits {
        Self::writes(action).without(Self::spared(action, state))
    }

    /// The number of the variant, of the fact's enum, that was once called `name`.
    fn former_value(fact: usize, name: &str) -> Option<i32>;

    fn wants(goal: usize, state: Self::Bits) -> bool;
    fn when(goal: usize, state: Self::Bits) -> bool;
    /// Whether the goal's `then` always ends its `when`.
    fn is_one_off(goal: usize) -> bool;
    fn rank(goal: usize, state: Self::Bits) -> i32;
    fn then(goal: usize, state: Self::Bits) -> Self::Bits;

    /// A consistent lower bound on the cost of reaching `goal`, or [`DEAD_END`].
    fn estimate(goal: usize, state: Self::Bits) -> u32;
    /// [`Self::estimate`], from the `distances` that were built from the goal's blueprint.
    fn rebuilt_estimate(_goal: usize, _state: Self::Bits, _distances: &[[u8; 4]]) -> u32 {
        0
    }
    /// The goal's exact table, if it has one that covers `state` and its tuning.
    fn policy(goal: usize, state: Self::Bits) -> Option<Policy<'static>>;
}

/// Where a fact lives in a state. It is stored as its distance from `low`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Field {
    pub word: u16,
    pub shift: u8,
    pub mask: u32,
    pub low: i32,
}

impl Field {
    /// It takes no bits.
    pub const ABSENT: Self = Self { word: 0, shift: 0, mask: 0, low: 0 };

    #[inline(always)]
    pub fn get<B: Bits>(self, state: &B) -> i32 {
        let stored = (state.word(self.word.into()) >> within::<B>(self.shift)).low_u32() & self.mask;
        self.low.wrapping_add_unsigned(stored)
    }

    /// `value` must be in the fact's range.
    #[inline(always)]
    pub fn set<B: Bits>(self, state: &mut B, value: i32) {
        if let Some(word) = state.words_mut().get_mut(usize::from(self.word)) {
            let placed = |bits| B::Word::from_u32(bits) << within::<B>(self.shift);
            *word = *word & !placed(self.mask) | placed(value.abs_diff(self.low));
        }
    }

    /// The bits it takes.
    #[inline]
    pub fn bits<B: Bits>(self) -> B {
        let mut bits = B::ZERO;
        if let Some(word) = bits.words_mut().get_mut(usize::from(self.word)) {
            *word = B::Word::from_u32(self.mask) << within::<B>(self.shift);
        }
        bits
    }
}

/// A stored shift is always less than a word's width. This shows it to a build with overflow checks.
#[inline(always)]
fn within<B: Bits>(shift: u8) -> u32 {
    u32::from(shift) % B::Word::BITS
}

/// An action's effects as `(state & keep) + add`, word by word, which serves for `=`, `+=` and `-=`.
pub struct Op<B> {
    pub keep: B,
    pub add: B,
    pub cost: u32,
    /// For [`Compiled::finish`]; zero if there is nothing more to do.
    pub code: u16,
    /// Counted from 1; zero for none.
    pub target: u8,
}

/// An exact table, which holds the first step of a cheapest, then shortest, plan from each entry.
pub struct Policy<'a> {
    /// A [`policy`] code per entry.
    pub codes: &'a [u8],
    /// Whether a code takes two bytes rather than one.
    pub wide: bool,
    pub turns: &'a [Turn],
    /// Where the plan starts.
    pub entry: u32,
}

/// A few adjacent bits of the state, and for each of their values the actions that it permits.
pub struct Chunk {
    pub word: u16,
    pub shift: u8,
    pub mask: u8,
    pub rows: &'static [u8],
}

/// What can matter to one goal.
pub struct GoalMasks<B, A> {
    pub facts: B,
    pub actions: A,
    /// The facts that its `wants` reads.
    pub wanted: B,
}

/// Claims about single bits of a state.
#[derive(Clone, Copy)]
pub struct Literals<B> {
    pub ones: B,
    pub zeros: B,
}

/// How an action or a goal depends on the bits of a state, and may change them.
pub struct Links<B> {
    pub requires: Literals<B>,
    /// Bits that count in any other way.
    pub reads: B,
    pub makes: Literals<B>,
}

/// Entry `index` of a table of little-endian integers.
#[inline(always)]
pub fn entry<const WIDTH: usize>(table: &[u8], index: u32) -> u32 {
    let bytes = table.as_chunks::<WIDTH>().0.get(index as usize);
    bytes.map_or(0, |bytes| bytes.iter().rev().fold(0, |value, &byte| value << 8 | u32::from(byte)))
}

/// Those of `candidates`, word `block` of a set of actions, that pass the sieve in `state`.
#[inline(always)]
pub(crate) fn applicable<D: Compiled>(
    state: &D::Bits,
    block: usize,
    mut candidates: <D::ActionBits as Bits>::Word,
) -> <D::ActionBits as Bits>::Word {
    for chunk in D::SIEVE.get(block).copied().unwrap_or_default() {
        if D::ActionBits::WORDS > 1 && candidates == Word::ZERO {
            break;
        }
        let value = (state.word(chunk.word.into()) >> within::<D::Bits>(chunk.shift)).low_u32() & u32::from(chunk.mask);
        candidates = candidates & Word::read(chunk.rows, value as usize);
    }
    candidates
}

/// [`Compiled::masked`], for a domain that has masks.
#[inline(always)]
pub fn masked<B: Bits>(op: &Op<B>, state: B) -> B {
    state.and(op.keep).zip(op.add, Word::wrapping_add)
}

/// The state after an action that has passed the sieve, and its cost.
#[inline(always)]
pub(crate) fn successor<D: Compiled>(op: &Op<D::Masks>, state: D::Bits) -> Option<(D::Bits, u32)> {
    let mut next = D::masked(op, state);
    let cost = op.cost.wrapping_add(D::finish(op.code, state, &mut next)?);
    (!D::forbidden(next)).then_some((next, cost))
}

/// The state after any action, and its cost; `None` where it does not apply.
#[inline]
pub(crate) fn apply<D: Compiled>(action: usize, state: D::Bits) -> Option<(D::Bits, u32)> {
    let op = D::OPS.get(action)?;
    if passes_sieve::<D>(action, &state) { successor::<D>(op, state) } else { None }
}

#[inline(always)]
pub(crate) fn passes_sieve<D: Compiled>(action: usize, state: &D::Bits) -> bool {
    let width = <D::ActionBits as Bits>::Word::BITS as usize;
    let block = if D::ActionBits::WORDS == 1 { 0 } else { action / width };
    let permitted = applicable::<D>(state, block, D::ALL_ACTIONS.word(block));
    (permitted >> (action % width) as u32).low_u32() & 1 != 0
}
