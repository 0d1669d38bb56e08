//! Reads a goal's blueprint, whose format [`goap_shared::blueprint`] describes.

use crate::Domain;
use goap_shared::backward;
use goap_shared::blueprint::{FIRST_FORMULA, FIXED, SCALED};

/// Words that are taken from the front. Past the end they are zero.
#[derive(Clone, Copy)]
pub struct Words<'a>(&'a [[u8; 4]]);

impl<'a> Words<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(bytes.as_chunks().0)
    }

    #[inline]
    fn at(self, position: usize) -> u32 {
        self.0.get(position).map_or(0, |&bytes| u32::from_le_bytes(bytes))
    }

    /// A `u64`, where each takes two words.
    #[inline]
    fn wide_at(self, position: usize) -> u64 {
        self.0.as_flattened().as_chunks().0.get(position).map_or(0, |&bytes| u64::from_le_bytes(bytes))
    }

    #[inline]
    fn contains(self, member: usize) -> bool {
        self.at(member / 32) >> (member % 32) & 1 != 0
    }

    fn take(&mut self, count: usize) -> Self {
        let (taken, rest) = self.0.split_at_checked(count).unwrap_or_default();
        self.0 = rest;
        Self(taken)
    }

    pub fn word(&mut self) -> u32 {
        self.take(1).at(0)
    }

    pub fn number(&mut self) -> usize {
        self.word() as usize
    }

    /// A list whose entries are `width` words each.
    fn list(&mut self, width: usize) -> Self {
        let length = self.number();
        self.take(length.saturating_mul(width))
    }

    fn pairs(self) -> impl ExactSizeIterator<Item = (usize, i32)> {
        let pair = |&[first, second]: &[_; 2]| (u32::from_le_bytes(first) as usize, i32::from_le_bytes(second));
        self.0.as_chunks().0.iter().map(pair)
    }
}

/// One case of an action.
#[derive(Clone, Copy, Default)]
pub struct Operator {
    pub action: u16,
    pub cost: u32,
}

impl Operator {
    /// With its cost under the tuning of `state`.
    pub fn read<D: Domain>(domain: D, words: &mut Words, mut state: D::Bits) -> Self {
        let (action, usual, pricing) = (words.word() as u16, words.word(), words.word());
        for (field, value) in words.list(2).pairs().filter_map(|(fact, value)| Some((domain.field(fact)?, value))) {
            field.set(&mut state, value);
        }
        let cost = match pricing {
            FIXED => usual,
            SCALED => super::scale::scaled(domain, usual, state),
            formula => domain.tuned_cost(formula.wrapping_sub(FIRST_FORMULA) as usize, state),
        };
        Self { action, cost }
    }
}

/// The entries of one table, and the edges between them.
pub struct Graph<'a> {
    pub entries: usize,
    edges: Words<'a>,
    goals: Words<'a>,
    forbidden: Words<'a>,
    row_words: usize,
    split: usize,
    low: Words<'a>,
    high: Words<'a>,
}

impl<'a> Graph<'a> {
    pub fn read(words: &mut Words<'a>) -> Self {
        Self {
            entries: words.number(),
            edges: words.list(2),
            goals: words.list(1),
            forbidden: words.list(1),
            row_words: words.number(),
            split: words.number(),
            low: words.list(2),
            high: words.list(2),
        }
    }

    /// Each edge's operator, and what it adds to an entry's number.
    pub fn edges(&self) -> impl ExactSizeIterator<Item = (usize, i32)> {
        self.edges.pairs()
    }

    pub fn is_goal(&self, entry: usize) -> bool {
        self.goals.contains(entry)
    }

    #[inline]
    pub fn operator(&self, edge: usize) -> usize {
        self.edges.at(edge.wrapping_mul(2)) as usize
    }
}

impl backward::Graph for Graph<'_> {
    #[inline]
    fn row_words(&self) -> usize {
        self.row_words
    }

    #[inline]
    fn rows(&self, entry: usize) -> Option<(usize, usize)> {
        let (low, high) = (entry.checked_rem(self.split)?, entry.checked_div(self.split)?);
        (!self.forbidden.contains(entry)).then(|| (low.wrapping_mul(self.row_words), high.wrapping_mul(self.row_words)))
    }

    #[inline]
    fn in_both(&self, low: usize, high: usize) -> u64 {
        self.low.wide_at(low) & self.high.wide_at(high)
    }

    #[inline]
    fn shift(&self, edge: usize) -> isize {
        self.edges.at(edge.wrapping_mul(2) | 1) as i32 as isize
    }
}
