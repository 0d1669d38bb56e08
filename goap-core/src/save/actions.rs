//! A set of actions as a list of names, which says what the set was meant to be.
//!
//! `trader: sell` is an action that the set has as part of a whole capability, and `buy(..)` is a
//! whole family. Each loads as the domain has it now.

use super::names::is_in_family;
use super::{Clipped, Load, Loadable, Loader, Name, load_list, load_strictly, load_text, resolve, save_list};
use crate::__private::Bits;
use crate::{ActionSet, Domain};
use core::marker::PhantomData;
use core::mem::discriminant;
use serde::de::DeserializeSeed;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

const WHOLE_FAMILY: &str = "(..)";

enum Entry<D: Domain> {
    Action(D::Action),
    Family(&'static str),
    InCapability(&'static str, D::Action),
}

impl<D: Domain> Serialize for Entry<D> {
    fn serialize<W: Serializer>(&self, writer: W) -> Result<W::Ok, W::Error> {
        match self {
            Self::Action(action) => writer.collect_str(action),
            Self::Family(family) => writer.collect_str(&format_args!("{family}{WHOLE_FAMILY}")),
            Self::InCapability(capability, action) => writer.collect_str(&format_args!("{capability}: {action}")),
        }
    }
}

fn is_within<B: Bits>(part: B, whole: B) -> bool {
    part.without(whole).is_zero()
}

/// The capabilities that lie within `set` and within no other such. Of equal ones it gives the first.
fn capabilities<D: Domain>(set: ActionSet<D>) -> impl Iterator<Item = (&'static str, ActionSet<D>)> {
    let held = move || D::CAPABILITIES.iter().enumerate().filter(move |(_, each)| is_within(each.1, set.members));
    let is_covered = move |place, members| {
        held().any(|(other, &(_, wider))| is_within(members, wider) && (other < place || wider != members))
    };
    held()
        .filter(move |&(place, &(_, members))| !is_covered(place, members))
        .map(|(_, &(name, members))| (name, ActionSet { members }))
}

fn entries<D: Domain>(set: ActionSet<D>) -> impl Iterator<Item = Entry<D>> {
    let others = capabilities(set).fold(set, |others, (_, capability)| others - capability);
    let families = D::ACTIONS.chunk_by(|one, other| discriminant(one) == discriminant(other));
    let loose = families.flat_map(move |family| {
        let is_whole = family.iter().all(|&action| set.contains(action));
        let name = family.first().and_then(|&action| family_name::<D>(action)).filter(|_| is_whole);
        let members = family.iter().copied().filter(move |&action| others.contains(action));
        let count = if name.is_some() { 1 } else { family.len() };
        members.take(count).map(move |action| name.map_or(Entry::Action(action), Entry::Family))
    });
    let held =
        capabilities(set).flat_map(|(name, members)| members.iter().map(move |each| Entry::InCapability(name, each)));
    held.chain(loose)
}

/// `None` for an action without parameters.
fn family_name<D: Domain>(action: D::Action) -> Option<&'static str> {
    Some(D::ACTION_NAMES.get(crate::Named::__index(action))?.split_once('(')?.0)
}

/// A list of the actions' names. A whole capability or family of actions loads as it is by then.
impl<D: Domain> Serialize for ActionSet<D> {
    fn serialize<W: Serializer>(&self, writer: W) -> Result<W::Ok, W::Error> {
        save_list(writer, || entries(*self))
    }
}

/// An entry as it is read.
struct Meaning<D: Domain> {
    named: Name<ActionSet<D>>,
    /// What counts in its place, unless the capability is gone.
    capability: Option<ActionSet<D>>,
}

impl<D: Domain> Meaning<D> {
    fn of(entry: &str) -> Self {
        let (capability, name) = entry.split_once(':').unwrap_or(("", entry));
        let named: ActionSet<D> = match name.trim().strip_suffix(WHOLE_FAMILY) {
            Some(family) => D::ACTIONS.iter().copied().filter(|&action| is_in_family(action, family)).collect(),
            None => resolve::<D::Action>(name).into_iter().collect(),
        };
        let renamed = D::FORMER_CAPABILITIES.iter().find(|(former, _)| *former == capability.trim());
        let capability = renamed.map_or(capability.trim(), |&(_, present)| present);
        Self {
            named: if named.members.is_zero() { Name::Gone(Clipped::of(name.trim())) } else { Name::Known(named) },
            capability: D::CAPABILITIES
                .iter()
                .find(|each| each.0 == capability)
                .map(|&(_, members)| ActionSet { members }),
        }
    }
}

impl<'de, D: Domain> Deserialize<'de> for Meaning<D> {
    fn deserialize<R: Deserializer<'de>>(reader: R) -> Result<Self, R::Error> {
        load_text(reader, "the name of an action", Self::of)
    }
}

/// Reads a set of actions.
pub struct ReadActions<'a, 'l, D>(&'a mut Loader<'l>, PhantomData<D>);

impl<'a, 'l, D> ReadActions<'a, 'l, D> {
    pub fn new(loader: &'a mut Loader<'l>) -> Self {
        Self(loader, PhantomData)
    }
}

impl<'de, D: Domain> DeserializeSeed<'de> for ReadActions<'_, '_, D> {
    type Value = ActionSet<D>;

    fn deserialize<R: Deserializer<'de>>(self, reader: R) -> Result<ActionSet<D>, R::Error> {
        let (mut set, mut listed) = (ActionSet::empty(), ActionSet::empty());
        load_list(reader, |Meaning::<D> { named, capability }| {
            let named = self.0.action(named).unwrap_or(ActionSet::empty());
            listed = listed | named;
            set = set | capability.unwrap_or(named);
        })?;
        self.0.has_changes |= set != listed;
        Ok(set)
    }
}

impl<D: Domain> Loadable for ActionSet<D> {
    type Handle = ();
}

impl<'de, D: Domain> Load<'de> for ActionSet<D> {
    fn __load<R: Deserializer<'de>>(reader: R, loader: &mut Loader<'_>) -> Result<(Self, Option<()>), R::Error> {
        ReadActions::new(loader).deserialize(reader).map(|set| (set, None))
    }
}

impl<'de, D: Domain> Deserialize<'de> for ActionSet<D> {
    fn deserialize<R: Deserializer<'de>>(reader: R) -> Result<Self, R::Error> {
        load_strictly(reader)
    }
}
