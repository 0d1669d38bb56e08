//! Text that is read or kept without allocating.

use arrayvec::ArrayString;
use core::fmt::{self, Display, Formatter, Write};
use serde::Deserializer;
use serde::de::{DeserializeSeed, Error, Visitor};

/// Text of up to `BYTES`. What is longer ends in an ellipsis.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Clipped<const BYTES: usize>(ArrayString<BYTES>);

impl<const BYTES: usize> Clipped<BYTES> {
    pub fn of(text: impl Display) -> Self {
        let mut clipped = Self(ArrayString::new());
        if write!(clipped, "{text}").is_err() {
            while clipped.0.try_push('…').is_err() && clipped.0.pop().is_some() {}
        }
        clipped
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl<const BYTES: usize> Write for Clipped<BYTES> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars().try_for_each(|each| self.0.write_char(each))
    }
}

/// Reads a string, which only lives as long as the call to `take`.
pub fn load_text<'de, R: Deserializer<'de>, V>(
    reader: R,
    expected: &'static str,
    take: impl FnOnce(&str) -> V,
) -> Result<V, R::Error> {
    Text(expected, take).deserialize(reader)
}

/// [`load_text`] as a seed.
pub struct Text<F>(pub &'static str, pub F);

impl<'de, V, F: FnOnce(&str) -> V> DeserializeSeed<'de> for Text<F> {
    type Value = V;

    fn deserialize<R: Deserializer<'de>>(self, reader: R) -> Result<V, R::Error> {
        reader.deserialize_str(self)
    }
}

impl<V, F: FnOnce(&str) -> V> Visitor<'_> for Text<F> {
    type Value = V;

    fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<V, E> {
        Ok(self.1(text))
    }
}

impl<const BYTES: usize> Display for Clipped<BYTES> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
