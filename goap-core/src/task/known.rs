//! What a query knows of each fact before it searches.

use super::Request;
use crate::__private::source::Source;
use crate::formula::Formula;
use goap_shared::Bounds;
use goap_shared::structure::{Fact, Limit, Structure};

/// The value that `fact` has in the domain's word for it, as its distance from the low end.
#[inline]
pub fn stored_in(word: u64, fact: &Fact) -> u32 {
    word.wrapping_shr(fact.shift) as u32 & fact.mask
}

pub fn admits(limit: &Limit, stored: u32) -> bool {
    (limit.low..=limit.high).contains(&stored) != limit.is_outside
}

pub fn expression<'a>(structure: &Structure<'a>, reference: u32) -> Formula<'a> {
    Formula { source: Source(structure.expressions), reference }
}

/// A row of the structure's formulas.
pub fn formula<'a>(structure: &Structure<'a>, row: u32) -> Formula<'a> {
    expression(structure, structure.formulas.row(row).expression)
}

impl Request<'_> {
    pub(super) fn fact(&self, fact: u32) -> Fact {
        self.structure.facts.row(fact)
    }

    pub(super) fn stored(&self, fact: &Fact) -> u32 {
        stored_in(self.start.get(fact.word as usize).copied().unwrap_or(0), fact)
    }

    /// Whether no allowed action writes it.
    pub(super) fn is_constant(&self, fact: &Fact) -> bool {
        !self.structure.lists.rows(fact.writers).any(|action| self.allows(action))
    }

    pub(super) fn value_at_start(&self, fact: &Fact) -> i64 {
        i64::from(fact.low) + i64::from(self.stored(fact))
    }

    /// The values that it can have during the query.
    pub(super) fn range(&self, fact: &Fact) -> Bounds {
        match self.is_constant(fact) {
            true => Bounds::only(self.value_at_start(fact)),
            false => Bounds::new(fact.low.into(), i64::from(fact.low) + i64::from(fact.top)),
        }
    }

    pub(super) fn bounds(&self, formula: Formula) -> Bounds {
        formula.bounds(&|fact| self.range(&self.fact(fact as u32)))
    }

    pub(super) fn at_start(&self, formula: Formula) -> i64 {
        formula.value(&|fact| self.value_at_start(&self.fact(fact as u32)))
    }
}
