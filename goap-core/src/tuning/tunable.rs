//! The name of one tunable value.

use crate::__private::{Field, Sort};
use crate::{Domain, ParseError};
use core::fmt;

use core::ops::RangeInclusive;
use core::str::FromStr;

/// A `#[tunable]` constant, or one element of an array or a table's column.
///
/// The domain's module `tunable` has one under the name of each such constant. It prints and parses as the
/// domain spells it: `CHOP`, `WEIGHT[Log]` or `Saw.work`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tunable<D: Domain> {
    pub(crate) number: u16,
    pub(crate) domain: D,
}

impl<D: Domain> Tunable<D> {
    /// All that the domain has, in the order of declaration.
    pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
        D::ONLY.tunables()
    }

    /// As the domain spells it.
    pub fn name(self) -> &'static str {
        self.text().map_or("", D::lasting)
    }

    pub(crate) fn text(self) -> Option<D::Text> {
        self.domain.tunable_name(self.number.into())
    }

    #[doc(hidden)]
    pub fn __named(domain: D, name: &str) -> Option<Self> {
        domain.tunables().find(|tunable| tunable.text().as_deref() == Some(name))
    }

    /// The values that it may take.
    pub fn range(self) -> RangeInclusive<i32> {
        match self.domain.sort(self.position()) {
            Some(Sort::Int { low, high }) => low..=high,
            _ => 0..=0,
        }
    }

    /// The value that the domain declares.
    pub fn default_value(self) -> i32 {
        self.field().get(&self.domain.defaults())
    }

    /// The one that has this place among the fields of a state.
    pub(crate) fn at(domain: D, position: usize) -> Option<Self> {
        domain.tunables().nth(position.checked_sub(domain.facts().len())?)
    }

    pub(super) fn field(self) -> Field {
        self.domain.field(self.position()).unwrap_or(Field::ABSENT)
    }

    /// Its place among the fields of a state.
    pub(crate) fn position(self) -> usize {
        self.domain.facts().len().wrapping_add(self.number.into())
    }
}

impl<D: Domain> FromStr for Tunable<D> {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::__named(D::ONLY, text).ok_or(ParseError { what: ParseError::TUNABLE })
    }
}

impl<D: Domain> fmt::Display for Tunable<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.text().as_deref().unwrap_or_default())
    }
}

impl<D: Domain> fmt::Debug for Tunable<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.text().as_deref().unwrap_or_default())
    }
}
