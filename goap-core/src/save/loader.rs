//! What a load does with a fault: refuse the save, adapt it, or keep the reason for the game.

use super::names::unknown;
use super::{Change, Clipped, Found};
use crate::__private::Origin;
use crate::Domain;
use core::fmt::{self, Display};
use serde::de::Error;
use serde::{Deserialize, Deserializer};

/// What [`Migrated`](super::Migrated) and [`Checked`] can load: an agent, a state or a set of actions.
///
/// Only this crate, [`goap!`](crate::goap) and `goap-load` implement it.
pub trait Loadable: Sized {
    /// The handle that a dropped step may have held.
    type Handle;
}

/// How a [`Loadable`] is read. Users never name it.
pub trait Load<'de>: Loadable {
    /// The value, and the handle of a step that was dropped from it.
    fn __load<R: Deserializer<'de>>(
        reader: R,
        loader: &mut Loader<'_>,
    ) -> Result<(Self, Option<Self::Handle>), R::Error>;
}

/// The context of one load. Reading goes on after a fault of meaning, which it keeps until the end.
pub struct Loader<'a> {
    /// `None` for a strict load.
    pub(super) report: Option<&'a mut dyn FnMut(Change<'_>)>,
    pub(super) fault: Option<LoadError>,
    /// The loaded domain that the save is read for.
    pub(super) origin: Origin,
    pub(crate) has_changes: bool,
    /// The field that is being read.
    pub(crate) place: Option<&'static str>,
}

impl<'a> Loader<'a> {
    pub(super) fn new(origin: Origin, report: Option<&'a mut dyn FnMut(Change<'_>)>) -> Self {
        Self { origin, report, fault: None, has_changes: false, place: None }
    }

    pub(crate) fn domain<D: Domain>(&self) -> D {
        D::at(self.origin)
    }

    /// Refuses to read for a loaded type without a domain, in which every name would seem to be gone.
    pub(crate) fn checked_domain<D: Domain, E: Error>(&self) -> Result<D, E> {
        let refusal = || E::custom("a save for a loaded domain cannot be read alone: use that domain's `restore`");
        Some(self.domain::<D>()).filter(|domain| domain.exists()).ok_or_else(refusal)
    }

    pub(crate) fn is_strict(&self) -> bool {
        self.report.is_none()
    }

    /// The first refusal stands.
    pub(crate) fn refuse(&mut self, why: impl Display) {
        self.fault.get_or_insert_with(|| LoadError(Clipped::of(why)));
    }

    /// A refusal that explains any other.
    pub(crate) fn refuse_above_all(&mut self, why: impl Display) {
        self.fault = Some(LoadError(Clipped::of(why)));
    }

    pub(crate) fn damaged(&mut self, fault: impl Display) {
        self.refuse(format_args!("the save is damaged: {fault}"));
    }

    /// Reports what a migration did.
    pub(crate) fn note(&mut self, change: Change<'_>) {
        self.has_changes = true;
        if let Some(report) = &mut self.report {
            report(change);
        }
    }

    /// Reports `change`, or else refuses a strict load.
    pub(crate) fn adapt(&mut self, change: Change<'_>, refusal: impl Display) {
        if self.is_strict() { self.refuse(refusal) } else { self.note(change) }
    }

    pub(crate) fn action<N>(&mut self, name: Found<N>) -> Option<N> {
        self.known(name, "Action", |name| Change::ActionGone { name })
    }

    pub(crate) fn goal<N>(&mut self, name: Found<N>) -> Option<N> {
        self.known(name, "Goal", |name| Change::GoalGone { name })
    }

    pub(super) fn known<N>(&mut self, name: Found<N>, kind: &str, change: fn(&str) -> Change<'_>) -> Option<N> {
        match name {
            Ok(name) => return Some(name),
            Err(text) => self.adapt(change(text.as_str()), unknown(kind, text.as_str())),
        }
        None
    }

    /// What was read, unless it was refused.
    pub(super) fn conclude<V, E: Error>(&self, read: Result<V, E>) -> Result<V, E> {
        self.fault.map_or(read, |fault| Err(E::custom(fault)))
    }
}

