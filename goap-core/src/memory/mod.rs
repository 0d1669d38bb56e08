//! The working memory of the search over tasks. The compiler sizes it, and a planner holds it inline.
//!
//! Each part of the search declares its own with [`room!`], as a type that owns arrays of a [`Shape`] and a
//! view of it without their sizes. The code works on the views, so a program compiles it once for all domains.

mod heap;
#[cfg(feature = "alloc")]
pub mod hired;
mod set;
mod table;

pub use heap::BinaryHeap;
pub(crate) use set::for_each;
pub use set::{Set, members};
pub use table::{List, Table};

/// A value of which one is all zero bytes, so that an idle planner takes no room in the binary.
pub trait Blank: Copy + Send + Sync + 'static {
    /// That one.
    const BLANK: Self;
}

macro_rules! blanks {
    ($($ty:ty = $blank:expr),*) => {$(
        impl Blank for $ty {
            const BLANK: Self = $blank;
        }
    )*};
}

blanks!(bool = false, u8 = 0, u16 = 0, u32 = 0, u64 = 0, i32 = 0, i64 = 0, Option<u32> = None);
blanks!(goap_shared::structure::Span = Self::EMPTY, crate::dice::Dice = Self::new(0));

impl<T: Blank, const N: usize> Blank for [T; N] {
    const BLANK: Self = [T::BLANK; N];
}

/// The length of an array.
pub trait Length: Copy {
    /// Such an array.
    type Of<T: Blank>: Blank + AsMut<[T]> + AsRef<[T]>;

    /// The length itself.
    const COUNT: usize;

    /// Such arrays, end to end.
    fn flatten<T: Blank>(arrays: &mut [Self::Of<T>]) -> &mut [T];
}

/// A length that is known when the domain is compiled.
#[derive(Clone, Copy)]
pub struct Fixed<const N: usize>;

impl<const N: usize> Length for Fixed<N> {
    type Of<T: Blank> = [T; N];

    const COUNT: usize = N;

    fn flatten<T: Blank>(arrays: &mut [[T; N]]) -> &mut [T] {
        arrays.as_flattened_mut()
    }
}

/// How much of each thing the largest task of a domain has. `goap-compiler` works each one out.
#[allow(missing_docs)]
pub trait Shape: Copy + Send + Sync + 'static {
    type Words: Length;
    type StateWords: Length;
    type NodeWords: Length;
    type ScratchNodes: Length;
    type Facts: Length;
    type FactWords: Length;
    type Resources: Length;
    type ResourceWords: Length;
    type Queue: Length;
    type Rules: Length;
    type RuleWords: Length;
    type Goals: Length;
    type Levels: Length;
    type Tests: Length;
    type Inputs: Length;
    type Outputs: Length;
    type Changes: Length;
    type Formulas: Length;
    type Reads: Length;
    type Sums: Length;
    type Terms: Length;
    type Sites: Length;
    type Places: Length;
    type Legs: Length;
    type Tours: Length;
    type TourWidth: Length;
    type Steps: Length;
    type Travelled: Length;
    type TimedRules: Length;
    type TimedWords: Length;
    type Ways: Length;
}

/// Where `key` goes in a cache of so many `entries`, a power of two.
#[inline]
pub fn cache_entry(key: u64, entries: usize) -> u32 {
    (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 48) as u32 & (entries as u32).wrapping_sub(1)
}

