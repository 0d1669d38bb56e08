//! A tuning as a map from names to numbers.

use super::{Tunable, Tuning, scale};
use crate::__private::Bits;
use crate::Domain;
use crate::save::{Clipped, load_text};
use core::fmt::{self, Formatter};
use serde::de::{DeserializeSeed, Error, MapAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// An error lists no more names than this.
const MOST_LISTED: usize = 12;

impl<D: Domain> Serialize for Tuning<D> {
    fn serialize<W: Serializer>(&self, writer: W) -> Result<W::Ok, W::Error> {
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
        reader.deserialize_map(Overlay(self))
    }
}

/// Reads values over those of a tuning.
struct Overlay<D: Domain>(Tuning<D>);

impl<'de, D: Domain> Visitor<'de> for Overlay<D> {
    type Value = Tuning<D>;

    fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "a map from the tunables of `{}` to whole numbers", D::NAME)
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Tuning<D>, M::Error> {
        let (Self(mut tuning), mut listed) = (self, D::Bits::ZERO);
        while let Some(tunable) = map.next_key::<Tunable<D>>()? {
            if !listed.and(tunable.field().bits()).is_zero() {
                return Err(Error::custom(format_args!("`{tunable}` is given twice: keep one")));
            }
            listed = listed.or(tunable.field().bits());
            tuning.store(tunable, map.next_value_seed(Number(tunable))?).map_err(Error::custom)?;
        }
        scale::update_scale::<D>(&mut tuning.bits);
        Ok(tuning)
    }
}

/// Reads the value of a tunable, so that an error can name it.
struct Number<D: Domain>(Tunable<D>);

impl<'de, D: Domain> DeserializeSeed<'de> for Number<D> {
    type Value = i64;

    fn deserialize<R: Deserializer<'de>>(self, reader: R) -> Result<i64, R::Error> {
        reader.deserialize_i64(self)
    }
}

impl<D: Domain> Visitor<'_> for Number<D> {
    type Value = i64;

    fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "a whole number in {:?} for `{}`", self.0.range(), self.0)
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<i64, E> {
        Ok(value)
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<i64, E> {
        value.try_into().map_err(|_| E::invalid_value(serde::de::Unexpected::Unsigned(value), &self))
    }
}

impl<D: Domain> Serialize for Tunable<D> {
    fn serialize<W: Serializer>(&self, writer: W) -> Result<W::Ok, W::Error> {
        writer.serialize_str(self.name())
    }
}

impl<'de, D: Domain> Deserialize<'de> for Tunable<D> {
    fn deserialize<R: Deserializer<'de>>(reader: R) -> Result<Self, R::Error> {
        let parse = |text: &str| text.parse().map_err(|_| Error::custom(Unknown::<D>(Clipped::of(text), D::default())));
        load_text(reader, "the name of a tunable", parse)?
    }
}

/// A name that no tunable of the domain has.
struct Unknown<D>(Clipped<96>, D);

impl<D: Domain> fmt::Display for Unknown<D> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` is not a tunable of `{}`, which has ", self.0, D::NAME)?;
        for (position, name) in D::TUNABLE_NAMES.iter().take(MOST_LISTED).enumerate() {
            write!(f, "{}`{name}`", if position == 0 { "" } else { ", " })?;
        }
        match D::TUNABLE_NAMES.len() {
            0 => f.write_str("none"),
            1..=MOST_LISTED => Ok(()),
            count => write!(f, " and {} more", count.saturating_sub(MOST_LISTED)),
        }
    }
}
