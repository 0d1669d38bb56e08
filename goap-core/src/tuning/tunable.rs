//! The name of one tunable value.

use crate::__private::Field;
use crate::{Domain, FactType, ParseError};
use core::fmt;
use core::marker::PhantomData;
use core::ops::RangeInclusive;
use core::str::FromStr;

/// A `#[tunable]` constant, or one element of an array or a table's column.
///
/// The domain's module `tunable` has one under the name of each such constant. It prints and parses as the
/// domain spells it: `CHOP`, `WEIGHT[Log]` or `Saw.work`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tunable<D: Domain> {
    pub(crate) number: u16,
    pub(crate) domain: PhantomData<D>,
}

impl<D: Domain> Tunable<D> {
    /// All that the domain has, in the order of declaration.
    pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
        (0..D::TUNABLE_NAMES.len() as u16).map(|number| Self { number, domain: PhantomData })
    }

    /// As the domain spells it.
    pub fn name(self) -> &'static str {
        D::TUNABLE_NAMES.get(usize::from(self.number)).copied().unwrap_or_default()
    }

    /// The values that it may take.
    pub fn range(self) -> RangeInclusive<i32> {
        match D::FACT_TYPES.get(self.position()) {
            Some(&FactType::Int { low, high }) => low..=high,
            _ => 0..=0,
        }
    }

    /// The value that the domain declares.
    pub fn default_value(self) -> i32 {
        self.field().get(&D::DEFAULTS)
    }

    /// The one that has this place among the fields of a state.
    pub(crate) fn at(position: usize) -> Option<Self> {
        Self::all().nth(position.checked_sub(D::FACTS.len())?)
    }

    pub(super) fn field(self) -> Field {
        D::FIELDS.get(self.position()).copied().unwrap_or(Field::ABSENT)
    }

    /// Its place among the fields of a state.
    pub(crate) fn position(self) -> usize {
        D::FACTS.len().wrapping_add(self.number.into())
    }
}

impl<D: Domain> FromStr for Tunable<D> {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::all().find(|tunable| tunable.name() == text).ok_or(ParseError { what: ParseError::TUNABLE })
    }
}

impl<D: Domain> fmt::Display for Tunable<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl<D: Domain> fmt::Debug for Tunable<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
