//! A domain's actions, goals, facts or targets, as a list.

use crate::__private::Origin;
use crate::Named;
use core::fmt;
use core::marker::PhantomData;

/// All the actions, goals, facts or targets of a domain, in the order of declaration.
///
/// It stands in for a slice such as [`Domain::ACTIONS`](crate::Domain::ACTIONS), which a loaded domain does not have.
#[derive(Clone, Copy)]
pub struct Names<N> {
    origin: Origin,
    count: usize,
    kind: PhantomData<N>,
}

impl<N: Named> Names<N> {
    /// Those of a compiled domain.
    pub(crate) const COMPILED: Self = Self::__new(Origin::ANY, N::__ALL.len());

    #[doc(hidden)]
    #[inline(always)]
    pub const fn __new(origin: Origin, count: usize) -> Self {
        Self { origin, count, kind: PhantomData }
    }

    /// How many there are.
    #[inline(always)]
    pub const fn len(self) -> usize {
        self.count
    }

    /// Whether there are none.
    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.count == 0
    }

    /// The one at `position`.
    #[inline(always)]
    pub fn get(self, position: usize) -> Option<N> {
        N::__nth(self.origin, self.count, position)
    }

    /// Where `name` stands. `None` if it is of another domain, or has a parameter out of range.
    #[inline(always)]
    pub fn position(self, name: N) -> Option<usize> {
        Some(name.__index()).filter(|&position| position < self.count && name.__origin() == self.origin)
    }

    /// The one that prints as `text`, give or take spaces around its arguments.
    pub fn find(self, text: &str) -> Option<N> {
        N::__find(self.origin, text)
    }

    /// Each in turn.
    #[inline]
    pub fn iter(self) -> impl DoubleEndedIterator<Item = N> + Clone + use<N> {
        (0..self.count).filter_map(move |position| self.get(position))
    }
}

impl<N: Named> fmt::Debug for Names<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
