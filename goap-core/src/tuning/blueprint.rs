//! Reads a goal's blueprint, whose format [`goap_shared::blueprint`] describes.

use crate::__private::{Compiled, Word};
use goap_shared::blueprint::{FIRST_FORMULA, FIXED, SCALED};

/// Words that are taken from the front. Past the end they are zero.
#[derive(Clone, Copy)]
pub struct Words(&'static [[u8; 4]]);

impl Words {
    pub fn new(bytes: &'static [u8]) -> Self {
        Self(bytes.as_chunks().0)
    }

    #[inline]
    fn at(self, position: usize) -> u32 {
        self.0.get(position).map_or(0, |&bytes| u32::from_le_bytes(bytes))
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
    pub fn read<D: Compiled>(words: &mut Words, mut state: D::Bits) -> Self {
        let (action, usual, pricing) = (words.word() as u16, words.word(), words.word());
        for (field, value) in words.list(2).pairs().filter_map(|(fact, value)| Some((D::FIELDS.get(fact)?, value))) {
            field.set(&mut state, value);
        }
        let cost = match pricing {
            FIXED => usual,
            SCALED => super::scale::scaled::<D>(usual, state),
            formula => D::tuned_cost(formula.wrapping_sub(FIRST_FORMULA) as usize, state),
        };
        Self { action, cost }
    }
}

/// The entries of one table, and the edges between them.
pub struct Graph {
    pub entries: usize,
    edges: Words,
    goals: Words,
    forbidden: Words,
    row_words: usize,
    split: usize,
    low: Words,
    high: Words,
}

/// One way into an entry.
#[derive(Clone, Copy)]
pub struct Arrival {
    pub edge: usize,
    pub operator: usize,
    pub from: usize,
}

impl Graph {
    pub fn read(words: &mut Words) -> Self {
        Self {
            entries: words.number(),
            edges: words.list(2),
            goals: words.list(1),
            forbidden: words.list(1),
            row_words: words.number(),
            split: words.number(),
            low: words.list(1),
            high: words.list(1),
        }
    }

    /// Each edge's operator, and what it adds to an entry's number.
    pub fn edges(&self) -> impl ExactSizeIterator<Item = (usize, i32)> {
        self.edges.pairs()
    }

    pub fn is_goal(&self, entry: usize) -> bool {
        self.goals.contains(entry)
    }

    /// No edge leads into a forbidden entry.
    #[inline]
    pub fn each_arrival(&self, entry: usize, mut visit: impl FnMut(Arrival)) {
        let row = |number: Option<usize>| number.unwrap_or(0).wrapping_mul(self.row_words);
        let (low, high) = (row(entry.checked_rem(self.split)), row(entry.checked_div(self.split)));
        for word in 0..if self.forbidden.contains(entry) { 0 } else { self.row_words } {
            let mut edges = self.low.at(low.wrapping_add(word)) & self.high.at(high.wrapping_add(word));
            while let Some(bit) = edges.pop_lowest() {
                let edge = word.wrapping_mul(32) | bit as usize;
                let [operator, shift] = [0, 1].map(|part| self.edges.at(edge.wrapping_mul(2) | part));
                visit(Arrival { edge, operator: operator as usize, from: (entry as u32).wrapping_sub(shift) as usize });
            }
        }
    }
}
