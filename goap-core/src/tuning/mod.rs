//! Constants that the game can change while it runs.
//!
//! Their values are fields of the packed state that no action writes, so whatever takes a state sees them.

mod blueprint;
mod distances;
#[cfg(feature = "serde")]
mod file;
mod rebuild;
mod scale;
mod shelf;
mod stock;
mod store;
mod tournament;
mod tunable;

pub(crate) use distances::Distances;
#[cfg(feature = "serde")]
pub(crate) use scale::update_scale;
pub use scale::{TunedCost, is_retuned, rescaled};
pub use shelf::{Blueprint, Section, rebuilt_entry, rebuilt_total};
pub(crate) use stock::Eviction;
#[cfg(feature = "alloc")]
pub(crate) use stock::{reserve, restock};
pub use store::{Extent, Shelves, TableStore};
pub use tunable::Tunable;

use crate::__private::Bits;
use crate::{Agent, Domain, Named};
use core::error::Error;
use core::fmt;
use core::time::Duration;

/// A value for each `#[tunable]` constant of a domain.
///
/// Every state carries one, at first with the defaults. Costs, priorities and durations are worked out with it.
///
/// ```
/// use goap_core::{Planner, Tuning, goap};
///
/// goap! {
///     domain camp {
///         #[tunable(1..=60)] const CHOP = 3;
///         facts { wood: bool }
///         action chop { cost: CHOP, effects: { wood = true } }
///         action gather { cost: 5, effects: { wood = true } }
///         goal warm { wants: wood }
///     }
/// }
///
/// let clumsy = Tuning::new().with(camp::tunable::CHOP, 20)?;
/// let plan = Planner::<camp::Domain, 16>::new().plan(clumsy.apply_to(camp::State::new()), camp::Goal::Warm)?;
/// assert_eq!(plan.to_string(), "gather (cost 5)");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// A planner [builds its tables again](crate::AnyPlanner#method.rebuild_tables) when it first meets a tuning.
///
/// With the `serde` feature it is a map from names to the values that differ from the defaults. As a
/// `DeserializeSeed` it loads such a map on top of its own values.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tuning<D: Domain> {
    /// A state with every fact at its default.
    pub(crate) bits: D::Bits,
    pub(crate) domain: D,
}

impl<D: Domain> Tuning<D> {
    /// The values that the domain declares. For a loaded domain, take those [of](Self::of) a new state.
    pub const fn new() -> Self {
        Self { bits: D::ONLY_DEFAULTS, domain: D::ONLY }
    }

    /// The tuning that `state` carries.
    pub fn of(state: D::State) -> Self {
        let domain = D::of_state(state);
        Self { bits: retuned(domain, domain.defaults(), D::__pack(state)), domain }
    }

    /// `state`, with this tuning in place of its own.
    #[must_use]
    pub fn apply_to(self, state: D::State) -> D::State {
        let domain = self.domain.join(D::of_state(state));
        domain.__unpack(retuned(domain, D::__pack(state), self.bits))
    }

    /// The domain that it tunes.
    pub fn domain(&self) -> D {
        self.domain
    }

    /// The value of `tunable`.
    pub fn get(&self, tunable: Tunable<D>) -> i32 {
        if tunable.domain == self.domain { tunable.field().get(&self.bits) } else { tunable.default_value() }
    }

    /// Changes a value. It looks at each cost that the tuning has changed, so keep a `Tuning` and do not build one each tick.
    ///
    /// # Errors
    ///
    /// If `value` is outside the declared range. The tuning is then unchanged.
    pub fn set(&mut self, tunable: Tunable<D>, value: i32) -> Result<(), TuningError> {
        self.store(tunable, value.into())?;
        scale::update_scale(self.domain, &mut self.bits);
        Ok(())
    }

    /// This tuning, with [`set`](Self::set).
    ///
    /// # Errors
    ///
    /// If `value` is outside the declared range.
    pub fn with(mut self, tunable: Tunable<D>, value: i32) -> Result<Self, TuningError> {
        self.set(tunable, value).map(|()| self)
    }

    /// The values that differ from the defaults, in the order of declaration.
    pub fn changes(&self) -> impl Iterator<Item = (Tunable<D>, i32)> + Clone + use<D> {
        let tuning = *self;
        let values = self.domain.tunables().map(move |tunable| (tunable, tuning.get(tunable)));
        values.filter(|&(tunable, value)| value != tunable.default_value())
    }

    /// The action's `duration` under this tuning.
    pub fn duration(&self, action: D::Action) -> Option<Duration> {
        self.domain.join(D::of(action)).timing_in(action.__index(), self.bits)
    }

    /// The caller must update the scale.
    fn store(&mut self, tunable: Tunable<D>, value: i64) -> Result<(), TuningError> {
        let (low, high) = tunable.range().into_inner();
        let is_foreign = tunable.domain != self.domain || !self.domain.exists();
        let fitting = i32::try_from(value).ok().filter(|value| !is_foreign && (low..=high).contains(value));
        let value = fitting.ok_or_else(|| TuningError { name: tunable.name(), value, low, high, is_foreign })?;
        tunable.field().set(&mut self.bits, value);
        Ok(())
    }
}

/// The facts of `state` with the tuning of `other`.
#[inline]
fn retuned<D: Domain>(domain: D, state: D::Bits, other: D::Bits) -> D::Bits {
    let tuning = domain.tuned().or(domain.table_scale().bits());
    state.without(tuning).or(other.and(tuning))
}

impl<D: Domain> Default for Tuning<D> {
    fn default() -> Self {
        Self::new()
    }
}

impl<D: Domain> fmt::Debug for Tuning<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Tuning ")?;
        f.debug_map().entries(self.changes()).finish()
    }
}

impl<D: Domain, T> Agent<D, T> {
    /// This agent, with [`set_tuning`](Self::set_tuning).
    #[must_use]
    pub fn with_tuning(mut self, tuning: Tuning<D>) -> Self {
        self.set_tuning(tuning);
        self
    }

    /// Puts `tuning` into its state. If that changes a value, it will [`reconsider`](Self::reconsider) its goal and plan.
    pub fn set_tuning(&mut self, tuning: Tuning<D>) {
        if self.accepts(tuning.domain) {
            *self.state_mut() = tuning.apply_to(self.state());
        }
    }

    /// The tuning that its state carries.
    pub fn tuning(&self) -> Tuning<D> {
        Tuning::of(self.state())
    }
}

/// A value outside the range of its `#[tunable]` constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct TuningError {
    name: &'static str,
    value: i64,
    low: i32,
    high: i32,
    /// The constant is of another loaded domain.
    is_foreign: bool,
}

impl TuningError {
    /// The [name](Tunable::name) of the constant.
    pub fn name(&self) -> &'static str {
        self.name
    }
}

impl fmt::Display for TuningError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, value, low, high, is_foreign } = self;
        if *is_foreign {
            return write!(f, "the tunable `{name}` is of another domain, or of a dropped one: look it up again");
        }
        write!(f, "`{name}` cannot be {value}: choose a value in {low}..={high}, or widen its `#[tunable]` range")
    }
}

impl Error for TuningError {}
