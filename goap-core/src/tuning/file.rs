//! A tuning as a map from names to numbers.

use super::{Tunable, Tuning, scale};
use crate::__private::Bits;
use crate::Domain;
use crate::save::{Clipped, load_text};
use core::fmt::{self, Formatter};

use serde::de::{DeserializeSeed, Error, MapAccess, Unexpected, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// An error lists no more names than this.
const MOST_LISTED: usize = 12;

impl<D: Domain> Serialize for Tuning<D> {
    fn serialize<W: Serializer>(&self, writer: W) -> Result<W::Ok, W::Error> {
        crate::save::check_saved(self.domain)?;
        let mut map = writer.serialize_map(Some(self.changes().count()))?;
        self.changes().try_for_each(|(tunable, value)| map.serialize_entry(&tunable, &i64::from(value)))?;
        map.end()
    }
}

impl<'de, D: Domain> Deserialize<'de> for Tuning<D> {
    fn deserialize<R: Deserializer<'de>>(reader: R) -> Result<Self, R::Error> {
        DeserializeSeed::deserialize(Self::new(), reader)
    }
}

impl<'de, D: Domain> DeserializeSeed<'de> for Tuning<D> {
    type Value = Self;

    fn deserialize<R: Deserializer<'de>>(self, reader: R) -> Result<Self, R::Error> {
        let mut draft = Draft { tuning: self, listed: Bits::ZERO };
        reader.deserialize_map(Entries { draft: &mut draft, group: None })?;
        scale::update_scale(self.domain, &mut draft.tuning.bits);
        Ok(draft.tuning)
    }
}

struct Draft<D: Domain> {
    tuning: Tuning<D>,
    /// The tunables that have been read.
    listed: D::Bits,
}

/// Reads a map into a draft. A map within it stands for the tunables that start with its key, as `Saw` does for
/// `Saw.work`, and `WEIGHT` for `WEIGHT[Log]`.
struct Entries<'a, D: Domain> {
    draft: &'a mut Draft<D>,
    group: Option<&'static str>,
}

impl<'de, D: Domain> DeserializeSeed<'de> for Entries<'_, D> {
    type Value = ();

    fn deserialize<R: Deserializer<'de>>(self, reader: R) -> Result<(), R::Error> {
        reader.deserialize_map(self)
    }
}

impl<'de, D: Domain> Visitor<'de> for Entries<'_, D> {
    type Value = ();

    fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.group {
            None => write!(f, "a map from the tunables of `{}` to whole numbers", self.draft.tuning.domain.name()),
            Some(group) => write!(f, "a map from the parts of `{group}` to whole numbers"),
        }
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<(), M::Error> {
        while let Some((tunable, name)) = map.next_key_seed(Key(self.group, self.draft.tuning.domain))? {
            let draft = &mut *self.draft;
            if name == tunable.name() {
                map.next_value_seed(Number { draft, tunable })?;
            } else {
                map.next_value_seed(Entries { draft, group: Some(name) })?;
            }
        }
        Ok(())
    }
}

/// Reads a key within a group. It gives the first tunable that the key leads to, and as much of its name as is known by then.
struct Key<D>(Option<&'static str>, D);

impl<D: Domain> Key<D> {
    fn start_of(&self, name: &'static str, key: &str) -> Option<&'static str> {
        let rest = match self.0 {
            None => name.strip_prefix(key)?,
            Some(group) => {
                let part = name.strip_prefix(group)?;
                let element = || part.strip_prefix('[')?.strip_prefix(key)?.strip_prefix(']');
                element().or_else(|| part.strip_prefix('.')?.strip_prefix(key))?
            }
        };
        name.strip_suffix(rest).filter(|_| rest.is_empty() || rest.starts_with(['.', '[']))
    }
}

impl<'de, D: Domain> DeserializeSeed<'de> for Key<D> {
    type Value = (Tunable<D>, &'static str);

    fn deserialize<R: Deserializer<'de>>(self, reader: R) -> Result<Self::Value, R::Error> {
        load_text(reader, "the name of a tunable", |key| {
            let found = self.1.tunables().filter_map(|tunable| Some((tunable, self.start_of(tunable.name(), key)?)));
            // A constant may have the name of a table's row.
            let whole_first = found.min_by_key(|&(tunable, name)| name != tunable.name());
            whole_first.ok_or_else(|| Error::custom(Unknown { key, group: self.0, domain: self.1 }))
        })?
    }
}

/// Reads the value of a tunable into a draft.
struct Number<'a, D: Domain> {
    draft: &'a mut Draft<D>,
    tunable: Tunable<D>,
}

impl<'de, D: Domain> DeserializeSeed<'de> for Number<'_, D> {
    type Value = ();

    fn deserialize<R: Deserializer<'de>>(self, reader: R) -> Result<(), R::Error> {
        reader.deserialize_i64(self)
    }
}

impl<D: Domain> Visitor<'_> for Number<'_, D> {
    type Value = ();

    fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "a whole number in {:?} for `{}`", self.tunable.range(), self.tunable)
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<(), E> {
        let Self { draft, tunable } = self;
        if !draft.listed.and(tunable.field().bits()).is_zero() {
            return Err(E::custom(format_args!("`{tunable}` is given twice: keep one")));
        }
        draft.listed = draft.listed.or(tunable.field().bits());
        draft.tuning.store(tunable, value).map_err(E::custom)
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<(), E> {
        let value = value.try_into().map_err(|_| E::invalid_value(Unexpected::Unsigned(value), &self))?;
        self.visit_i64(value)
    }
}

impl<D: Domain> Serialize for Tunable<D> {
    fn serialize<W: Serializer>(&self, writer: W) -> Result<W::Ok, W::Error> {
        writer.collect_str(self)
    }
}

impl<'de, D: Domain> Deserialize<'de> for Tunable<D> {
    fn deserialize<R: Deserializer<'de>>(reader: R) -> Result<Self, R::Error> {
        let unknown = |key: &str| Error::custom(Unknown { key, group: None, domain: D::ONLY });
        load_text(reader, "the name of a tunable", |text| text.parse().map_err(|_| unknown(text)))?
    }
}

/// A key that names no tunable.
struct Unknown<'a, D> {
    key: &'a str,
    group: Option<&'static str>,
    domain: D,
}

impl<D: Domain> fmt::Display for Unknown<'_, D> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (key, owner) = (Clipped::<96>::of(self.key), self.group.unwrap_or(self.domain.name()));
        write!(f, "`{key}` is not a tunable of `{owner}`, which has ")?;
        let names =
            self.domain.tunables().map(Tunable::name).filter(|name| name.starts_with(self.group.unwrap_or_default()));
        for (position, name) in names.clone().take(MOST_LISTED).enumerate() {
            write!(f, "{}`{name}`", if position == 0 { "" } else { ", " })?;
        }
        match names.count() {
            0 => f.write_str("none"),
            1..=MOST_LISTED => Ok(()),
            count => write!(f, " and {} more", count.saturating_sub(MOST_LISTED)),
        }
    }
}
