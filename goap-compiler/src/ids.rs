//! Positions that say what they are positions of, so that one cannot stand in for another.

use std::marker::PhantomData;
use std::ops::{Deref, Index};

macro_rules! ids {
    ($($name:ident),*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub struct $name(usize);

        impl From<usize> for $name {
            fn from(position: usize) -> Self {
                Self(position)
            }
        }

        impl From<$name> for usize {
            fn from(id: $name) -> Self {
                id.0
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                self.0.fmt(formatter)
            }
        }
    )*};
}

ids!(ActionId, GoalId, TargetId, TableId, RemainderId, RelevanceId);

/// A list that only an `Id` indexes.
pub struct IdVec<Id, T>(Vec<T>, PhantomData<Id>);

impl<Id: From<usize>, T> IdVec<Id, T> {
    pub fn add(&mut self, item: T) -> Id {
        self.0.push(item);
        Id::from(self.0.len() - 1)
    }

    pub fn with_ids(&self) -> impl Iterator<Item = (Id, &T)> {
        self.0.iter().enumerate().map(|(position, item)| (Id::from(position), item))
    }
}

impl<Id, T> Default for IdVec<Id, T> {
    fn default() -> Self {
        Self(Vec::new(), PhantomData)
    }
}

impl<Id, T> FromIterator<T> for IdVec<Id, T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self(Vec::from_iter(items), PhantomData)
    }
}

impl<Id, T> Deref for IdVec<Id, T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<Id: Into<usize>, T> Index<Id> for IdVec<Id, T> {
    type Output = T;

    fn index(&self, id: Id) -> &T {
        &self.0[id.into()]
    }
}
