//! Finding what a saved name stands for now.

use super::{Clipped, load_text};
use crate::{Named, Names};
use core::fmt::{self, Display, Write};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A name in a save. Generic code needs it, since [`Named`] cannot demand `serde`'s traits.
pub enum Name<N> {
    Known(N),
    Gone(Clipped<96>),
    /// A name for a loaded domain, which the reader did not know.
    #[cfg(feature = "alloc")]
    Spelt(alloc::string::String),
}

/// What a name stands for, or else its text.
pub type Found<N> = Result<N, Clipped<96>>;

impl<N: Named> Name<N> {
    #[cfg_attr(not(feature = "alloc"), expect(unused_variables))]
    pub fn among(&self, names: Names<N>) -> Found<N> {
        match self {
            Self::Known(name) => Ok(*name),
            Self::Gone(text) => Err(*text),
            #[cfg(feature = "alloc")]
            Self::Spelt(text) => find(names, text),
        }
    }
}

pub fn find<N: Named>(names: Names<N>, text: &str) -> Found<N> {
    resolve(names, text).ok_or_else(|| Clipped::of(text))
}

impl<N: Named> Serialize for Name<N> {
    fn serialize<W: Serializer>(&self, writer: W) -> Result<W::Ok, W::Error> {
        match self {
            Self::Known(name) => writer.collect_str(name),
            Self::Gone(text) => writer.serialize_str(text.as_str()),
            #[cfg(feature = "alloc")]
            Self::Spelt(text) => writer.serialize_str(text),
        }
    }
}

impl<'de, N: Named> Deserialize<'de> for Name<N> {
    fn deserialize<R: Deserializer<'de>>(reader: R) -> Result<Self, R::Error> {
        load_text(reader, "a name from the domain", |text| {
            #[cfg(feature = "alloc")]
            if N::__IS_LOADED {
                return Self::Spelt(text.into());
            }
            find(Names::COMPILED, text).map_or_else(Self::Gone, Self::Known)
        })
    }
}

/// Reads a member of the generated enum called `kind`.
pub fn load_name<'de, N: Named, R: Deserializer<'de>>(reader: R, kind: &'static str) -> Result<N, R::Error> {
    Name::deserialize(reader)?.among(Names::COMPILED).map_err(|text| Error::custom(unknown(kind, text.as_str())))
}

/// The message for a name that the domain lacks.
pub fn unknown(kind: &str, name: &str) -> impl Display + use<> {
    Clipped::<224>::of(format_args!(
        "the domain has no {kind} `{name}`: mark its new name with `#[was(..)]`, or load the save as `Migrated`"
    ))
}

/// What prints as `text`, or once did.
pub fn resolve<N: Named>(names: Names<N>, text: &str) -> Option<N> {
    let has_former_word = |name: N| words(text).enumerate().any(|(place, word)| name.__was_called(place, word));
    let is_renamed = |&name: &N| has_former_word(name) && is_or_was_called(name, text);
    names.find(text).or_else(|| names.iter().find(is_renamed))
}

/// Whether `name` prints as `text`, or once did.
pub fn is_or_was_called<N: Named>(name: N, text: &str) -> bool {
    matching_words(name, text) == Match::Whole
}

/// Whether `name` belongs to the declaration that is, or once was, called `family`.
pub fn is_in_family<N: Named>(name: N, family: &str) -> bool {
    words(family).count() == 1 && matching_words(name, family) != Match::None
}

fn is_separator(letter: char) -> bool {
    "()[], ".contains(letter)
}

/// A name's own word, and then its arguments.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

#[derive(PartialEq)]
enum Match {
    None,
    /// The name has more words than the text.
    Prefix,
    Whole,
}

/// Compares each word of `text` with the word that `name` prints there, and with that word's former spellings.
fn matching_words<N: Named>(name: N, text: &str) -> Match {
    let mut count = 0;
    for word in words(text) {
        if !name.__was_called(count, word) && !prints_word(name, count, word) {
            return Match::None;
        }
        count += 1;
    }
    if prints_word(name, count, "") { Match::Whole } else { Match::Prefix }
}

/// Whether word number `place` of what `name` prints is `word`. Past the last, words are empty.
fn prints_word(name: impl Display, place: usize, word: &str) -> bool {
    struct Scanner<'a> {
        words_before: usize,
        is_in_word: bool,
        place: usize,
        unmatched: &'a str,
    }
    impl Write for Scanner<'_> {
        fn write_str(&mut self, printed: &str) -> fmt::Result {
            for letter in printed.chars() {
                self.words_before += usize::from(self.is_in_word && is_separator(letter));
                self.is_in_word = !is_separator(letter);
                if self.is_in_word && self.words_before == self.place {
                    self.unmatched = self.unmatched.strip_prefix(letter).ok_or(fmt::Error)?;
                }
            }
            Ok(())
        }
    }

    let mut scanner = Scanner { words_before: 0, is_in_word: false, place, unmatched: word };
    write!(scanner, "{name}").is_ok() && scanner.unmatched.is_empty()
}
