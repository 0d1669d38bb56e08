//! The values that a fact can take, without the names of its variants.

use crate::{Domain, FactType, Value, ValueError};
use core::fmt::{self, Display, Formatter};

/// A [`FactType`] that borrows nothing. The domain has the names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Bool,
    Int { low: i32, high: i32 },
    Enum { fact: usize, variants: usize },
}

impl Sort {
    #[inline(always)]
    pub(super) fn of(fact: usize, ty: FactType) -> Self {
        match ty {
            FactType::Bool => Self::Bool,
            FactType::Int { low, high } => Self::Int { low, high },
            FactType::Enum(variants) => Self::Enum { fact, variants: variants.len() },
        }
    }

    /// The number that a state stores for `value`, if the fact can take that.
    pub fn encode(self, domain: impl Domain, value: Value<'_>) -> Option<i32> {
        match (self, value) {
            (Self::Bool, Value::Bool(value)) => Some(value.into()),
            (Self::Int { low, high }, Value::Int(value)) => (low..=high).contains(&value).then_some(value),
            (Self::Enum { fact, .. }, Value::Variant(name)) => domain.variant_number(fact, name).map(|it| it as i32),
            _ => None,
        }
    }

    /// [`Self::encode`], with the reason for a refusal.
    pub(crate) fn admit(self, domain: impl Domain, value: Value<'_>) -> Result<i32, ValueError> {
        self.encode(domain, value).ok_or_else(|| match (self, value) {
            (Self::Int { low, high }, Value::Int(value)) => ValueError::OutOfRange { value, low, high },
            (Self::Int { low, high }, _) => ValueError::WrongType { expected: FactType::Int { low, high } },
            (Self::Bool, _) => ValueError::WrongType { expected: FactType::Bool },
            (Self::Enum { fact, .. }, _) => {
                ValueError::WrongType { expected: domain.lasting_type(fact).unwrap_or(FactType::Bool) }
            }
        })
    }

    /// The value that `number` stands for, with a [`lasting`](super::Rules::lasting) name.
    pub(crate) fn decode<D: Domain>(self, domain: D, number: i32) -> Value<'static> {
        match self {
            Self::Bool => Value::Bool(number != 0),
            Self::Int { .. } => Value::Int(number),
            Self::Enum { fact, .. } => Value::Variant(domain.variant(fact, number as usize).map_or("", D::lasting)),
        }
    }

    /// Prints the value that `number` stands for.
    pub fn show<D: Domain>(self, domain: D, number: i32) -> impl Display + use<D> {
        Shown(self, domain, number)
    }

    /// Prints as a [`FactType`] does.
    pub fn describe<D: Domain>(self, domain: D) -> impl Display + use<D> {
        Described(self, domain)
    }
}

struct Shown<D>(Sort, D, i32);

impl<D: Domain> Display for Shown<D> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self(Sort::Enum { fact, .. }, domain, number) => {
                f.pad(domain.variant(fact, number as usize).as_deref().unwrap_or_default())
            }
            Self(sort, domain, number) => sort.decode(domain, number).fmt(f),
        }
    }
}

struct Described<D>(Sort, D);

impl<D: Domain> Display for Described<D> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.0 {
            Sort::Bool => FactType::Bool.fmt(f),
            Sort::Int { low, high } => FactType::Int { low, high }.fmt(f),
            Sort::Enum { variants, .. } => {
                crate::value::write_choices(f, (0..variants as i32).map(|number| self.0.show(self.1, number)))
            }
        }
    }
}
