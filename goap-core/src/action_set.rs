//! Sets of a domain's actions.

use crate::__private::Bits;
use crate::{Domain, Named};
use core::fmt;
use core::mem::discriminant;
use core::ops::{BitAnd, BitOr, Sub};

/// Some of a domain's actions. Each `capability` is a constant of this type.
///
/// Sets combine with `|`, `&` and `-`, and can be collected from actions.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ActionSet<D: Domain> {
    pub(crate) members: D::ActionBits,
}

impl<D: Domain> ActionSet<D> {
    /// No actions.
    pub const fn empty() -> Self {
        Self { members: Bits::ZERO }
    }

    /// Every action.
    pub const fn all() -> Self {
        Self { members: D::ALL_ACTIONS }
    }

    /// `action` with all values of its parameters: every `grenade`, given `grenade(Left)`.
    pub fn family(action: D::Action) -> Self {
        D::ACTIONS.iter().copied().filter(|each| discriminant(each) == discriminant(&action)).collect()
    }

    /// Whether `action` is in the set.
    pub fn contains(&self, action: D::Action) -> bool {
        action.__index() < D::ACTIONS.len() && self.members.contains(action.__index())
    }

    /// The set with `action` in it, unless a parameter of the action is out of range.
    #[must_use]
    pub fn with(mut self, action: D::Action) -> Self {
        self.members.set(action.__index(), action.__index() < D::ACTIONS.len());
        self
    }

    /// The set without `action`.
    #[must_use]
    pub fn without(mut self, action: D::Action) -> Self {
        self.members.set(action.__index(), false);
        self
    }

    /// The actions, in the order of declaration.
    pub fn iter(&self) -> impl Iterator<Item = D::Action> + use<D> {
        self.members.ones().filter_map(|index| D::ACTIONS.get(index).copied())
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
        Self { members: self.members.or(other.members) }
    }
}

impl<D: Domain> BitAnd for ActionSet<D> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self { members: self.members.and(other.members) }
    }
}

impl<D: Domain> Sub for ActionSet<D> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { members: self.members.without(other.members) }
    }
}

impl<D: Domain> fmt::Debug for ActionSet<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
