//! Finds, for an entry of a table, the conditions that it meets.
//!
//! Its loops index slices by hand, as do those of `pattern_database`: the macro runs unoptimised, where
//! iterators and `Vec` indexing cost a call each.

use crate::work::Work;

/// Condition `condition` holds only where variable `variable` is within `first..=last`, or within another
/// demand that it makes of the same variable.
pub struct Demand {
    pub condition: usize,
    pub variable: usize,
    pub first: usize,
    pub last: usize,
}

/// The conditions that entry `e` meets are the bits in both row `e % split` of `low` and row
/// `e / split` of `high`.
pub struct Matcher {
    pub words: usize,
    pub split: usize,
    pub low: Vec<u64>,
    pub high: Vec<u64>,
}

impl Matcher {
    pub fn new(radices: &[usize], conditions: usize, demands: &[Demand], work: &mut Work) -> Option<Self> {
        let words = conditions.div_ceil(64).max(1);
        let size: usize = radices.iter().product();
        let (mut split, mut low_variables) = (1, 0);
        while low_variables < radices.len() && split * split * radices[low_variables] < size {
            split *= radices[low_variables];
            low_variables += 1;
        }
        work.spend(
            4 * words * (split + size / split) + demands.iter().map(|each| 6 + each.last - each.first).sum::<usize>(),
        )
        .ok()?;

        let mut all = vec![0; words];
        (0..conditions).step_by(64).for_each(|first| all[first / 64] = u64::MAX >> (64 - (conditions - first).min(64)));
        let mut allowed: Vec<_> = radices.iter().map(|radix| vec![0u64; radix * words]).collect();
        let mut indifferent = vec![all.clone(); radices.len()];
        for &Demand { condition, variable, mut first, last } in demands {
            let (word, bit, rows) = (condition / 64, 1 << (condition % 64), &mut allowed[variable][..]);
            indifferent[variable][word] &= !bit;
            while first <= last {
                rows[first * words + word] |= bit;
                first += 1;
            }
        }
        let rows = |variables: std::ops::Range<usize>| {
            variables.fold(all.clone(), |rows, variable| extend(&rows, &allowed[variable], &indifferent[variable]))
        };
        Some(Self { words, split, low: rows(0..low_variables), high: rows(low_variables..radices.len()) })
    }

    /// For every entry, whether it meets any condition.
    pub fn any(&self) -> Vec<bool> {
        let (words, low, high) = (self.words, &self.low[..], &self.high[..]);
        let mut found = vec![false; self.split * (high.len() / words)];
        let (marks, mut outer) = (&mut found[..], 0);
        while outer < high.len() {
            let (bits, mut entry, mut inner) = (high[outer], outer / words * self.split, outer % words);
            while bits != 0 && inner < low.len() {
                marks[entry] |= low[inner] & bits != 0;
                entry += 1;
                inner += words;
            }
            outer += 1;
        }
        found
    }
}

/// Adds a slower variable to `rows`.
fn extend(rows: &[u64], allowed: &[u64], indifferent: &[u64]) -> Vec<u64> {
    let (words, length) = (indifferent.len(), rows.len());
    let mut extended = vec![0; length * (allowed.len() / words)];
    let (out, mut column) = (&mut extended[..], 0);
    while column < allowed.len() {
        let mut word = column % words;
        let (bits, offset) = (allowed[column] | indifferent[word], column / words * length);
        while word < length {
            out[offset + word] = rows[word] & bits;
            word += words;
        }
        column += 1;
    }
    extended
}
