//! A domain as sparse rules, as the compiler writes it and as the planner specialises it for each query.
//!
//! A *resource* is a number that a state has, and of which more never hurts a condition that names
//! it: how far a fact stands above its low end, how far below its high end, or whether an enum has
//! one variant. Resources are numbered so that a product comes before what it is made from,
//! wherever the recipes form no cycle.
//!
//! A fact's value is *stored* as its distance from the low end. Each table is a byte string of
//! fixed-size records, which rustc compiles far faster than literals.

use core::marker::PhantomData;
use core::ops::Range;

/// Stands where a record has no row to name.
pub const NONE: u32 = u32::MAX;

/// Stands for the journeys among the actions that write a fact.
pub const JOURNEY: u32 = u32::MAX;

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

impl Record for i32 {
    const BYTES: usize = 4;

    #[inline(always)]
    fn read(bytes: &[u8]) -> Self {
        u32::read(bytes).cast_signed()
    }

    fn write(self, put: &mut impl FnMut(u32)) {
        put(self.cast_unsigned());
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

    /// A fact or a tunable, and where a state keeps it.
    struct Fact {
        /// The word of the state.
        word: u32,
        /// Where it begins in that word.
        shift: u32,
        /// Its bits, once shifted down.
        mask: u32,
        /// Its least value.
        low: i32,
        /// Its greatest stored value.
        top: u32,
        /// Whether it has a resource for each variant, in place of its rise and its room.
        has_variants: bool,
        /// In `lists`: its resources. It has none if no action writes it.
        resources: Span,
        /// In `lists`: the actions that write it, and then perhaps [`JOURNEY`].
        writers: Span,
    }

    /// One way in which a fact can be more.
    struct Resource {
        /// The fact.
        fact: u32,
        /// Its place among the fact's resources: [`RISE`], [`ROOM`], or a variant.
        side: u32,
        /// In `lists`: the rules that may raise it.
        producers: Span,
    }

    /// An action or a goal. One with alternative conditions has a rule for each.
    struct Rule {
        /// The action, or the goal.
        action: u32,
        /// Counted from 1; zero for none.
        target: u32,
        /// In `limits`.
        limits: Span,
        /// In `formulas`: its other conditions.
        tests: Span,
        /// In `effects`.
        effects: Span,
        /// Its cost, unless it has a formula for that.
        cost: u32,
        /// In `formulas`, or [`NONE`].
        cost_formula: u32,
        /// Whether it is barred only where it would change nothing, as `at = to` is by `at != to`.
        spares_only_itself: bool,
    }

    /// A condition on one fact's stored value.
    struct Limit {
        /// The fact.
        fact: u32,
        /// The least of a range.
        low: u32,
        /// The greatest.
        high: u32,
        /// Whether the value must lie outside that range, and not inside.
        is_outside: bool,
    }

    /// What a rule does to one fact.
    struct Effect {
        /// The fact.
        fact: u32,
        /// One of [`effect`].
        kind: u32,
        /// An increment, a stored value or a row of `formulas`, as `kind` says.
        value: u32,
        /// Whether a condition on the fact's room is there only to let this gain fit.
        fills_room: bool,
    }

    /// An expression that is more than a constant.
    struct Formula {
        /// A reference into `expressions`.
        expression: u32,
        /// In `lists`: the resources of which more can raise it.
        rises_with: Span,
        /// In `lists`: those of which more can lower it.
        falls_with: Span,
    }

    /// What every journey requires, costs and does. Its spans are in `lists`.
    struct Travel {
        /// Without a cost formula, a journey costs its distance.
        rule: Rule,
        /// The fact that stands for that in the rule, or [`NONE`].
        distance: u32,
        /// The facts that open routes.
        route_facts: Span,
        /// Those that its cost reads.
        priced_by: Span,
        /// Those that its conditions and effects read or write.
        touched: Span,
        /// The resources that it may raise.
        raised: Span,
        /// The facts that one journey moves no further than two that are together as long.
        direct: Span,
        /// Whether the same holds of its cost.
        is_cost_direct: bool,
        /// Whether its `requires` leaves the distance alone.
        are_conditions_direct: bool,
    }

    /// A goal.
    struct Objective {
        /// In `rules`.
        rules: Span,
        /// Whether its counts have far more combinations than a table can hold.
        outgrows_tables: bool,
    }
}

/// The [`Resource::side`] that is a fact's stored value.
pub const RISE: u32 = 0;
/// The one that is its distance from the top.
pub const ROOM: u32 = 1;

/// The values of [`Effect::kind`].
pub mod effect {
    /// It adds a constant, which is kept in two's complement.
    pub const ADD: u32 = 0;
    /// It stores a constant.
    pub const SET: u32 = 1;
    /// It adds a formula that does not read the fact, and may stop at the ends of the range. The row is the new value's.
    pub const SHIFT: u32 = 2;
    /// It assigns any other formula.
    pub const ASSIGN: u32 = 3;
}

impl Span {
    /// No rows.
    pub const EMPTY: Self = Self { start: 0, end: 0 };

