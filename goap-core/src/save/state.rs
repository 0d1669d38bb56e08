//! A state as a map from facts to values, with any tunables that differ from their defaults.

use super::names::find;
use super::{Change, Clipped, Found, Loader, Name, Text, check_saved};
use crate::__private::{Bits, Origin, Sort};
use crate::domain::{sort_of, stored};
use crate::tuning::update_scale;
use crate::{Domain, Named, Tunable, Tuning, Value};
use core::fmt::{self, Formatter};

use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Writes a map from each fact to its value.
pub fn save_state<D: Domain, W: Serializer>(state: D::State, writer: W) -> Result<W::Ok, W::Error> {
    let (domain, is_typed) = (D::of_state(state), writer.is_human_readable());
    check_saved(domain)?;
    let mut tuned = Tuning::<D>::of(state).changes();
    let mut map = writer.serialize_map(Some(domain.facts().len().saturating_add(tuned.clone().count())))?;
    for fact in domain.facts().iter() {
        map.serialize_entry(
            &Name::Known(fact),
            &SavedValue { domain, sort: sort_of::<D>(fact), number: stored::<D>(state, fact), is_typed },
        )?;
    }
    tuned.try_for_each(|(tunable, number)| {
        map.serialize_entry(&tunable, &SavedValue { domain, sort: Key::Tunable(tunable).takes(), number, is_typed })
    })?;
    map.end()
}

/// Reads what [`save_state`] wrote. Facts that it does not list keep their defaults.
pub fn load_state<'de, D: Domain, R: Deserializer<'de>>(reader: R) -> Result<D::State, R::Error> {
    let mut loader = Loader::new(Origin::ANY, None);
    let read = read_state::<D, R>(reader, &mut loader);
    loader.conclude(read)
}

/// [`load_state`] as part of any load.
pub fn read_state<'de, D: Domain, R: Deserializer<'de>>(
    reader: R,
    loader: &mut Loader<'_>,
) -> Result<D::State, R::Error> {
    let domain: D = loader.domain();
    ReadFacts::<D>::new(loader).deserialize(reader).map(|bits| domain.__unpack(bits))
}

/// Binary formats do not say what type a value has, so there it goes as text. Otherwise a fact whose
/// type has changed would be misread, and one that is gone could not be skipped.
struct SavedValue<D> {
    domain: D,
    sort: Sort,
    number: i32,
    is_typed: bool,
}

impl<D: Domain> Serialize for SavedValue<D> {
    fn serialize<W: Serializer>(&self, writer: W) -> Result<W::Ok, W::Error> {
        match self.sort {
            Sort::Bool if self.is_typed => writer.serialize_bool(self.number != 0),
            Sort::Int { .. } if self.is_typed => writer.serialize_i32(self.number),
            sort => writer.collect_str(&sort.show(self.domain, self.number)),
        }
    }
}

/// What a state's map has a value for.
#[derive(Clone, Copy)]
enum Key<D: Domain> {
    Fact(D::Fact),
    Tunable(Tunable<D>),
}

impl<D: Domain> Key<D> {
    fn of(domain: D, name: &str) -> Found<Self> {
        find(domain.facts(), name)
            .map(Self::Fact)
            .or_else(|gone| Tunable::__named(domain, name).map(Self::Tunable).ok_or(gone))
    }

    fn domain(self) -> D {
        match self {
            Self::Fact(fact) => D::of(fact),
            Self::Tunable(tunable) => tunable.domain,
        }
    }

    /// Its place among the fields of a state.
    fn position(self) -> usize {
        match self {
            Self::Fact(fact) => fact.__index(),
            Self::Tunable(tunable) => tunable.position(),
        }
    }

    fn takes(self) -> Sort {
        self.domain().sort(self.position()).unwrap_or(Sort::Bool)
    }

    fn kind(self) -> &'static str {
        if let Self::Fact(_) = self { "fact" } else { "tunable" }
    }

    fn number_of(self, text: &str) -> Option<i32> {
        match self {
            Self::Fact(fact) => number_of::<D>(fact, text),
            Self::Tunable(tunable) => text.parse().ok().filter(|value| tunable.range().contains(value)),
        }
    }
}

impl<D: Domain> fmt::Display for Key<D> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fact(fact) => fact.fmt(f),
            Self::Tunable(tunable) => tunable.fmt(f),
        }
    }
}

/// Reads a packed state.
pub struct ReadFacts<'a, 'l, D> {
    loader: &'a mut Loader<'l>,
    /// It is an earlier copy of a state, whose changes need no report of their own.
    is_copy: bool,
    is_text: bool,
    domain: D,
}

impl<'a, 'l, D: Domain> ReadFacts<'a, 'l, D> {
    pub fn new(loader: &'a mut Loader<'l>) -> Self {
        Self { domain: loader.domain(), loader, is_copy: false, is_text: false }
    }

    pub fn copy(loader: &'a mut Loader<'l>) -> Self {
        Self { is_copy: true, ..Self::new(loader) }
    }

    fn speaks_up(&self) -> bool {
        !self.is_copy || self.loader.is_strict()
    }

    /// Some text formats for firmware cannot tell a value's type unless it is asked for. Readers that
    /// know a map's length have buffered it, perhaps from a binary format, and must not be asked for one.
    /// A migration has to take any type, and so asks only readers whose errors show that they have no heap.
    fn hint<'de, M: MapAccess<'de>>(&self, map: &M) -> Hint {
        let may_be_small = self.loader.is_strict() || !core::mem::needs_drop::<M::Error>();
        match map.size_hint() {
            _ if !self.is_text => Hint::Text,
            None if may_be_small => Hint::OwnType,
            _ => Hint::Any,
        }
    }

