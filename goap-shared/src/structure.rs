//! What needs what in a domain, as the compiler writes it and the planner's estimates read it.
//!
//! A *resource* is a number that a state has, and of which more never hurts a condition that names
//! it: how far a fact stands above its low end, how far below its high end, or whether an enum has
//! one variant. Resources are numbered so that a product comes before what it is made from,
//! wherever the recipes form no cycle.
//!
//! Each table is a byte string of fixed-size records, which rustc compiles far faster than literals.

use core::marker::PhantomData;
use core::ops::Range;

/// Stands where a record has no resource to name, or a level has no ceiling.
pub const NONE: u32 = u32::MAX;

/// A part of a record, as little-endian 32-bit words.
pub trait Record: Copy {
    /// The bytes it takes.
    const BYTES: usize;
    /// Reads it from the start of `bytes`.
    fn read(bytes: &[u8]) -> Self;
    /// Hands its words to `put`, in order.
    fn write(self, put: &mut impl FnMut(u32));
}

impl Record for u32 {
    const BYTES: usize = 4;

    #[inline(always)]
    fn read(bytes: &[u8]) -> Self {
        bytes.first_chunk().map_or(0, |word| Self::from_le_bytes(*word))
    }

    fn write(self, put: &mut impl FnMut(u32)) {
        put(self);
    }
}

impl Record for bool {
    const BYTES: usize = 4;

    #[inline(always)]
    fn read(bytes: &[u8]) -> Self {
        u32::read(bytes) != 0
    }

    fn write(self, put: &mut impl FnMut(u32)) {
        put(self.into());
    }
}

macro_rules! records {
    ($($(#[$doc:meta])* struct $name:ident { $($(#[$field_doc:meta])* $field:ident: $ty:ty,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub struct $name { $($(#[$field_doc])* pub $field: $ty,)* }

        impl Record for $name {
            const BYTES: usize = 0 $(+ <$ty>::BYTES)*;

            #[inline(always)]
            fn read(mut bytes: &[u8]) -> Self {
                let mut take = |count| bytes.split_off(..count).unwrap_or_default();
                Self { $($field: Record::read(take(<$ty>::BYTES)),)* }
            }

            fn write(self, put: &mut impl FnMut(u32)) {
                $(self.$field.write(put);)*
            }
        }
    )*};
}

records! {
    /// A run of rows in another table.
    struct Span {
        /// The first row.
        start: u32,
        /// The row after the last.
        end: u32,
    }

    /// How to read a resource's level from a state: `(word >> shift & mask)`, and then `reading`.
    struct Gauge {
        /// The word of the state that holds the fact.
        word: u32,
        /// Where the fact begins in it.
        shift: u32,
        /// The fact's bits, once shifted down.
        mask: u32,
        /// One of [`reading`].
        reading: u32,
        /// The stored value of the high end, or of the variant.
        base: u32,
    }

    /// A resource, and the actions that touch it.
    struct Resource {
        /// Its level.
        gauge: Gauge,
        /// In `lists`: the rows of `outputs` that give it.
        producers: Span,
        /// In `lists`: the rows of `inputs` that are needs for it.
        users: Span,
        /// Whether a step and its undoing can together lower it, so that they do not cancel out.
        spoils_undoing: bool,
    }

    /// What an action asks of one resource, and how far it lowers it.
    struct Input {
        /// The resource.
        resource: u32,
        /// The action.
        action: u32,
        /// The level that the action requires.
        needs: u32,
        /// It lowers the level by at least this much, which is at most `needs`.
        least_taken: u32,
        /// It lowers the level by at most this much.
        most_taken: u32,
        /// A resource that is at this action's ceiling wherever `needs` is not met, or [`NONE`].
        mirror: u32,
    }

    /// How far an action raises one resource.
    struct Output {
        /// The resource.
        resource: u32,
        /// The action.
        action: u32,
        /// The least gain, where there is any. At least 1.
        least: u32,
        /// The greatest gain.
        most: u32,
        /// A level from which it gains nothing, or [`NONE`].
        ceiling: u32,
    }

    /// An action, relaxed to what it does to resources.
    struct Operator {
        /// In `inputs`: what it requires of facts that actions change.
        needs: Span,
        /// In `inputs`: what it requires of facts that none changes.
        fixed_needs: Span,
        /// In `inputs`: the room that its own gains require, and what it lowers without requiring.
        limits: Span,
        /// In `outputs`.
        outputs: Span,
        /// In `lists`: resources of which more can make it cheaper, or change its effects.
        reads: Span,
        /// In `lists`: resources of which more can help its other conditions, and `never`.
        guards: Span,
        /// Whether those conditions fail only where it would change nothing.
        guards_only_spare_it: bool,
        /// A product, or [`NONE`], and in `lists` the actions that turn it back into no more than this one took.
        undone_product: u32,
        /// See `undone_product`.
        undone_by: Span,
        /// Counted from 1; zero for none.
        target: u32,
    }

    /// A goal, relaxed to levels.
    struct Objective {
        /// In `inputs`.
        needs: Span,
        /// In `lists`: resources of which more can help its other conditions.
        reads: Span,
        /// Whether its counts have far more combinations than a table can hold.
        outgrows_tables: bool,
    }
}

/// The values of [`Gauge::reading`].
pub mod reading {
    /// The stored value.
    pub const RISE: u32 = 0;
    /// The base less the stored value.
    pub const ROOM: u32 = 1;
    /// One if the stored value is the base, else zero.
    pub const VARIANT: u32 = 2;
}

impl Gauge {
    /// The level in the state that has these words.
    #[inline(always)]
    pub fn level(self, state: &[u64]) -> u32 {
        let word = state.get(self.word as usize).copied().unwrap_or(0);
        let stored = word.wrapping_shr(self.shift) as u32 & self.mask;
        match self.reading {
            reading::RISE => stored,
            reading::ROOM => self.base.wrapping_sub(stored),
            _ => (stored == self.base).into(),
        }
    }
}

impl Span {
    /// No rows.
    pub const EMPTY: Self = Self { start: 0, end: 0 };

    /// The rows' positions.
    #[inline(always)]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Whether it has no rows.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.start >= self.end
    }
}

