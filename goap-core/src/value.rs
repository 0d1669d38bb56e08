//! The types and values of facts, for code that picks a fact at run time.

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
            Self::Enum(variants) => write_choices(f, variants.iter()),
        }
    }
}

pub(crate) fn write_choices(f: &mut fmt::Formatter<'_>, variants: impl Iterator<Item: fmt::Display>) -> fmt::Result {
    variants
        .enumerate()
        .try_for_each(|(index, variant)| write!(f, "{}{variant}", if index == 0 { "one of " } else { ", " }))
}
