//! The methods of a domain's `Flags`, named as in the bitflags crate.

use super::Bits;

/// The words with only `bit` set.
pub const fn flag<const WORDS: usize>(bit: usize) -> [u64; WORDS] {
    let mut words = [0; WORDS];
    if bit / 64 < WORDS {
        words[bit / 64] = 1 << (bit % 64);
    }
    words
}

/// Yields each flag of a set on its own.
#[derive(Clone, Debug)]
pub struct FlagIter<F, const WORDS: usize> {
    pub rest: [u64; WORDS],
    pub wrap: fn([u64; WORDS]) -> F,
}

impl<F, const WORDS: usize> Iterator for FlagIter<F, WORDS> {
    type Item = F;

    fn next(&mut self) -> Option<F> {
        let bit = self.rest.ones().next()?;
        self.rest.set(bit, false);
        Some((self.wrap)(flag(bit)))
    }
}

/// Implements `Flags([u64; $words])`, which has `__ALL`, `__NAMES`, `bits` and `from_bits_retain`.
#[doc(hidden)]
#[macro_export]
macro_rules! __flags {
    ($words:literal, $bits:ty) => {
        impl Flags {
            /// No flags.
            #[must_use]
            pub const fn empty() -> Self {
                Self([0; $words])
            }

            /// Every boolean fact.
            #[must_use]
            pub const fn all() -> Self {
                Self::__ALL
            }

            /// The flags in `bits`, or `None` if one of the bits is no fact's.
            #[must_use]
            pub const fn from_bits(bits: $bits) -> ::core::option::Option<Self> {
                let flags = Self::from_bits_retain(bits);
                if Self::all().contains(flags) { ::core::option::Option::Some(flags) } else { ::core::option::Option::None }
            }

            /// The flags in `bits`, without the bits that are no fact's.
            #[must_use]
            pub const fn from_bits_truncate(bits: $bits) -> Self {
                Self::from_bits_retain(bits).intersection(Self::all())
            }

            /// The flag whose constant has this name, such as `"HAS_AXE"`.
            #[must_use]
            pub fn from_name(name: &str) -> ::core::option::Option<Self> {
                Self::all().iter_names().find(|named| named.0 == name).map(|named| named.1)
            }

            /// Whether no flag is set.
            #[must_use]
            pub const fn is_empty(&self) -> bool {
                let mut index = 0;
                while index < $words && self.0[index] == 0 {
                    index += 1;
                }
                index == $words
            }

            /// Whether every flag is set.
            #[must_use]
            pub const fn is_all(&self) -> bool {
                self.contains(Self::all())
            }

            /// Whether every flag of `other` is set.
            #[must_use]
            pub const fn contains(&self, other: Self) -> bool {
                other.difference(*self).is_empty()
            }

            /// Whether any flag of `other` is set.
            #[must_use]
            pub const fn intersects(&self, other: Self) -> bool {
                !self.intersection(other).is_empty()
            }

            /// Sets the flags of `other`.
            pub const fn insert(&mut self, other: Self) {
                *self = self.union(other);
            }

            /// Clears the flags of `other`.
            pub const fn remove(&mut self, other: Self) {
                *self = self.difference(other);
            }

            /// Flips the flags of `other`.
            pub const fn toggle(&mut self, other: Self) {
                *self = self.symmetric_difference(other);
            }

            /// Sets or clears the flags of `other`.
            pub const fn set(&mut self, other: Self, value: bool) {
                if value { self.insert(other) } else { self.remove(other) }
            }

            /// Clears every flag.
            pub const fn clear(&mut self) {
                *self = Self::empty();
            }

            /// The flags that are not set.
            #[must_use]
            pub const fn complement(self) -> Self {
                Self::all().difference(self)
            }

            /// Each flag that is set, in the order of declaration.
            pub fn iter(&self) -> impl ::core::iter::Iterator<Item = Self> + use<> {
                ::core::iter::IntoIterator::into_iter(*self)
            }

            /// Each flag that is set, with the name of its constant.
            pub fn iter_names(&self) -> impl ::core::iter::Iterator<Item = (&'static str, Self)> + use<> {
                $crate::__private::Bits::ones(self.0)
                    .filter_map(|bit| ::core::option::Option::Some((*Self::__NAMES.get(bit)?, Self($crate::__private::flag(bit)))))
            }
        }

        $crate::__flags!($words, union, "in either", BitOr::bitor, BitOrAssign::bitor_assign, |);
        $crate::__flags!($words, intersection, "in both", BitAnd::bitand, BitAndAssign::bitand_assign, &);
        $crate::__flags!($words, difference, "not in `other`", Sub::sub, SubAssign::sub_assign, & !);
        $crate::__flags!($words, symmetric_difference, "in just one", BitXor::bitxor, BitXorAssign::bitxor_assign, ^);

        impl ::core::ops::Not for Flags {
            type Output = Self;

            fn not(self) -> Self {
                self.complement()
            }
        }

        impl ::core::default::Default for Flags {
            fn default() -> Self {
                Self::empty()
            }
        }

        impl ::core::iter::Extend<Self> for Flags {
            fn extend<I: ::core::iter::IntoIterator<Item = Self>>(&mut self, flags: I) {
                *self = flags.into_iter().fold(*self, Self::union);
            }
        }

        impl ::core::iter::FromIterator<Self> for Flags {
            fn from_iter<I: ::core::iter::IntoIterator<Item = Self>>(flags: I) -> Self {
                flags.into_iter().fold(Self::empty(), Self::union)
            }
        }

        impl ::core::iter::IntoIterator for Flags {
            type Item = Self;
            type IntoIter = $crate::__private::FlagIter<Self, $words>;

            fn into_iter(self) -> Self::IntoIter {
                $crate::__private::FlagIter { rest: self.0, wrap: Self }
            }
        }

        impl ::core::fmt::Debug for Flags {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.write_str("Flags(")?;
                for (index, (name, _)) in self.iter_names().enumerate() {
                    f.write_str(if index == 0 { "" } else { " | " })?;
                    f.write_str(name)?;
                }
                f.write_str(")")
            }
        }
    };

    ($words:literal, $name:ident, $doc:literal, $op:ident::$method:ident, $assign:ident::$assign_method:ident, $($symbol:tt)+) => {
        impl Flags {
            #[doc = ::core::concat!("The flags that are ", $doc, ".")]
            #[must_use]
            pub const fn $name(mut self, other: Self) -> Self {
                let mut index = 0;
                while index < $words {
                    self.0[index] = self.0[index] $($symbol)+ other.0[index];
                    index += 1;
                }
                self
            }
        }

        impl ::core::ops::$op for Flags {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                self.$name(other)
            }
        }

        impl ::core::ops::$assign for Flags {
            fn $assign_method(&mut self, other: Self) {
                *self = self.$name(other);
            }
        }
    };
}