/// A table of records.
#[derive(Clone, Copy)]
pub struct Rows<R>(&'static [u8], PhantomData<R>);

impl<R: Record + Default> Rows<R> {
    /// The table in `bytes`.
    pub const fn new(bytes: &'static [u8]) -> Self {
        Self(bytes, PhantomData)
    }

    /// How many rows it has.
    pub const fn count(self) -> usize {
        self.0.len() / R::BYTES
    }

    /// One row; a blank one past the end.
    #[inline(always)]
    pub fn row(self, index: u32) -> R {
        let start = (index as usize).wrapping_mul(R::BYTES);
        self.0.get(start..start.wrapping_add(R::BYTES)).map_or_else(R::default, R::read)
    }

    /// A run of rows.
    #[inline(always)]
    pub fn rows(self, span: Span) -> impl Iterator<Item = R> + Clone {
        let Range { start, end } = span.range();
        let bytes = self.0.get(start.wrapping_mul(R::BYTES)..end.wrapping_mul(R::BYTES));
        bytes.unwrap_or_default().chunks_exact(R::BYTES).map(R::read)
    }
}

/// All the tables. They are empty for a domain that does without.
#[derive(Clone, Copy)]
pub struct Structure {
    /// Per resource.
    pub resources: Rows<Resource>,
    /// Per action.
    pub operators: Rows<Operator>,
    /// Per goal.
    pub objectives: Rows<Objective>,
    /// Per fact, in `lists`: its rise and its room, or one resource for each of three or more variants.
    pub facts: Rows<Span>,
    /// The actions' and the goals' inputs.
    pub inputs: Rows<Input>,
    /// The actions' outputs.
    pub outputs: Rows<Output>,
    /// Lists of numbers, for the other tables to point into.
    pub lists: Rows<u32>,
}

impl Structure {
    /// That of a domain that does without.
    pub const ABSENT: Self = Self {
        resources: Rows::new(&[]),
        operators: Rows::new(&[]),
        objectives: Rows::new(&[]),
        facts: Rows::new(&[]),
        inputs: Rows::new(&[]),
        outputs: Rows::new(&[]),
        lists: Rows::new(&[]),
    };
}

/// The planner bounds the travel among this many targets, the first ones. It still pays for the rest.
pub const TOURED_TARGETS: usize = 64;

/// It can work out the shortest path through so many targets, if they have at most so many candidates in all.
pub const MOST_TOURED_EXACTLY: usize = 9;
/// See [`MOST_TOURED_EXACTLY`].
pub const MOST_TOURED_SITES: usize = 32;

/// A domain with more ground actions has no structure.
pub const MOST_ACTIONS: usize = 4096;
