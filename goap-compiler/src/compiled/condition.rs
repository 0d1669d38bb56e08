//! Conditions as tests of a packed state.

use super::{BitField, Packer};
use crate::model::{Clause, Expr};
use crate::tables::Conjunction;

/// Tests that must all pass, from the cheapest kind to the dearest.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PackedCondition {
    /// The facts that must have one value, a word at a time.
    pub words: Vec<WordTest>,
    /// Facts whose stored value must lie in one of some intervals, ends included.
    pub intervals: Vec<(BitField, Vec<[u64; 2]>)>,
    pub tests: Vec<Expr>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct WordTest {
    pub word: usize,
    pub mask: u64,
    pub value: u64,
}

impl Packer<'_> {
    pub(super) fn condition(&self, all: &Conjunction) -> PackedCondition {
        let (mut pinned, mut intervals) = (Vec::new(), Vec::new());
        for (&fact, values) in &all.limits {
            let field = self.layout.fields[fact];
            let stored = values.0.iter().map(|piece| [field.stored(piece.low), field.stored(piece.high)]);
            match values.single() {
                Some(value) => pinned.push((fact, value)),
                None => intervals.push((field, stored.collect())),
            }
        }
        let masks = self.layout.mask(pinned.iter().map(|&(fact, _)| fact));
        let values = self.layout.pack(pinned);
        let tested = (0..masks.len()).filter(|&word| masks[word] != 0);
        let words = tested.map(|word| WordTest { word, mask: masks[word], value: values[word] });
        PackedCondition { words: words.collect(), intervals, tests: all.tests.clone() }
    }
}

pub(super) fn all(clauses: &[Clause]) -> Expr {
    Expr::all(clauses.iter().map(|clause| clause.expr.clone()))
}
