//! Loading a save from before a patch, with a report of what that changed.

use super::loader::load_strictly;
use super::{Load, Loadable, Loader};
use crate::__private::Origin;
use arrayvec::{ArrayString, ArrayVec};
use core::fmt::{self, Display, Formatter};
use serde::{Deserialize, Deserializer};

/// An agent, a state or a set of actions from a save that a plain load might refuse.
///
/// It keeps all that still has a meaning, and reports the rest as [`Changes`]. A damaged save is
/// still refused.
#[derive(Debug)]
pub struct Migrated<V: Loadable> {
    value: V,
    changes: Changes<V::Handle>,
}

impl<V: Loadable> Migrated<V> {
    /// What was loaded, and what had to change.
    pub fn into_parts(self) -> (V, Changes<V::Handle>) {
        (self.value, self.changes)
    }

    /// Loads from `reader`, and calls `report` for every change, however many there are. A name that
    /// is gone is reported wherever it stands.
    ///
    /// # Errors
    ///
    /// If the save is damaged, or too new.
    pub fn load_with<'de, R: Deserializer<'de>>(reader: R, mut report: impl FnMut(Change<'_>)) -> Result<Self, R::Error>
    where
        V: Load<'de>,
    {
        let mut loader = Loader::new(Origin::ANY, Some(&mut report));
        let read = Self::__load(reader, &mut loader);
        loader.conclude(read).map(|(migrated, _)| migrated)
    }
}

impl<V: Loadable> Loadable for Migrated<V> {
    type Handle = ();
}

impl<'de, V: Load<'de>> Load<'de> for Migrated<V> {
    fn __load<R: Deserializer<'de>>(reader: R, outer: &mut Loader<'_>) -> Result<(Self, Option<()>), R::Error> {
        let (origin, mut changes) = (outer.origin, Changes::NONE);
        let mut report = |change: Change<'_>| {
            changes.__add(change);
            outer.note(change);
        };
        let mut loader = Loader::new(origin, Some(&mut report));
        let read = V::__load(reader, &mut loader);
        (outer.fault, outer.place) = (loader.fault, loader.place);
        let (value, handle) = read?;
        changes.handle = handle;
        Ok((Self { value, changes }, None))
    }
}

impl<'de, V: Load<'de>> Deserialize<'de> for Migrated<V> {
    fn deserialize<R: Deserializer<'de>>(reader: R) -> Result<Self, R::Error> {
        load_strictly(reader)
    }
}

