//! Fixed runs of machine words: packed states, and sets of actions or goals.

use core::fmt::Debug;
use core::hash::Hash;
use core::num::NonZero;
use core::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

pub trait Word:
    Copy
    + Eq
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const BITS: u32;
    const ZERO: Self;
    fn from_u32(value: u32) -> Self;
    fn low_u32(self) -> u32;
    fn from_u64(value: u64) -> Self;
    fn to_u64(self) -> u64;
    /// `words` themselves, if they are `u64`s. A run of narrower words has only one.
    fn as_wide(words: &[Self]) -> Option<&[u64]>;
    fn wrapping_add(self, other: Self) -> Self;
    /// Clears the lowest set bit and returns its position.
    fn pop_lowest(&mut self) -> Option<u32>;
    /// The little-endian word at `index`, or zero past the end.
    fn read(bytes: &[u8], index: usize) -> Self;
    /// Stirs the word into a hash whose high bits are the good ones.
    fn stir(self, hash: u32) -> u32;
}

pub trait Bits: Copy + Eq + Hash + Debug + Send + Sync + 'static {
    type Word: Word;
    const WORDS: usize;
    const ZERO: Self;
    const FULL: Self;

    fn words(&self) -> &[Self::Word];
    fn words_mut(&mut self) -> &mut [Self::Word];

    #[inline(always)]
    fn word(&self, index: usize) -> Self::Word {
        let index = if Self::WORDS == 1 { 0 } else { index };
        self.words().get(index).copied().unwrap_or(Word::ZERO)
    }

    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(Self::Word, Self::Word) -> Self::Word) -> Self {
        for (word, &with) in self.words_mut().iter_mut().zip(other.words()) {
            *word = combine(*word, with);
        }
        self
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.zip(other, |left, right| left & right)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self.zip(other, |left, right| left | right)
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self.zip(other, |left, right| left ^ right)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.zip(other, |left, right| left & !right)
    }

    /// These bits, but those of `mask` as they are in `other`.
    #[inline(always)]
    fn splice(self, mask: Self, other: Self) -> Self {
        self.without(mask).or(other.and(mask))
    }

    /// Unlike `==` on arrays, this never calls `memcmp`.
    #[inline(always)]
    fn same(self, other: Self) -> bool {
        self.xor(other).is_zero()
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.words().iter().fold(Self::Word::ZERO, |all, &word| all | word) == Word::ZERO
    }

    #[inline(always)]
    fn contains(&self, bit: usize) -> bool {
        let width = Self::Word::BITS as usize;
        self.words().get(bit / width).is_some_and(|&word| (word >> (bit % width) as u32).low_u32() & 1 != 0)
    }

    #[inline]
    fn set(&mut self, bit: usize, on: bool) {
        let width = Self::Word::BITS as usize;
        if let Some(word) = self.words_mut().get_mut(bit / width) {
            let mask = Self::Word::from_u32(1) << (bit % width) as u32;
            *word = if on { *word | mask } else { *word & !mask };
        }
    }

    /// The positions of the set bits, lowest first.
    #[inline(always)]
    fn ones(mut self) -> impl Iterator<Item = usize> + Clone {
        let mut index = 0;
        core::iter::from_fn(move || {
            loop {
                if let Some(bit) = self.words_mut().get_mut(index)?.pop_lowest() {
                    return Some(index * Self::Word::BITS as usize + bit as usize);
                }
                if Self::WORDS == 1 {
                    return None;
                }
                index += 1;
            }
        })
    }

    #[inline(always)]
    fn digest(&self) -> u32 {
        self.words().iter().fold(0, |hash, word| word.stir(hash))
    }
}

/// A small core has no instruction for this, and each copy brings its own table.
#[inline(never)]
fn lowest(word: NonZero<u32>) -> u32 {
    word.trailing_zeros()
}

macro_rules! word {
    ($word:ty, $golden_ratio:literal, $as_wide:expr) => {
        impl Word for $word {
            const BITS: u32 = <$word>::BITS;
            const ZERO: Self = 0;

            #[inline(always)]
            fn from_u32(value: u32) -> Self {
                value as Self
            }

            #[inline(always)]
            fn low_u32(self) -> u32 {
                self as u32
            }

            #[inline(always)]
            fn from_u64(value: u64) -> Self {
                value as Self
            }

            #[inline(always)]
            fn to_u64(self) -> u64 {
                self.into()
            }

            #[inline(always)]
            fn as_wide(words: &[Self]) -> Option<&[u64]> {
                $as_wide(words)
            }

            #[inline(always)]
            fn wrapping_add(self, other: Self) -> Self {
                <$word>::wrapping_add(self, other)
            }

            #[inline(always)]
            fn pop_lowest(&mut self) -> Option<u32> {
                let word = NonZero::new(*self)?;
                *self &= word.get() - 1;
                Some(match NonZero::new(word.get() as u32) {
                    Some(narrow) if cfg!(optimize_for_size) && Self::BITS <= 32 => lowest(narrow),
                    _ => word.trailing_zeros(),
                })
            }

            #[inline(always)]
            fn read(bytes: &[u8], index: usize) -> Self {
                bytes.as_chunks().0.get(index).map_or(0, |word| Self::from_le_bytes(*word))
            }

            #[inline(always)]
            fn stir(self, hash: u32) -> u32 {
                let folded = self ^ (self >> (Self::BITS / 2)) ^ hash as Self;
                (u64::from(folded.wrapping_mul($golden_ratio)) << (64 - Self::BITS) >> 32) as u32
            }
        }

        impl<const WORDS: usize> Bits for [$word; WORDS] {
            type Word = $word;
            const WORDS: usize = WORDS;
            const ZERO: Self = [0; WORDS];
            const FULL: Self = [!0; WORDS];

            #[inline(always)]
            fn words(&self) -> &[$word] {
                self
            }

            #[inline(always)]
            fn words_mut(&mut self) -> &mut [$word] {
                self
            }
        }
    };
}

word!(u8, 0x9F, |_| None);
word!(u16, 0x9E37, |_| None);
word!(u32, 0x9E37_79B9, |_| None);
word!(u64, 0x9E37_79B9_7F4A_7C15, Some);
