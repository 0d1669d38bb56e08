//! The elements of an array, kept as runs so that a table's blanks take no room.

use super::Bounds;
use crate::syntax::Site;
use std::collections::BTreeMap;
use std::ops::Range;

/// Row by row, each with the tokens that gave it.
#[derive(Clone, Default)]
pub struct Elements(Vec<Run>);

/// Neighbours that one expression gave one value.
#[derive(Clone)]
pub struct Run {
    pub offsets: Range<usize>,
    pub value: i64,
    pub site: Site,
}

impl Elements {
    pub fn uniform(value: i64, site: Site, count: usize) -> Self {
        Self(vec![Run { offsets: 0..count, value, site }])
    }

    pub fn count(&self) -> usize {
        self.0.last().map_or(0, |run| run.offsets.end)
    }

    pub fn runs(&self) -> &[Run] {
        &self.0
    }

    pub fn run_at(&self, offset: usize) -> &Run {
        &self.0[self.0.partition_point(|run| run.offsets.end <= offset)]
    }

    /// Every element, as the run that it is in.
    pub fn each(&self) -> impl Iterator<Item = &Run> {
        self.0.iter().flat_map(|run| std::iter::repeat_n(run, run.offsets.len()))
    }

    pub fn to_vec(&self) -> Vec<i64> {
        self.each().map(|run| run.value).collect()
    }

    pub fn hull(&self) -> Option<Bounds> {
        self.0.iter().map(|run| Bounds::only(run.value)).reduce(Bounds::hull)
    }

    /// The value that most elements have, or of several the nearest to zero. In a table it is what a blank stands for.
    pub fn usual(&self) -> i64 {
        let mut counts = BTreeMap::<i64, usize>::new();
        self.0.iter().for_each(|run| *counts.entry(run.value).or_default() += run.offsets.len());
        let usual = counts.into_iter().max_by_key(|&(value, count)| (count, std::cmp::Reverse(value.unsigned_abs())));
        usual.map_or(0, |(value, _)| value)
    }

    pub fn other_than(&self, value: i64) -> impl Iterator<Item = &Run> {
        self.0.iter().filter(move |run| run.value != value)
    }

    /// The same values, as given by the tokens at `site`.
    pub fn given_at(&self, site: Site) -> Self {
        Self(self.0.iter().map(|run| Run { site, ..run.clone() }).collect())
    }

    /// How many runs there would be after [`Self::append`].
    pub fn runs_with(&self, row: &Self, times: usize) -> usize {
        self.0.len() + if row.0.len() == 1 { 1 } else { row.0.len().saturating_mul(times) }
    }

    pub fn append(&mut self, row: &Self, times: usize) {
        if let [only] = &row.0[..] {
            return self.push(only, only.offsets.len() * times);
        }
        for _ in 0..times {
            row.0.iter().for_each(|run| self.push(run, run.offsets.len()));
        }
    }

    fn push(&mut self, like: &Run, count: usize) {
        let start = self.count();
        self.0.push(Run { offsets: start..start + count, value: like.value, site: like.site });
    }
}