    /// The number to store for a value that `key` cannot take as it is; `None` for the default.
    fn adapt(&mut self, key: Key<D>, saved: &str) -> Option<i32> {
        let (name, kind, takes) = (Clipped::<96>::of(key), key.kind(), key.takes());
        let clamped = match (takes, saved.parse::<i64>()) {
            (Sort::Int { low, high }, Ok(saved)) => Some((saved, if saved < low.into() { low } else { high })),
            _ => None,
        };
        let (name, takes) = (name.as_str(), takes.describe(self.domain));
        let change =
            clamped.map_or(Change::FactReset { name }, |(saved, now)| Change::FactClamped { name, saved, now });
        if self.speaks_up() {
            self.loader.adapt(change, format_args!("the {kind} `{key}` was saved as `{saved}`, but it takes {takes}"));
        }
        clamped.map(|(_, now)| now)
    }
}

impl<'de, D: Domain> DeserializeSeed<'de> for ReadFacts<'_, '_, D> {
    type Value = D::Bits;

    fn deserialize<R: Deserializer<'de>>(self, reader: R) -> Result<D::Bits, R::Error> {
        self.loader.checked_domain::<D, R::Error>()?;
        let is_text = reader.is_human_readable();
        reader.deserialize_map(Self { is_text, ..self })
    }
}

impl<'de, D: Domain> Visitor<'de> for ReadFacts<'_, '_, D> {
    type Value = D::Bits;

    fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "a map from the facts of `{}` to their values", self.domain.name())
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> Result<D::Bits, M::Error> {
        let domain = self.domain;
        let (mut state, mut listed, hint) = (domain.defaults(), D::Bits::ZERO, self.hint(&map));

        while let Some(name) = map.next_key_seed(Text("a name from the domain", |name: &str| Key::of(domain, name)))? {
            let Ok(key) = name else {
                if self.speaks_up() {
                    self.loader.known(name, "Fact", |name| Change::FactGone { name });
                }
                map.next_value::<Skipped>()?;
                continue;
            };
            let number = map.next_value_seed(ReadValue { key, hint })?;
            let Some(field) = domain.field(key.position()) else { continue };
            if !listed.and(field.bits()).is_zero() {
                self.loader.damaged(format_args!("a state lists the {} `{key}` twice", key.kind()));
            }
            listed = listed.or(field.bits());
            if let Some(number) = number.map_or_else(|saved| self.adapt(key, saved.as_str()), Some) {
                field.set(&mut state, number);
            }
        }
        update_scale(domain, &mut state);
        Ok(state)
    }
}

/// What to ask a reader for.
#[derive(Clone, Copy)]
enum Hint {
    Text,
    OwnType,
    Any,
}

/// The value of a fact that is gone.
struct Skipped;

impl<'de> Deserialize<'de> for Skipped {
    fn deserialize<R: Deserializer<'de>>(reader: R) -> Result<Self, R::Error> {
        let skipped = if reader.is_human_readable() {
            IgnoredAny::deserialize(reader)
        } else {
            reader.deserialize_str(IgnoredAny)
        };
        skipped.map(|_| Self)
    }
}

/// The number that `fact` stores for the value that prints, or once printed, as `text`.
pub fn number_of<D: Domain>(fact: D::Fact, text: &str) -> Option<i32> {
    let (domain, takes) = (D::of(fact), sort_of::<D>(fact));
    let value = match takes {
        Sort::Bool => Value::Bool(text.parse().ok()?),
        Sort::Int { .. } => Value::Int(text.parse().ok()?),
        Sort::Enum { .. } => Value::Variant(text),
    };
    takes.encode(domain, value).or_else(|| domain.former_value(fact.__index(), text))
}

/// Reads the number to store for `key`, or else the saved value as text.
struct ReadValue<D: Domain> {
    key: Key<D>,
    hint: Hint,
}

type Reading = Result<i32, Clipped<96>>;

impl<D: Domain> ReadValue<D> {
    fn encode(self, value: Option<Value<'_>>, saved: impl fmt::Display) -> Reading {
        value.and_then(|value| self.key.takes().encode(self.key.domain(), value)).ok_or_else(|| Clipped::of(saved))
    }
}

impl<'de, D: Domain> DeserializeSeed<'de> for ReadValue<D> {
    type Value = Reading;

    fn deserialize<R: Deserializer<'de>>(self, reader: R) -> Result<Reading, R::Error> {
        match (self.hint, self.key.takes()) {
            (Hint::Any, _) => reader.deserialize_any(self),
            (Hint::OwnType, Sort::Bool) => reader.deserialize_bool(self),
            (Hint::OwnType, Sort::Int { .. }) => reader.deserialize_i64(self),
            _ => reader.deserialize_str(self),
        }
    }
}

impl<D: Domain> Visitor<'_> for ReadValue<D> {
    type Value = Reading;

    fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} for the {} `{}`", self.key.takes().describe(self.key.domain()), self.key.kind(), self.key)
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<Reading, E> {
        Ok(self.encode(Some(value.into()), value))
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<Reading, E> {
        Ok(self.encode(value.try_into().ok().map(Value::Int), value))
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<Reading, E> {
        Ok(self.encode(value.try_into().ok().map(Value::Int), value))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Reading, E> {
        Ok(self.key.number_of(text).ok_or_else(|| Clipped::of(text)))
    }
}