/// One thing that a migration could not keep as it was. It prints as a line for a log.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each `name` is as the save spells it")]
pub enum Change<'a> {
    /// The domain has no such fact any more, and its value was skipped.
    FactGone { name: &'a str },
    /// A number lay outside its fact's range, and has moved to the nearer end.
    FactClamped { name: &'a str, saved: i64, now: i32 },
    /// A fact's value has another type, or is a variant that is gone. The fact has its default.
    FactReset { name: &'a str },
    /// The domain has no such action any more. It was taken out of the plan, the rests or the set.
    ActionGone { name: &'a str },
    /// The domain has no such goal any more. The agent neither pursues it nor has it requested.
    GoalGone { name: &'a str },
    /// The plan has lost an action or its goal, or is longer than `max_steps`. The agent plans again.
    PlanDropped,
    /// The running step's action is gone, so the actor gets no `exit` or `release` for it. What it had
    /// claimed is with [`Changes::take_handle`].
    StepDropped { name: &'a str, was_entered: bool },
    /// The order has a condition that the domain can no longer state, or has no room for.
    OrderDropped { condition: &'a str },
    /// The domain's agents have become lean, and have no rests, interval, request, weight or effort.
    SettingsDropped,
    /// A step had chosen a candidate of a target that has none now, or that is no longer the step's.
    CandidateDropped { target: &'a str },
}

impl<'a> Change<'a> {
    /// The text in it, and the same change with `other` in its place.
    fn swap_text<'b>(self, other: &'b str) -> (&'a str, Change<'b>) {
        match self {
            Self::FactGone { name } => (name, Change::FactGone { name: other }),
            Self::FactClamped { name, saved, now } => (name, Change::FactClamped { name: other, saved, now }),
            Self::FactReset { name } => (name, Change::FactReset { name: other }),
            Self::ActionGone { name } => (name, Change::ActionGone { name: other }),
            Self::GoalGone { name } => (name, Change::GoalGone { name: other }),
            Self::CandidateDropped { target } => (target, Change::CandidateDropped { target: other }),
            Self::SettingsDropped => ("", Change::SettingsDropped),
            Self::PlanDropped => ("", Change::PlanDropped),
            Self::StepDropped { name, was_entered } => (name, Change::StepDropped { name: other, was_entered }),
            Self::OrderDropped { condition } => (condition, Change::OrderDropped { condition: other }),
        }
    }
}

impl Display for Change<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::FactGone { name } => write!(f, "the fact `{name}` is gone"),
            Self::FactClamped { name, saved, now } => {
                write!(f, "the fact `{name}` was {saved}, and is clamped to {now}")
            }
            Self::FactReset { name } => write!(f, "the fact `{name}` cannot take its saved value, and has its default"),
            Self::ActionGone { name } => write!(f, "the action `{name}` is gone"),
            Self::GoalGone { name } => write!(f, "the goal `{name}` is gone"),
            Self::SettingsDropped => f.write_str("the settings that a lean agent lacks are dropped"),
            Self::CandidateDropped { target } => write!(f, "a step's choice of `{target}` is dropped"),
            Self::PlanDropped => f.write_str("the plan is dropped"),
            Self::StepDropped { name, .. } => write!(f, "the running step `{name}` is dropped"),
            Self::OrderDropped { condition } => write!(f, "the order is dropped, because of `{condition}`"),
        }
    }
}

const MOST_LISTED: usize = 48;
const MOST_TEXT: usize = 1024;

/// What a migration changed, held inline. It prints as a line for each change.
///
/// It lists up to 48 changes with a KiB of names, and counts any more. [`Migrated::load_with`] has no limit.
#[derive(Clone)]
pub struct Changes<T = ()> {
    /// Each without its text, and with the end of that in `text`.
    listed: ArrayVec<(Change<'static>, u16), MOST_LISTED>,
    text: ArrayString<MOST_TEXT>,
    unlisted: usize,
    handle: Option<T>,
}

impl<T> Changes<T> {
    const NONE: Self =
        Self { listed: ArrayVec::new_const(), text: ArrayString::new_const(), unlisted: 0, handle: None };

    /// Whether all of the save was kept.
    pub fn is_empty(&self) -> bool {
        self.listed.is_empty() && self.unlisted == 0
    }

    /// The changes, each once.
    pub fn iter(&self) -> impl Iterator<Item = Change<'_>> {
        self.listed.iter().scan(0, |start, &(change, end)| {
            let text = self.text.get(core::mem::replace(start, end.into())..end.into())?;
            Some(change.swap_text(text).1)
        })
    }

    /// How many more there were than [`iter`](Self::iter) has room for.
    pub fn unlisted(&self) -> usize {
        self.unlisted
    }

    /// What a [dropped step](Change::StepDropped) had claimed. The game has to free it.
    pub fn take_handle(&mut self) -> Option<T> {
        self.handle.take()
    }

    #[doc(hidden)]
    pub fn __add(&mut self, change: Change<'_>) {
        let (text, bare) = change.swap_text("");
        if self.iter().any(|listed| listed == change) {
            return;
        }
        let is_listed = !self.listed.is_full()
            && self.text.try_push_str(text).is_ok()
            && self.listed.try_push((bare, self.text.len() as u16)).is_ok();
        self.unlisted = self.unlisted.saturating_add((!is_listed).into());
    }
}

impl<T> Display for Changes<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|change| writeln!(f, "{change}"))?;
        if self.unlisted > 0 { writeln!(f, "and {} more", self.unlisted) } else { Ok(()) }
    }
}

impl<T: fmt::Debug> fmt::Debug for Changes<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut list = f.debug_list();
        list.entries(self.iter()).entries(&self.handle);
        if self.unlisted > 0 { list.finish_non_exhaustive() } else { list.finish() }
    }
}
