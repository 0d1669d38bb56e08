//! A value for each fact of a loaded domain.

use crate::{Action, Class, Domain, Fact, Goal, Medium};
use goap_core::__private::{self, Bits, Field, Load, Loader, Origin, Rules, Sort};
use goap_core::{Domain as _, Loadable, Named, Value, ValueError};
use serde::{Deserializer, Serialize, Serializer};
use std::fmt;

/// A value for every fact, and a tuning. [`Domain::state`] gives the defaults.
///
/// The `Default` state is of no domain, and everything refuses it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct State<C: Class = Medium> {
    pub(crate) bits: C::Bits,
    pub(crate) origin: Origin,
}

impl<C: Class> State<C> {
    /// The domain that it belongs to.
    #[inline]
    pub fn domain(&self) -> Domain<C> {
        Domain::at(self.origin)
    }

    /// The value of `fact`.
    ///
    /// # Errors
    ///
    /// If the fact is of another domain.
    pub fn get(&self, fact: Fact) -> Result<Value<'static>, ValueError> {
        self.locate(fact).map(|_| Domain::<C>::value(*self, fact))
    }

    /// Sets `fact` to a `bool`, an `i32` or a [`Value::Variant`].
    ///
    /// # Errors
    ///
    /// If the fact cannot take `value`, or is of another domain. The state is then unchanged.
    pub fn set<'a>(&mut self, fact: Fact, value: impl Into<Value<'a>>) -> Result<(), ValueError> {
        Domain::<C>::set_value(self, fact, value.into())
    }

    /// This state, with [`set`](Self::set).
    ///
    /// # Errors
    ///
    /// If the fact cannot take `value`, or is of another domain.
    pub fn with<'a>(mut self, fact: Fact, value: impl Into<Value<'a>>) -> Result<Self, ValueError> {
        self.set(fact, value).map(|()| self)
    }

    /// The value of `fact` as a number: a boolean is 0 or 1, and a variant is its place in its enum.
    ///
    /// # Errors
    ///
    /// If the fact is of another domain.
    #[inline]
    pub fn number(&self, fact: Fact) -> Result<i32, ValueError> {
        self.locate(fact).map(|(field, _)| field.get(&self.bits))
    }

    /// Sets `fact` to the value that has this [`number`](Self::number).
    ///
    /// # Errors
    ///
    /// If there is no such value, or the fact is of another domain. The state is then unchanged.
    #[inline]
    pub fn set_number(&mut self, fact: Fact, number: i32) -> Result<(), ValueError> {
        let (field, sort) = self.locate(fact)?;
        let (low, high) = match sort {
            Sort::Bool => (0, 1),
            Sort::Int { low, high } => (low, high),
            Sort::Enum { variants, .. } => (0, variants as i32 - 1),
        };
        if !(low..=high).contains(&number) {
            return Err(__private::out_of_range(number, low, high));
        }
        field.set(&mut self.bits, number);
        Ok(())
    }

    /// The state after `action`, or `None` where it is not applicable or is of another domain.
    #[inline]
    #[must_use]
    pub fn apply(self, action: Action) -> Option<Self> {
        Domain::<C>::apply(self, action)
    }

    /// Whether the goal's `wants` holds. That of another domain's goal does not.
    #[inline]
    pub fn satisfies(self, goal: Goal) -> bool {
        Domain::<C>::satisfies(self, goal)
    }

    #[inline]
    fn locate(&self, fact: Fact) -> Result<(Field, Sort), ValueError> {
        let found = self.domain().ask(|it| Some((*it.fields.get(fact.index())?, *it.sorts.get(fact.index())?)));
        found.filter(|_| fact.__origin() == self.origin).ok_or(ValueError::OtherDomain)
    }
}

impl<C: Class> Default for State<C> {
    fn default() -> Self {
        Self { bits: Bits::ZERO, origin: Origin::MIXED }
    }
}

impl<C: Class> fmt::Debug for State<C> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        __private::debug_state::<Domain<C>>(*self, formatter)
    }
}

impl<C: Class> Serialize for State<C> {
    fn serialize<W: Serializer>(&self, writer: W) -> Result<W::Ok, W::Error> {
        __private::save_state::<Domain<C>, W>(*self, writer)
    }
}

impl<C: Class> Loadable for State<C> {
    type Handle = ();
}

impl<'de, C: Class> Load<'de> for State<C> {
    fn __load<R: Deserializer<'de>>(reader: R, loader: &mut Loader<'_>) -> Result<(Self, Option<()>), R::Error> {
        __private::read_state::<Domain<C>, R>(reader, loader).map(|state| (state, None))
    }
}