pub fn load_strictly<'de, V: Load<'de>, R: Deserializer<'de>>(reader: R) -> Result<V, R::Error> {
    V::__restore(Origin::ANY, reader)
}

/// What a loaded domain can read: a [`Loadable`], or [`Checked`] of one.
pub trait Restore<'de>: Sized {
    /// Reads it for the domain that `origin` stands for.
    fn __restore<R: Deserializer<'de>>(origin: Origin, reader: R) -> Result<Self, R::Error>;
}

impl<'de, V: Load<'de>> Restore<'de> for V {
    fn __restore<R: Deserializer<'de>>(origin: Origin, reader: R) -> Result<Self, R::Error> {
        let mut loader = Loader::new(origin, None);
        let read = V::__load(reader, &mut loader);
        loader.conclude(read).map(|(value, _)| value)
    }
}

/// Refuses to save a value whose names are unknown, since nothing of it would be written.
pub fn check_saved<E: serde::ser::Error>(domain: impl Domain) -> Result<(), E> {
    domain
        .exists()
        .then_some(())
        .ok_or_else(|| E::custom("the value is not of one live domain: save it before its domain is dropped"))
}

/// A load that keeps the reason for a refusal, for formats such as postcard whose errors have no text.
///
/// `V` is an agent, a state or a set of actions, or [`Migrated`](super::Migrated) of one. In a larger
/// save, what follows a refused value can be read only if that was refused for a name or a range.
///
/// ```
/// # goap_core::goap! { domain shed { facts { open: bool } action unbar { effects: { open = true } } goal inside { wants: open } } }
/// use goap_core::{Agent, Checked};
///
/// fn load<'de, R: serde::Deserializer<'de>>(reader: R) -> Result<Option<Agent<shed::Domain>>, R::Error> {
///     let checked: Checked<Agent<shed::Domain>> = serde::Deserialize::deserialize(reader)?;
///     Ok(checked.into_result().inspect_err(|why| println!("cannot load: {why}")).ok())
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Checked<V>(Result<V, LoadError>);

impl<V> Checked<V> {
    /// What was loaded.
    ///
    /// # Errors
    ///
    /// Why the save was refused.
    #[allow(clippy::result_large_err)]
    pub fn into_result(self) -> Result<V, LoadError> {
        self.0
    }
}

impl<'de, V: Load<'de>> Deserialize<'de> for Checked<V> {
    fn deserialize<R: Deserializer<'de>>(reader: R) -> Result<Self, R::Error> {
        Self::__restore(Origin::ANY, reader)
    }
}

impl<'de, V: Load<'de>> Restore<'de> for Checked<V> {
    fn __restore<R: Deserializer<'de>>(origin: Origin, reader: R) -> Result<Self, R::Error> {
        let (mut loader, is_text) = (Loader::new(origin, None), reader.is_human_readable());
        let read = V::__load(reader, &mut loader);
        match (read, loader.fault, loader.place) {
            (Ok((value, _)), None, _) => Ok(Self(Ok(value))),
            // A text format reports best where its syntax broke, and would only find fault with the rest.
            (Err(error), ..) if is_text => loader.conclude(Err(error)),
            (_, Some(fault), _) => Ok(Self(Err(fault))),
            (Err(error), None, Some(field)) => Ok(Self::damaged(format_args!("its `{field}` cannot be read: {error}"))),
            (Err(error), None, None) => Ok(Self::damaged(error)),
        }
    }
}

impl<V> Checked<V> {
    fn damaged(fault: impl Display) -> Self {
        Self(Err(LoadError(Clipped::of(format_args!("the save is damaged: {fault}")))))
    }
}

/// Why a save was refused, in words.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct LoadError(Clipped<320>);

impl Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("LoadError").field(&self.0.as_str()).finish()
    }
}

impl core::error::Error for LoadError {}
