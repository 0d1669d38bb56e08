//! The ids of a loaded domain's actions, goals, facts and targets.

use crate::program::{Catalogue, List};
use crate::registry;
use goap_core::__private::Origin;
use goap_core::{Named, ParseError};
use serde::ser::{Error, Serialize, Serializer};
use std::fmt;
use std::str::FromStr;

macro_rules! names {
    ($($(#[$doc:meta])* $name:ident in $list:ident;)*) => {$(
        $(#[$doc])*
        ///
        /// It belongs to one load of one domain, and prints as that spells it.
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name {
            origin: Origin,
            index: u32,
        }

        impl $name {
            /// Its place in the domain's list of them, from 0.
            #[inline]
            pub fn index(self) -> usize {
                self.index as usize
            }

            /// The value of a parameter or an array's index, counted from 0: an integer itself, a boolean as 0 or 1,
            /// and a variant as its place in its enum.
            pub fn argument(self, position: usize) -> Option<i32> {
                self.ask(|_, list| list.family_of(self.index())?.argument(self.index(), position))
            }

            fn ask<R>(self, read: impl FnOnce(&Catalogue, &List) -> Option<R>) -> Option<R> {
                registry::ask(self.origin, |program| read(&program.names, &program.names.$list))
            }
        }

        impl Named for $name {
            const __ALL: &'static [Self] = &[];
            const __IS_LOADED: bool = true;

            #[inline(always)]
            fn __index(self) -> usize {
                self.index()
            }

            fn __was_called(self, word: usize, name: &str) -> bool {
                self.ask(|names, list| names.was_called(list, self.index(), word, name)) == Some(true)
            }

            #[inline(always)]
            fn __origin(self) -> Origin {
                self.origin
            }

            #[inline(always)]
            fn __nth(origin: Origin, count: usize, position: usize) -> Option<Self> {
                (position < count).then_some(Self { origin, index: position as u32 })
            }

            fn __find(origin: Origin, text: &str) -> Option<Self> {
                let position = registry::ask(origin, |program| program.names.$list.position(text))?;
                Some(Self { origin, index: position as u32 })
            }

            fn __is_kin(self, other: Self) -> bool {
                let is_member = |list: &List| Some(list.family_of(self.index())?.members.contains(&other.index()));
                self.origin == other.origin && self.ask(|_, list| is_member(list)) == Some(true)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                let printed = self.ask(|_, list| Some(formatter.pad(list.labels.get(self.index())?)));
                printed.unwrap_or_else(|| formatter.pad("(of a dropped domain)"))
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                fmt::Display::fmt(self, formatter)
            }
        }

        /// Always fails, since text does not say which domain it is of.
        impl FromStr for $name {
            type Err = ParseError;

            fn from_str(_: &str) -> Result<Self, ParseError> {
                Err(ParseError::__NEEDS_DOMAIN)
            }
        }

        impl Serialize for $name {
            fn serialize<W: Serializer>(&self, writer: W) -> Result<W::Ok, W::Error> {
                let label = self.ask(|_, list| list.labels.get(self.index()).cloned());
                writer.serialize_str(&label.ok_or_else(|| Error::custom(DROPPED))?)
            }
        }
    )*};
}

const DROPPED: &str = "the name is of a dropped domain: save it before that is dropped";

names! {
    /// An action with its parameters.
    Action in actions;
    /// A goal with its parameters.
    Goal in goals;
    /// A fact, or one element of an array of facts.
    Fact in facts;
    /// A kind of place or thing at which actions happen.
    Target in targets;
}
