//! A table's edges, as the backward search reads them.

use super::frame::Edge;
use super::matcher::Matcher;
use goap_shared::backward;

/// It holds slices, since indexing a `Vec` is a call in an unoptimised build.
pub struct Graph<'a> {
    words: usize,
    split: usize,
    low: &'a [u64],
    high: &'a [u64],
    edges: &'a [Edge],
    forbidden: &'a [bool],
}

impl<'a> Graph<'a> {
    pub fn new(arrivals: &'a Matcher, edges: &'a [Edge], forbidden: &'a [bool]) -> Self {
        Self {
            words: arrivals.words,
            split: arrivals.split,
            low: &arrivals.low,
            high: &arrivals.high,
            edges,
            forbidden,
        }
    }

    #[inline(always)]
    pub fn is_forbidden(&self, entry: usize) -> bool {
        entry < self.forbidden.len() && self.forbidden[entry]
    }
}

impl backward::Graph for Graph<'_> {
    #[inline(always)]
    fn row_words(&self) -> usize {
        self.words
    }

    #[inline(always)]
    fn rows(&self, entry: usize) -> Option<(usize, usize)> {
        if self.is_forbidden(entry) {
            None
        } else {
            Some((entry % self.split * self.words, entry / self.split * self.words))
        }
    }

    #[inline(always)]
    fn in_both(&self, low: usize, high: usize) -> u64 {
        self.low[low] & self.high[high]
    }

    #[inline(always)]
    fn shift(&self, edge: usize) -> isize {
        self.edges[edge].shift
    }
}
