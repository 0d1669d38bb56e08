//! Goals that are made up at run time.

use crate::__private::{Bits, List, Sort};
use crate::condition::Relation;
use crate::{Condition, Domain, Named};
use core::fmt;

/// A goal that the game makes up as it runs, for [`Agent::set_order`](super::Agent::set_order).
///
/// It holds four conditions, or the domain's `max_conditions`, and prints as a `wants` would.
///
/// ```
/// use core::time::Duration;
/// use goap_core::{Agent, Condition, Order, Planner, goap};
///
/// goap! {
///     domain mill {
///         facts { logs: 0..=9, planks: 0..=20 }
///         action fell { effects: { logs += 1 } }
///         action saw { effects: { logs -= 1; planks += 2 } }
///         goal stocked { wants: planks >= 2 }
///     }
/// }
///
/// let mut planner = Planner::<mill::Domain, 256>::new();
/// let mut agent = Agent::<mill::Domain>::default();
/// agent.set_order(Order::new([Condition::at_least(mill::Fact::Planks, 7)?])?);
/// while !agent.tick(&mut planner, &mut (), Duration::from_secs(1)).met_order() {}
/// assert_eq!(agent.state().planks(), 8);
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Order<D: Domain> {
    pub(super) terms: D::PerCondition<Term>,
    pub(super) priority: i32,
    pub(super) domain: D,
}

/// One part of an order, in six bytes, since every agent has room for several.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Term {
    /// The fact's number, and then the demand's in `DEMAND_BITS`.
    head: u16,
    value: [u8; 4],
}

const DEMAND_BITS: u32 = 3;

/// What a term asks of its fact.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Demand {
    Compare(Relation, i32),
    Raise,
    Lower,
}

impl Term {
    pub fn new(fact: u16, demand: Demand) -> Self {
        let (code, value) = match demand {
            Demand::Compare(relation, value) => (relation as u16, value),
            Demand::Raise => (4, 0),
            Demand::Lower => (5, 0),
        };
        Self { head: fact << DEMAND_BITS | code, value: value.to_le_bytes() }
    }

    pub fn fact(self) -> u16 {
        self.head >> DEMAND_BITS
    }

    pub fn demand(self) -> Demand {
        let code = usize::from(self.head) % (1 << DEMAND_BITS);
        match Relation::ALL.get(code) {
            Some(&relation) => Demand::Compare(relation, i32::from_le_bytes(self.value)),
            None if code == 4 => Demand::Raise,
            None => Demand::Lower,
        }
    }

    pub fn is_extreme(self) -> bool {
        matches!(self.demand(), Demand::Raise | Demand::Lower)
    }

    fn condition<D: Domain>(self, domain: D) -> Option<Condition<D>> {
        let Demand::Compare(relation, value) = self.demand() else { return None };
        Some(Condition::new(domain, self.fact(), relation, value))
    }
}

/// The number that an order raises or lowers. Its level counts from the worse end of its range.
#[derive(Clone, Copy)]
pub(super) struct Extreme {
    fact: u16,
    is_raised: bool,
    low: i32,
    high: i32,
}

impl Extreme {
    pub fn top(self) -> u32 {
        self.high.abs_diff(self.low)
    }

    pub fn level<D: Domain>(self, domain: D, state: D::Bits) -> u32 {
        let value = domain.field(usize::from(self.fact)).map_or(self.low, |field| field.get(&state));
        value.abs_diff(if self.is_raised { self.low } else { self.high })
    }

    pub fn reaching<D: Domain>(self, domain: D, level: u32) -> Condition<D> {
        if self.is_raised {
            Condition::new(domain, self.fact, Relation::AtLeast, self.low.wrapping_add_unsigned(level))
        } else {
            Condition::new(domain, self.fact, Relation::AtMost, self.high.wrapping_sub_unsigned(level))
        }
    }
}

impl<D: Domain> Order<D> {
    /// Stands for no order. Its priority lets any goal displace an order that was taken back.
    pub(super) const BLANK: Self = Self { terms: List::EMPTY, priority: i32::MIN, domain: D::ANY };

    /// An order to make all of `conditions` hold. It outranks every goal until it is given a
    /// [priority](Self::with_priority).
    ///
    /// # Errors
    ///
    /// If there are no conditions, or too many.
    pub fn new(conditions: impl IntoIterator<Item = Condition<D>>) -> Result<Self, OrderError> {
        let order = conditions.into_iter().try_fold(Self::BLANK.with_priority(i32::MAX), Self::and)?;
        if order.is_blank() { Err(OrderError::Empty) } else { Ok(order) }
    }

    /// An order to raise `fact` as far as plans allow. It is met once no plan raises it further.
    ///
    /// # Errors
    ///
    /// If the fact is not an integer.
    pub fn raise(fact: D::Fact) -> Result<Self, OrderError> {
        Self::pushing(fact, Demand::Raise)
    }

    /// An order to lower `fact` as far as plans allow. It is met once no plan lowers it further.
    ///
    /// # Errors
    ///
    /// If the fact is not an integer.
    pub fn lower(fact: D::Fact) -> Result<Self, OrderError> {
        Self::pushing(fact, Demand::Lower)
    }

    /// This order, with one more condition that must hold at the end.
    ///
    /// # Errors
    ///
    /// If it has no room for another.
    pub fn and(self, condition: Condition<D>) -> Result<Self, OrderError> {
        let (relation, value) = condition.comparison();
        self.with_term(condition.domain, condition.fact.into(), Demand::Compare(relation, value))
    }

