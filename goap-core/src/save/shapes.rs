//! Lists, options and structs whose parts are read with a context, which derived code cannot pass on.

use core::fmt::{self, Formatter};
use core::marker::PhantomData;
use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeSeq;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Counts the items first, since binary formats put the length in front.
pub fn save_list<W: Serializer, I: Iterator<Item: Serialize>>(
    writer: W,
    items: impl Fn() -> I,
) -> Result<W::Ok, W::Error> {
    let mut list = writer.serialize_seq(Some(items().count()))?;
    items().try_for_each(|item| list.serialize_element(&item))?;
    list.end()
}

/// Hands each item of a list to `take`.
pub fn load_list<'de, R: Deserializer<'de>, I: Deserialize<'de>>(
    reader: R,
    take: impl FnMut(I),
) -> Result<(), R::Error> {
    load_seeded(reader, || PhantomData, take)
}

/// [`load_list`], with a `seed` for each item.
pub fn load_seeded<'de, R: Deserializer<'de>, S: DeserializeSeed<'de>>(
    reader: R,
    seed: impl Fn() -> S,
    take: impl FnMut(S::Value),
) -> Result<(), R::Error> {
    struct Items<G, F>(G, F);

    impl<'de, S: DeserializeSeed<'de>, G: Fn() -> S, F: FnMut(S::Value)> Visitor<'de> for Items<G, F> {
        type Value = ();

        fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
            f.write_str("a list")
        }

        fn visit_seq<L: SeqAccess<'de>>(mut self, mut list: L) -> Result<(), L::Error> {
            while let Some(item) = list.next_element_seed(self.0())? {
                self.1(item);
            }
            Ok(())
        }
    }

    reader.deserialize_seq(Items(seed, take))
}

/// Reads an `Option` of what the seed reads.
pub struct Maybe<S>(pub S);

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Maybe<S> {
    type Value = Option<S::Value>;

    fn deserialize<R: Deserializer<'de>>(self, reader: R) -> Result<Self::Value, R::Error> {
        reader.deserialize_option(self)
    }
}

impl<'de, S: DeserializeSeed<'de>> Visitor<'de> for Maybe<S> {
    type Value = Option<S::Value>;

    fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("a value or null")
    }

    fn visit_none<E: Error>(self) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn visit_unit<E: Error>(self) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn visit_some<R: Deserializer<'de>>(self, reader: R) -> Result<Self::Value, R::Error> {
        self.0.deserialize(reader).map(Some)
    }
}

/// A struct that is read field by field.
pub trait Fields<'de> {
    const NAME: &'static str;
    /// At most 32, in the order of binary formats.
    const FIELDS: &'static [&'static str];

    fn read<R: Deserializer<'de>>(&mut self, field: &'static str, reader: R) -> Result<(), R::Error>;

    /// Whether the struct has `field`, going by what was read so far.
    fn has(&self, _field: &'static str) -> bool {
        true
    }
}

/// Reads [`Fields`], and refuses one that is missing, unknown or repeated.
pub struct Record<'a, F>(pub &'a mut F);

impl<'de, F: Fields<'de>> DeserializeSeed<'de> for Record<'_, F> {
    type Value = ();

    fn deserialize<R: Deserializer<'de>>(self, reader: R) -> Result<(), R::Error> {
        reader.deserialize_struct(F::NAME, F::FIELDS, self)
    }
}

impl<'de, F: Fields<'de>> Visitor<'de> for Record<'_, F> {
    type Value = ();

    fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "struct {}", F::NAME)
    }

    fn visit_seq<L: SeqAccess<'de>>(self, mut list: L) -> Result<(), L::Error> {
        for &field in F::FIELDS {
            if self.0.has(field) {
                list.next_element_seed(Value(self.0, field))?.ok_or_else(|| Error::missing_field(field))?;
            }
        }
        Ok(())
    }

    /// It reads on after an error, since a format that sorts its keys may have the version last,
    /// and a version that is too new explains all else.
    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<(), M::Error> {
        let (mut listed, mut outcome) = (0u32, Ok(()));
        loop {
            let key = match map.next_key_seed(Key(F::FIELDS)) {
                Ok(Some(key)) => key,
                Ok(None) => break,
                Err(error) => return outcome.and(Err(error)),
            };
            let refusal = match key {
                Ok((place, field)) if listed >> place & 1 == 0 => {
                    listed |= 1 << place;
                    outcome = outcome.and(map.next_value_seed(Value(self.0, field)));
                    continue;
                }
                Ok((_, field)) => Error::duplicate_field(field),
                Err(name) => Error::unknown_field(name.as_str(), F::FIELDS),
            };
            outcome = outcome.and(Err(refusal));
            if map.next_value::<IgnoredAny>().is_err() {
                break;
            }
        }
        outcome?;
        let is_missing = |&(place, &field): &(usize, &&'static str)| listed >> place & 1 == 0 && self.0.has(field);
        F::FIELDS.iter().enumerate().find(is_missing).map_or(Ok(()), |(_, field)| Err(Error::missing_field(field)))
    }
}

struct Value<'a, F>(&'a mut F, &'static str);

impl<'de, F: Fields<'de>> DeserializeSeed<'de> for Value<'_, F> {
    type Value = ();

    fn deserialize<R: Deserializer<'de>>(self, reader: R) -> Result<(), R::Error> {
        self.0.read(self.1, reader)
    }
}

/// Reads a field's name or number, and gives both, or else the unknown key.
struct Key(&'static [&'static str]);

type Found = Result<(usize, &'static str), super::Clipped<48>>;

impl<'de> DeserializeSeed<'de> for Key {
    type Value = Found;

    fn deserialize<R: Deserializer<'de>>(self, reader: R) -> Result<Found, R::Error> {
        reader.deserialize_identifier(self)
    }
}

impl Visitor<'_> for Key {
    type Value = Found;

    fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a field")
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Found, E> {
        let found = self.0.iter().copied().enumerate().find(|&(place, _)| place as u64 == number);
        Ok(found.ok_or_else(|| super::Clipped::of(number)))
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Found, E> {
        self.visit_bytes(name.as_bytes())
    }

    fn visit_bytes<E: Error>(self, name: &[u8]) -> Result<Found, E> {
        let found = self.0.iter().copied().enumerate().find(|&(_, field)| field.as_bytes() == name);
        Ok(found.ok_or_else(|| super::Clipped::of(name.escape_ascii())))
    }
}