    /// The rows' positions.
    #[inline(always)]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The rows' numbers.
    #[inline(always)]
    pub fn numbers(self) -> Range<u32> {
        self.start..self.end
    }

    /// Whether it has no rows.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.start >= self.end
    }
}

/// A table of records.
#[derive(Clone, Copy)]
pub struct Rows<'a, R>(&'a [u8], PhantomData<R>);

impl<'a, R: Record + Default> Rows<'a, R> {
    /// The table in `bytes`.
    pub const fn new(bytes: &'a [u8]) -> Self {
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
pub struct Structure<'a> {
    /// Per fact, and then per tunable.
    pub facts: Rows<'a, Fact>,
    /// The first [`Self::sums`] are blank.
    pub resources: Rows<'a, Resource>,
    /// The actions' in order, then the goals', and last the one that every step must leave true, for `never`.
    pub rules: Rows<'a, Rule>,
    /// Per action, in `rules`.
    pub actions: Rows<'a, Span>,
    /// Per goal.
    pub objectives: Rows<'a, Objective>,
    /// For the rules to point into.
    pub limits: Rows<'a, Limit>,
    /// Likewise.
    pub effects: Rows<'a, Effect>,
    /// Likewise.
    pub formulas: Rows<'a, Formula>,
    /// Lists of numbers, for the other tables to point into.
    pub lists: Rows<'a, u32>,
    /// One row, or none where a journey only costs its distance and no fact opens a route.
    pub travel: Rows<'a, Travel>,
    /// The formulas' nodes, in the format of [`source`](crate::source).
    pub expressions: &'a [u8],
    /// How many weighted sums of facts a query may make resources of.
    pub sums: u32,
    /// How often in all the rules may touch those.
    pub sum_links: u32,
}

impl Structure<'_> {
    /// That of a domain that does without.
    pub const ABSENT: Self = Self {
        facts: Rows::new(&[]),
        resources: Rows::new(&[]),
        rules: Rows::new(&[]),
        actions: Rows::new(&[]),
        objectives: Rows::new(&[]),
        limits: Rows::new(&[]),
        effects: Rows::new(&[]),
        formulas: Rows::new(&[]),
        lists: Rows::new(&[]),
        travel: Rows::new(&[]),
        expressions: &[],
        sums: 0,
        sum_links: 0,
    };
}

/// The planner bounds the travel among this many of a query's targets. It still pays for the rest.
pub const TOURED_TARGETS: usize = 64;

/// It can work out the shortest path through so many targets, if they have at most so many candidates in all.
pub const MOST_TOURED_EXACTLY: usize = 9;
/// See [`MOST_TOURED_EXACTLY`].
pub const MOST_TOURED_SITES: usize = 32;

/// A task's working state has half a word for each sum, so any after this many stay tests.
pub const MOST_SUMS: usize = 128;

/// A search node numbers its rule in 16 bits.
pub const MOST_RULES: usize = 1 << 16;