    /// This order with a priority, by which it competes with the domain's goals. It wins a tie with
    /// any but the current one.
    #[must_use]
    pub fn with_priority(mut self, priority: i32) -> Self {
        self.priority = priority;
        self
    }

    /// Its priority; `i32::MAX` unless it was given one.
    #[inline]
    pub fn priority(&self) -> i32 {
        self.priority
    }

    /// What must hold at the end, apart from any number to raise or lower. To explain an order, ask
    /// about [`Query::conditions`](crate::Query::conditions) of these.
    pub fn conditions(&self) -> impl Iterator<Item = Condition<D>> {
        self.terms.iter().filter_map(|term| term.condition(self.domain))
    }

    /// The number of the fact that it pushes, and whether upwards, for the inspector.
    #[doc(hidden)]
    pub fn __extreme(&self) -> Option<(usize, bool)> {
        self.extreme().map(|extreme| (extreme.fact.into(), extreme.is_raised))
    }

    fn pushing(fact: D::Fact, demand: Demand) -> Result<Self, OrderError> {
        let order = Self::BLANK.with_priority(i32::MAX).with_term(D::of(fact), fact.__index(), demand)?;
        if order.extreme().is_some() { Ok(order) } else { Err(OrderError::NotANumber) }
    }

    fn with_term(mut self, origin: D, fact: usize, demand: Demand) -> Result<Self, OrderError> {
        self.domain = self.domain.join(origin);
        if !self.domain.exists() {
            return Err(OrderError::OtherDomain);
        }
        if fact >= self.domain.facts().len() {
            return Err(OrderError::NoSuchFact);
        }
        let fits = self.try_add(Term::new(fact as u16, demand));
        if fits { Ok(self) } else { Err(OrderError::TooManyConditions { most: self.domain.max_conditions() }) }
    }

    /// False if it has no room.
    pub(super) fn try_add(&mut self, term: Term) -> bool {
        (!D::IS_LOADED || self.terms.len() < self.domain.max_conditions()) && self.terms.try_add(term)
    }

    #[inline]
    pub(super) fn is_blank(&self) -> bool {
        self.terms.is_empty()
    }

    pub(super) fn extreme(&self) -> Option<Extreme> {
        let term = self.terms.iter().find(|term| term.is_extreme())?;
        let Sort::Int { low, high } = self.domain.sort(usize::from(term.fact()))? else { return None };
        Some(Extreme { fact: term.fact(), is_raised: term.demand() == Demand::Raise, low, high })
    }

    pub(super) fn conditions_hold(&self, state: D::Bits) -> bool {
        self.conditions().all(|condition| condition.test(&state))
    }

    /// Whether it is met beyond doubt. Short of the end of its range, only a search can say so of a number.
    pub(super) fn is_met(&self, state: D::Bits) -> bool {
        let is_at_end = |extreme: Extreme| extreme.level(self.domain, state) == extreme.top();
        !self.is_blank() && self.conditions_hold(state) && self.extreme().is_none_or(is_at_end)
    }

    pub(super) fn facts(&self) -> D::Bits {
        let fields = self.terms.iter().filter_map(|term| self.domain.field(usize::from(term.fact())));
        fields.fold(Bits::ZERO, |facts, field| field.bits::<D::Bits>().or(facts))
    }
}

impl<D: Domain> PartialEq for Order<D> {
    fn eq(&self, other: &Self) -> bool {
        *self.terms == *other.terms && self.priority == other.priority && self.domain == other.domain
    }
}

impl<D: Domain> Eq for Order<D> {}

impl<D: Domain> fmt::Display for Order<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, term) in self.terms.iter().enumerate() {
            f.write_str(if place == 0 { "" } else { " && " })?;
            match (term.condition(self.domain), self.domain.facts().get(usize::from(term.fact()))) {
                (Some(condition), _) => write!(f, "{condition}")?,
                (_, Some(fact)) if term.demand() == Demand::Raise => write!(f, "{fact} as high as possible")?,
                (_, Some(fact)) => write!(f, "{fact} as low as possible")?,
                (None, None) => {}
            }
        }
        Ok(())
    }
}

impl<D: Domain> fmt::Debug for Order<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Order").field("wants", &format_args!("{self}")).field("priority", &self.priority).finish()
    }
}

/// Why an [`Order`] cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum OrderError {
    /// It has no conditions.
    Empty,
    /// It has more conditions than the domain's `max_conditions`. A number to raise or lower counts as one.
    #[non_exhaustive]
    TooManyConditions {
        /// How many fit.
        most: usize,
    },
    /// The fact to raise or lower is not an integer.
    NotANumber,
    /// An index of one of its facts is out of range.
    NoSuchFact,
    /// Its facts are of two loaded domains, or of one that has been dropped.
    OtherDomain,
}

impl fmt::Display for OrderError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("an order needs a condition: to take one back, cancel it"),
            Self::TooManyConditions { most } => {
                write!(f, "an order holds at most {most} conditions: raise the domain's option `max_conditions`")
            }
            Self::NotANumber => f.write_str("only an integer can be raised or lowered: use `Condition::equals`"),
            Self::OtherDomain => f.write_str("the order is not of one live domain: look its facts up again"),
            Self::NoSuchFact => f.write_str("an index of the fact is out of range: use one of `Fact::ALL`"),
        }
    }
}

impl core::error::Error for OrderError {}
