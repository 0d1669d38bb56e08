//! The parts of a goal that is built at run time.

use crate::__private::{Field, Sort};
use crate::domain::sort_of;
use crate::{Domain, Named, Value, ValueError};
use core::fmt;

/// A demand on one fact. It prints as a domain would spell it: `planks >= 7`.
///
/// [`Query::conditions`](crate::Query::conditions) plans for a list of them, and an
/// [`Order`](crate::Order) gives one to an agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Condition<D: Domain> {
    /// Its place in `FACTS`; past the end if an index was out of range.
    pub(crate) fact: u16,
    pub(crate) field: Field,
    pub(crate) low: i32,
    pub(crate) high: i32,
    /// Whether the fact must be within `low..=high`, rather than outside.
    pub(crate) inside: bool,
    pub(crate) domain: D,
}

impl<D: Domain> Condition<D> {
    /// `fact == value`.
    ///
    /// # Errors
    ///
    /// If `value` is not one that the fact can take.
    pub fn equals<'a>(fact: D::Fact, value: impl Into<Value<'a>>) -> Result<Self, ValueError> {
        let domain = Some(D::of(fact)).filter(|domain| domain.exists()).ok_or(ValueError::OtherDomain)?;
        let number = sort_of::<D>(fact).admit(domain, value.into())?;
        Ok(Self::new(domain, fact.__index().try_into().unwrap_or(u16::MAX), Relation::Equals, number))
    }

    /// `fact != value`.
    ///
    /// # Errors
    ///
    /// If `value` is not one that the fact can take.
    pub fn differs<'a>(fact: D::Fact, value: impl Into<Value<'a>>) -> Result<Self, ValueError> {
        Ok(Self { inside: false, ..Self::equals(fact, value)? })
    }

    /// `fact >= value`.
    ///
    /// # Errors
    ///
    /// If the fact is not an integer, or can never be that high.
    pub fn at_least(fact: D::Fact, value: i32) -> Result<Self, ValueError> {
        let value = if let Sort::Int { low, .. } = sort_of::<D>(fact) { value.max(low) } else { value };
        Ok(Self { high: i32::MAX, ..Self::equals(fact, value)? })
    }

    /// `fact <= value`.
    ///
    /// # Errors
    ///
    /// If the fact is not an integer, or can never be that low.
    pub fn at_most(fact: D::Fact, value: i32) -> Result<Self, ValueError> {
        let value = if let Sort::Int { high, .. } = sort_of::<D>(fact) { value.min(high) } else { value };
        Ok(Self { low: i32::MIN, ..Self::equals(fact, value)? })
    }

    /// Whether `state` meets it.
    pub fn holds(&self, state: D::State) -> bool {
        D::of_state(state) == self.domain && self.test(&D::__pack(state))
    }

    /// Its fact's number, its operator and its value's number, for the inspector.
    #[doc(hidden)]
    pub fn __parts(&self) -> (usize, &'static str, i32) {
        let (relation, value) = self.comparison();
        (self.fact.into(), relation.symbol(), value)
    }

    pub(crate) fn test(&self, state: &D::Bits) -> bool {
        (self.low..=self.high).contains(&self.field.get(state)) == self.inside
    }

    /// `value` must be one that the fact can take.
    pub(crate) fn new(domain: D, fact: u16, relation: Relation, value: i32) -> Self {
        Self {
            fact,
            field: domain.field(usize::from(fact)).unwrap_or(domain.last_target()),
            low: if relation == Relation::AtMost { i32::MIN } else { value },
            high: if relation == Relation::AtLeast { i32::MAX } else { value },
            inside: relation != Relation::Differs,
            domain,
        }
    }

    /// What [`new`](Self::new) was given.
    pub(crate) fn comparison(&self) -> (Relation, i32) {
        match (self.inside, self.low, self.high) {
            (false, value, _) => (Relation::Differs, value),
            (_, low, high) if low == high => (Relation::Equals, low),
            (_, low, i32::MAX) => (Relation::AtLeast, low),
            (_, _, high) => (Relation::AtMost, high),
        }
    }
}

impl<D: Domain> fmt::Display for Condition<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(fact) = self.domain.facts().get(usize::from(self.fact)) else { return f.write_str("(no such fact)") };
        let (relation, number) = self.comparison();
        match sort_of::<D>(fact) {
            Sort::Bool if (number != 0) == self.inside => write!(f, "{fact}"),
            Sort::Bool => write!(f, "!{fact}"),
            sort => write!(f, "{fact} {} {}", relation.symbol(), sort.show(self.domain, number)),
        }
    }
}

/// How a condition compares its fact with its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    Equals,
    Differs,
    AtLeast,
    AtMost,
}

impl Relation {
    pub const ALL: [Self; 4] = [Self::Equals, Self::Differs, Self::AtLeast, Self::AtMost];

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Equals => "==",
            Self::Differs => "!=",
            Self::AtLeast => ">=",
            Self::AtMost => "<=",
        }
    }
}
