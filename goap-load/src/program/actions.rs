//! Which actions apply, and what they do.

use super::{Program, field, padded, stored};
use goap_compiler::compiled::{CompiledDomain, Masks};
use goap_compiler::model::Expr;
use goap_core::__private::source::Source;
use goap_core::__private::wide::Wide;
use goap_core::__private::{Bits, Field, Sort};
use std::time::Duration;

/// What a search reads for each successor, side by side.
pub struct Steps {
    /// Per word of actions, some bits of the state and the actions that each of their values permits.
    sieve: Vec<Vec<(Field, Vec<u64>)>>,
    /// Per action, its cost and its remainder.
    ops: Vec<(u32, u32)>,
    /// Per action and word of the state, `keep` and `add`. Empty in a wide domain.
    masks: Vec<[u64; 2]>,
}

impl Steps {
    pub fn new(domain: &CompiledDomain) -> Self {
        let sieve = domain.successor_generator.iter();
        let sieve = sieve.map(|chunks| chunks.iter().map(|chunk| (field(chunk.bits), chunk.rows.clone())).collect());
        let remainder = |masks: &Masks| usize::from(masks.remainder) as u32;
        let ops = domain.actions.iter().map(|action| (action.cost, action.masks.as_ref().map_or(0, remainder)));
        let masks = domain.actions.iter().flat_map(|action| &action.masks);
        let masks = masks.flat_map(|masks| masks.keep.iter().zip(&masks.add).map(|(&keep, &add)| [keep, add]));
        Self { sieve: sieve.collect(), ops: ops.collect(), masks: masks.collect() }
    }
}

impl Program {
    #[inline]
    pub fn applicable(&self, state: &[u64], block: usize, candidates: u64) -> u64 {
        let mut candidates = candidates & self.all_actions.get(block).copied().unwrap_or(0);
        for (bits, rows) in self.steps.sieve.get(block).into_iter().flatten() {
            if candidates == 0 {
                break;
            }
            candidates &= rows.get(stored(*bits, state) as usize).copied().unwrap_or(0);
        }
        candidates
    }

    /// The state after an action that has passed the sieve, and its cost.
    #[inline]
    pub fn successor<B: Bits<Word = u64>>(&self, action: usize, state: &B) -> Option<(B, u32)> {
        let (&(mut cost, remainder), mut next) = (self.steps.ops.get(action)?, *state);
        if let Some(masks) = self.steps.masks.get(action * self.size.words..(action + 1) * self.size.words) {
            for (word, [keep, add]) in next.words_mut().iter_mut().zip(masks) {
                *word = (*word & keep).wrapping_add(*add);
            }
            if remainder != 0 {
                cost = cost.wrapping_add(self.finish(remainder as usize, state, &mut next)?);
            }
        } else {
            cost = self.wide().take(action, state, &mut next)?;
        }
        (!self.is_true(&self.compiled.forbidden, next.words())).then_some((next, cost))
    }

    fn finish<B: Bits<Word = u64>>(&self, remainder: usize, state: &B, next: &mut B) -> Option<u32> {
        let remainder = self.compiled.remainders.get(remainder)?;
        self.meets(&remainder.requires, state.words()).then(|| {
            self.assign(&remainder.effects, state, next);
            remainder.cost.as_ref().map_or(0, |cost| self.value(cost, state.words()) as u32)
        })
    }

    #[inline]
    pub fn outcome<B: Bits<Word = u64>>(&self, action: usize, state: &B) -> Option<(B, u32)> {
        let is_permitted = self.applicable(state.words(), action / 64, 1 << (action % 64)) != 0;
        if is_permitted { self.successor(action, state) } else { None }
    }

    pub fn writes<B: Bits<Word = u64>>(&self, action: usize) -> Option<B> {
        let masks = self.compiled.actions.get(action)?.masks.as_ref();
        Some(masks.map_or_else(|| self.wide().writes(action), |masks| padded(&masks.writes)))
    }

    pub fn reads<B: Bits<Word = u64>>(&self, action: usize) -> Option<B> {
        let masks = self.compiled.actions.get(action)?.masks.as_ref();
        let from_source = || self.wide().reads(action, padded(&self.compiled.never_reads));
        Some(masks.map_or_else(from_source, |masks| padded(&masks.reads)))
    }

    pub fn written<B: Bits<Word = u64>>(&self, action: usize, state: &B) -> Option<B> {
        let spares = self.compiled.actions.get(action)?.spares.iter();
        let spared = spares.filter(|(_, condition)| self.is_true(condition, state.words()));
        Some(spared.fold(self.writes(action)?, |written: B, (fact, _)| written.without(self.fields[*fact].bits())))
    }

    pub fn timing_in(&self, action: usize, state: &[u64]) -> Option<Duration> {
        let action = self.compiled.actions.get(action)?;
        let tuned = |nanoseconds: &Expr| Duration::from_nanos(self.value(nanoseconds, state).max(0) as u64);
        action.tuned_duration.as_ref().map(tuned).or(action.duration)
    }

    fn wide(&self) -> Wide<'_, impl Fn(usize) -> Option<(i32, i32)>> {
        let range =
            |fact: usize| if let &Sort::Int { low, high } = self.sorts.get(fact)? { Some((low, high)) } else { None };
        Wide { source: Source(&self.compiled.reflection), fields: &self.fields, range }
    }
}
