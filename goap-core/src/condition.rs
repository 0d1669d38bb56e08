//! The parts of a goal that is built at run time.

use crate::__private::Field;
use crate::{Domain, FactType, Named, Value, ValueError};
use core::marker::PhantomData;

/// A demand on one fact. [`Query::conditions`](crate::Query::conditions) plans for a list of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Condition<D: Domain> {
    pub(crate) field: Field,
    pub(crate) low: i32,
    pub(crate) high: i32,
    /// Whether the fact must be within `low..=high`, rather than outside.
    pub(crate) inside: bool,
    domain: PhantomData<D>,
}

impl<D: Domain> Condition<D> {
    /// `fact == value`.
    ///
    /// # Errors
    ///
    /// If `value` is not one that the fact can take.
    pub fn equals<'a>(fact: D::Fact, value: impl Into<Value<'a>>) -> Result<Self, ValueError> {
        let number = D::fact_type(fact).encode(value.into())?;
        let field = D::FIELDS.get(fact.__index()).copied().unwrap_or(D::LAST_TARGET);
        Ok(Self { field, low: number, high: number, inside: true, domain: PhantomData })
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
        let value = if let FactType::Int { low, .. } = D::fact_type(fact) { value.max(low) } else { value };
        Ok(Self { high: i32::MAX, ..Self::equals(fact, value)? })
    }

    /// `fact <= value`.
    ///
    /// # Errors
    ///
    /// If the fact is not an integer, or can never be that low.
    pub fn at_most(fact: D::Fact, value: i32) -> Result<Self, ValueError> {
        let value = if let FactType::Int { high, .. } = D::fact_type(fact) { value.min(high) } else { value };
        Ok(Self { low: i32::MIN, ..Self::equals(fact, value)? })
    }

    /// Whether `state` meets it.
    pub fn holds(&self, state: D::State) -> bool {
        self.test(&D::__pack(state))
    }

    pub(crate) fn test(&self, state: &D::Bits) -> bool {
        (self.low..=self.high).contains(&self.field.get(state)) == self.inside
    }
}
