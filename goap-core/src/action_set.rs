//! Sets of a domain's actions.

use crate::__private::Bits;
use crate::{Domain, Named};
use core::fmt;

use core::ops::{BitAnd, BitOr, Sub};

/// Some of a domain's actions. Each `capability` is a constant of this type.
///
/// Sets combine with `|`, `&` and `-`, and can be collected from actions. A set that mixes two loaded domains is empty,
/// and a planner or an agent refuses it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ActionSet<D: Domain> {
    pub(crate) members: D::ActionBits,
    pub(crate) domain: D,
}

impl<D: Domain> ActionSet<D> {
    /// No actions.
    pub const fn empty() -> Self {
        Self { members: Bits::ZERO, domain: D::ANY }
    }

    /// Every action. For a loaded type, it lists none until it is combined with something of a domain.
    pub const fn all() -> Self {
        Self { members: D::EVERY_ACTION, domain: D::ANY }
    }

    /// `action` with all values of its parameters: every `grenade`, given `grenade(Left)`.
    pub fn family(action: D::Action) -> Self {
        D::of(action).actions().iter().filter(|&each| each.__is_kin(action)).collect()
    }

    /// Whether `action` is in the set.
    pub fn contains(&self, action: D::Action) -> bool {
        self.domain.join(D::of(action)).actions().position(action).is_some_and(|number| self.members.contains(number))
    }

    /// The set with `action` in it, unless a parameter of the action is out of range.
    #[must_use]
    pub fn with(mut self, action: D::Action) -> Self {
        self = self.within(D::of(action));
        self.members.set(action.__index(), action.__index() < self.domain.actions().len());
        self
    }

    /// The set without `action`.
    #[must_use]
    pub fn without(mut self, action: D::Action) -> Self {
        self = self.within(D::of(action));
        self.members.set(action.__index(), false);
        self
    }

    /// The actions, in the order of declaration.
    pub fn iter(&self) -> impl Iterator<Item = D::Action> + use<D> {
        let actions = self.domain.actions();
        self.members.ones().filter_map(move |index| actions.get(index))
    }

    /// Every action of `domain`.
    #[doc(hidden)]
    #[inline(always)]
    pub fn __all_of(domain: D) -> Self {
        Self { members: domain.all_actions(), domain }
    }

    /// The set as one of `domain`.
    #[inline(always)]
    pub(crate) fn within(self, domain: D) -> Self {
        if !D::IS_LOADED || domain == self.domain || domain == D::ANY {
            return self;
        }
        let domain = self.domain.join(domain);
        Self { members: self.members.and(domain.all_actions()), domain }
    }

    #[inline(always)]
    fn combine(self, other: Self, combine: impl FnOnce(D::ActionBits, D::ActionBits) -> D::ActionBits) -> Self {
        let (one, other) = (self.within(other.domain), other.within(self.domain));
        Self { members: combine(one.members, other.members), ..one }
    }
}

impl<D: Domain> FromIterator<D::Action> for ActionSet<D> {
    fn from_iter<I: IntoIterator<Item = D::Action>>(actions: I) -> Self {
        actions.into_iter().fold(Self::empty(), Self::with)
    }
}

impl<D: Domain> BitOr for ActionSet<D> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.combine(other, Bits::or)
    }
}

impl<D: Domain> BitAnd for ActionSet<D> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.combine(other, Bits::and)
    }
}

impl<D: Domain> Sub for ActionSet<D> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combine(other, Bits::without)
    }
}

impl<D: Domain> fmt::Debug for ActionSet<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