/// Declares plain structs that are [`Blank`] where their fields are.
macro_rules! records {
    ($($(#[$meta:meta])* $vis:vis struct $name:ident { $($(#[$doc:meta])* $field_vis:vis $field:ident: $ty:ty),* $(,)? })*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy)]
        $vis struct $name { $($(#[$doc])* $field_vis $field: $ty,)* }

        impl $crate::memory::Blank for $name {
            const BLANK: Self = Self { $($field: $crate::memory::Blank::BLANK,)* };
        }
    )*};
}
pub(crate) use records;

/// Declares a part's view of its memory, and the room that holds it.
///
/// The `values` come as references, `tables` as [`Table`]s, `lists` as [`List`]s, `sets` as [`Set`]s and
/// `parts` as views of their own. The room does not hold what the view `borrows`: whoever opens it fills that in.
/// With the `alloc` feature the view also gets a room on the heap, for a domain that is loaded at run time.
macro_rules! room {
    (
        $(#[$meta:meta])* $vis:vis struct $view:ident in $room:ident {
            $(borrows { $($(#[$borrow_doc:meta])* $borrow_vis:vis $borrow:ident: $borrow_ty:ident = $absent:expr,)* })?
            $(values { $($(#[$value_doc:meta])* $value_vis:vis $value:ident: $value_ty:ty,)* })?
            $(tables { $($(#[$table_doc:meta])* $table_vis:vis $table:ident: [$table_ty:ty; $table_length:ident],)* })?
            $(lists { $($(#[$list_doc:meta])* $list_vis:vis $list:ident: [$list_ty:ty; $list_length:ident],)* })?
            $(sets { $($(#[$set_doc:meta])* $set_vis:vis $set:ident: $set_length:ident,)* })?
            $(parts { $($(#[$part_doc:meta])* $part_vis:vis $part:ident: $part_view:ident in $part_room:ident,)* })?
        }
    ) => {
        $(#[$meta])*
        $vis struct $view<'a> {
            $($($(#[$borrow_doc])* $borrow_vis $borrow: &'a $borrow_ty<'a>,)*)?
            $($($(#[$value_doc])* $value_vis $value: &'a mut $value_ty,)*)?
            $($($(#[$table_doc])* $table_vis $table: $crate::memory::Table<'a, $table_ty>,)*)?
            $($($(#[$list_doc])* $list_vis $list: $crate::memory::List<'a, $list_ty>,)*)?
            $($($(#[$set_doc])* $set_vis $set: $crate::memory::Set<'a>,)*)?
            $($($(#[$part_doc])* $part_vis $part: $part_view<'a>,)*)?
        }

        #[derive(Clone, Copy)]
        $vis struct $room<S: $crate::memory::Shape> {
            $($($value: $value_ty,)*)?
            $($($table: <S::$table_length as $crate::memory::Length>::Of<$table_ty>,)*)?
            $($($list: (<S::$list_length as $crate::memory::Length>::Of<$list_ty>, u32),)*)?
            $($($set: (<S::$set_length as $crate::memory::Length>::Of<u64>, u32),)*)?
            $($($part: $part_room<S>,)*)?
        }

        impl<S: $crate::memory::Shape> $crate::memory::Blank for $room<S> {
            const BLANK: Self = Self {
                $($($value: $crate::memory::Blank::BLANK,)*)?
                $($($table: $crate::memory::Blank::BLANK,)*)?
                $($($list: ($crate::memory::Blank::BLANK, 0),)*)?
                $($($set: ($crate::memory::Blank::BLANK, 0),)*)?
                $($($part: $crate::memory::Blank::BLANK,)*)?
            };
        }

        impl<S: $crate::memory::Shape> $room<S> {
            pub fn open(&mut self) -> $view<'_> {
                $view {
                    $($($borrow: &$absent,)*)?
                    $($($value: &mut self.$value,)*)?
                    $($($table: $crate::memory::Table::new(self.$table.as_mut()),)*)?
                    $($($list: $crate::memory::List::new(self.$list.0.as_mut(), &mut self.$list.1),)*)?
                    $($($set: $crate::memory::Set::new(self.$set.0.as_mut(), &mut self.$set.1),)*)?
                    $($($part: self.$part.open(),)*)?
                }
            }
        }

        #[cfg(feature = "alloc")]
        const _: () = {
            use $crate::memory::hired::{HiredRoom, Lengths, Tenant};

            #[derive(Clone)]
            $vis struct Hired {
                $($($value: $value_ty,)*)?
                $($($table: $crate::memory::hired::Rows<$table_ty>,)*)?
                $($($list: ($crate::memory::hired::Rows<$list_ty>, u32),)*)?
                $($($set: ($crate::memory::hired::Rows<u64>, u32),)*)?
                $($($part: <$part_view<'static> as Tenant>::Room,)*)?
            }

            impl Tenant for $view<'static> {
                type Room = Hired;
            }

            impl HiredRoom for Hired {
                type View<'a> = $view<'a>;

                fn new(lengths: Lengths<'_>) -> Option<Self> {
                    Some(Self {
                        $($($value: $crate::memory::Blank::BLANK,)*)?
                        $($($table: $crate::memory::hired::rows(lengths(stringify!($table_length))?)?,)*)?
                        $($($list: ($crate::memory::hired::rows(lengths(stringify!($list_length))?)?, 0),)*)?
                        $($($set: ($crate::memory::hired::rows(lengths(stringify!($set_length))?)?, 0),)*)?
                        $($($part: HiredRoom::new(lengths)?,)*)?
                    })
                }

                #[inline]
                fn open(&mut self) -> $view<'_> {
                    $view {
                        $($($borrow: &$absent,)*)?
                        $($($value: &mut self.$value,)*)?
                        $($($table: $crate::memory::Table::new(&mut self.$table),)*)?
                        $($($list: $crate::memory::List::new(&mut self.$list.0, &mut self.$list.1),)*)?
                        $($($set: $crate::memory::Set::new(&mut self.$set.0, &mut self.$set.1),)*)?
                        $($($part: self.$part.open(),)*)?
                    }
                }
            }
        };
    };
}
pub(crate) use room;
