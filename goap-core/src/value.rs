//! The types and values of facts, for code that picks a fact at run time.

use crate::ValueError;
use core::fmt;

/// The value of any fact. Booleans, `i32` and a domain's enums convert into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Value<'a> {
    /// The value of a `bool` fact.
    Bool(bool),
    /// The value of an integer fact.
    Int(i32),
    /// The name of an enum's variant.
    Variant(&'a str),
}

/// The values that a fact can take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum FactType {
    /// `false` or `true`.
    Bool,
    /// An integer in a range.
    Int {
        /// The least value.
        low: i32,
        /// The greatest value.
        high: i32,
    },
    /// One of these variants.
    Enum(&'static [&'static str]),
}

impl FactType {
    pub(crate) fn decode(self, number: i32) -> Value<'static> {
        match self {
            Self::Bool => Value::Bool(number != 0),
            Self::Int { .. } => Value::Int(number),
            Self::Enum(variants) => Value::Variant(variants.get(number as usize).copied().unwrap_or_default()),
        }
    }

    pub(crate) fn encode(self, value: Value<'_>) -> Result<i32, ValueError> {
        let wrong_type = ValueError::WrongType { expected: self };
        match (self, value) {
            (Self::Bool, Value::Bool(value)) => Ok(value.into()),
            (Self::Int { low, high }, Value::Int(value)) if (low..=high).contains(&value) => Ok(value),
            (Self::Int { low, high }, Value::Int(value)) => Err(ValueError::OutOfRange { value, low, high }),
            (Self::Enum(variants), Value::Variant(name)) => {
                variants.iter().position(|&variant| variant == name).map(|index| index as i32).ok_or(wrong_type)
            }
            _ => Err(wrong_type),
        }
    }
}

impl From<bool> for Value<'_> {
    fn from(value: bool) -> Self {
        Self::Bool(value)
    }
}

impl From<i32> for Value<'_> {
    fn from(value: i32) -> Self {
        Self::Int(value)
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => value.fmt(f),
            Self::Int(value) => value.fmt(f),
            Self::Variant(name) => name.fmt(f),
        }
    }
}

impl fmt::Display for FactType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool => f.write_str("true or false"),
            Self::Int { low, high } => write!(f, "an integer in {low}..={high}"),
            Self::Enum(variants) => variants
                .iter()
                .enumerate()
                .try_for_each(|(index, variant)| write!(f, "{}{variant}", if index == 0 { "one of " } else { ", " })),
        }
    }
}
