//! A set of actions as a list of names, which says what the set was meant to be.
//!
//! `trader: sell` is an action that the set has as part of a whole capability, and `buy(..)` is a
//! whole family. Each loads as the domain has it now.

use super::names::is_in_family;
use super::{
    Clipped, Found, Load, Loadable, Loader, Text, check_saved, load_seeded, load_strictly, resolve, save_list,
};
use crate::__private::Bits;
use crate::{ActionSet, Domain, Named};
use core::marker::PhantomData;
use serde::de::DeserializeSeed;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

const WHOLE_FAMILY: &str = "(..)";

enum Entry<D: Domain> {
    Action(D::Action),
    /// By the name of one of its actions.
    Family(D::Text),
    InCapability(D::Text, D::Action),
}

impl<D: Domain> Serialize for Entry<D> {
    fn serialize<W: Serializer>(&self, writer: W) -> Result<W::Ok, W::Error> {
        match self {
            Self::Action(action) => writer.collect_str(action),
            Self::Family(member) => {
                writer.collect_str(&format_args!("{}{WHOLE_FAMILY}", family_name(member).unwrap_or_default()))
            }
            Self::InCapability(capability, action) => writer.collect_str(&format_args!("{}: {action}", &**capability)),
        }
    }
}

fn is_within<B: Bits>(part: B, whole: B) -> bool {
    part.without(whole).is_zero()
}

/// The capabilities that lie within `set` and within no other such. Of equal ones it gives the first.
fn capabilities<D: Domain>(set: ActionSet<D>) -> impl Iterator<Item = (D::Text, ActionSet<D>)> {
    let held = move || set.domain.capabilities().enumerate().filter(move |(_, each)| is_within(each.1, set.members));
    let is_covered = move |place, members| {
        held().any(|(other, (_, wider))| is_within(members, wider) && (other < place || wider != members))
    };
    held()
        .filter(move |&(place, (_, members))| !is_covered(place, members))
        .map(move |(_, (name, members))| (name, ActionSet { members, ..set }))
}

/// The actions of each declaration.
fn families<D: Domain>(domain: D) -> impl Iterator<Item = impl Iterator<Item = D::Action> + Clone> {
    let (actions, mut next) = (domain.actions(), 0);
    core::iter::from_fn(move || {
        let first = actions.get(next)?;
        let family = (next..actions.len()).map_while(move |each| actions.get(each).filter(|each| each.__is_kin(first)));
        next = next.wrapping_add(family.clone().count());
        Some(family)
    })
}

fn entries<D: Domain>(set: ActionSet<D>) -> impl Iterator<Item = Entry<D>> {
    let others = capabilities(set).fold(set, |others, (_, capability)| others - capability);
    let loose = families(set.domain).flat_map(move |family| {
        let is_whole = family.clone().all(|action| set.contains(action));
        let name = family.clone().next().and_then(|action| set.domain.action_name(action.__index()));
        let name = name.filter(|name| is_whole && family_name(name).is_some());
        let count = if name.is_some() { 1 } else { usize::MAX };
        let members = family.filter(move |&action| others.contains(action));
        members.take(count).map(move |action| name.clone().map_or(Entry::Action(action), Entry::Family))
    });
    let held = capabilities(set)
        .flat_map(|(name, members)| members.iter().map(move |each| Entry::InCapability(name.clone(), each)));
    held.chain(loose)
}

/// `None` for an action without parameters.
fn family_name(action: &str) -> Option<&str> {
    Some(action.split_once('(')?.0)
}

/// A list of the actions' names. A whole capability or family of actions loads as it is by then.
impl<D: Domain> Serialize for ActionSet<D> {
    fn serialize<W: Serializer>(&self, writer: W) -> Result<W::Ok, W::Error> {
        if *self != Self::empty() {
            check_saved(self.domain)?;
        }
        save_list(writer, || entries(*self))
    }
}

/// An entry as it is read.
struct Meaning<D: Domain> {
    named: Found<ActionSet<D>>,
    /// What counts in its place, unless the capability is gone.
    capability: Option<ActionSet<D>>,
}

impl<D: Domain> Meaning<D> {
    fn of(domain: D, entry: &str) -> Self {
        let (capability, name) = entry.split_once(':').unwrap_or(("", entry));
        let named: ActionSet<D> = match name.trim().strip_suffix(WHOLE_FAMILY) {
            Some(family) => domain.actions().iter().filter(|&action| is_in_family(action, family)).collect(),
            None => resolve(domain.actions(), name).into_iter().collect(),
        };
        let renamed = domain.former_capability(capability.trim());
        let capability = renamed.as_deref().unwrap_or(capability.trim());
        Self {
            named: if named.members.is_zero() { Err(Clipped::of(name.trim())) } else { Ok(named) },
            capability: domain
                .capabilities()
                .find(|each| *each.0 == *capability)
                .map(|(_, members)| ActionSet { members, domain }),
        }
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
        let domain: D = self.0.checked_domain()?;
        let [mut set, mut listed] = [ActionSet::empty().within(domain); 2];
        let entry = || Text("the name of an action", move |entry: &str| Meaning::of(domain, entry));
        load_seeded(reader, entry, |Meaning::<D> { named, capability }| {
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
