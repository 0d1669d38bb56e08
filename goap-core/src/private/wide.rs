//! Actions of a wide domain, read from its source.
//!
//! Masks would take a whole state for each action, and code would take rustc minutes. No search depends on the speed
//! of what is here.

use super::source::{Kind, Source};
use super::{Bits, Compiled, Field, Word};
use crate::FactType;
use crate::formula::Formula;
use goap_shared::source::part::{ACTIONS, COST, EFFECTS, REQUIRES};

/// A wide domain's source, and where its states keep each fact.
pub struct Wide<'a, S> {
    pub source: Source<'a>,
    pub fields: &'a [Field],
    /// Gives the range of an integer fact.
    pub range: S,
}

impl<S: Fn(usize) -> Option<(i32, i32)>> Wide<'_, S> {
    /// Writes the effects of `action` to `next`, and gives its cost. `None` where its conditions do not hold.
    pub fn take<B: Bits>(&self, action: usize, state: &B, next: &mut B) -> Option<u32> {
        let source = self.source;
        let fact = |fact: usize| self.fields.get(fact).map_or(0, |field| field.get(state).into());
        let value_of = |reference| Formula { source, reference }.value(&fact);
        if source.operands(part(source, action, REQUIRES)).any(|condition| value_of(condition) == 0) {
            return None;
        }
        for (changed, value) in effects(source, action) {
            let mut value = value_of(value);
            // Only a saturating fact can be past its range here.
            if let Some((low, high)) = (self.range)(changed) {
                value = value.max(low.into()).min(high.into());
            }
            self.fields.get(changed)?.set(next, value as i32);
        }
        Some(value_of(part(source, action, COST)) as u32)
    }

    pub fn writes<B: Bits>(&self, action: usize) -> B {
        let mut bits = B::ZERO;
        effects(self.source, action).for_each(|(fact, _)| self.mark(fact, &mut bits));
        bits
    }

    /// `never_reads` is the same for every action, and may take far longer to find than the rest.
    pub fn reads<B: Bits>(&self, action: usize, never_reads: B) -> B {
        let (source, mut bits) = (self.source, never_reads);
        let conditions = source.operands(part(source, action, REQUIRES));
        for expression in conditions.chain(effects(source, action).map(|(_, value)| value)) {
            source.each_fact(expression, &mut |fact| self.mark(fact, &mut bits));
        }
        bits
    }

    fn mark<B: Bits>(&self, fact: usize, bits: &mut B) {
        let Some(field) = self.fields.get(fact) else { return };
        if let Some(word) = bits.words_mut().get_mut(usize::from(field.word)) {
            *word = *word | Word::from_u64(u64::from(field.mask) << (field.shift % 64));
        }
    }
}

fn compiled<D: Compiled>() -> Wide<'static, impl Fn(usize) -> Option<(i32, i32)>> {
    let range = |fact: usize| {
        if let &FactType::Int { low, high } = D::FACT_TYPES.get(fact)? { Some((low, high)) } else { None }
    };
    Wide { source: Source(D::SOURCE), fields: D::FIELDS, range }
}

/// [`Compiled::finish`], where an action's code is its number and its `Op` has no masks.
pub fn finish<D: Compiled>(action: u16, state: &D::Bits, next: &mut D::Bits) -> Option<u32> {
    let op = D::OPS.get(usize::from(action))?;
    Some(compiled::<D>().take(action.into(), state, next)?.wrapping_sub(op.cost))
}

/// [`Compiled::writes`].
pub fn writes<D: Compiled>(action: usize) -> D::Bits {
    if action < D::OPS.len() { compiled::<D>().writes(action) } else { Bits::ZERO }
}

/// [`Compiled::reads`].
pub fn reads<D: Compiled>(action: usize) -> D::Bits {
    if action < D::OPS.len() { compiled::<D>().reads(action, D::NEVER_READS) } else { Bits::ZERO }
}

/// The value of one of `fields`, if there is such a fact.
pub const fn get(fields: &[Field], fact: usize, state: &[u64], otherwise: i32) -> i32 {
    match locate(fields, fact, state.len()) {
        Some(field) => {
            field.low.wrapping_add((state[field.word as usize] >> (field.shift % 64)) as i32 & field.mask as i32)
        }
        None => otherwise,
    }
}

/// Gives one of `fields` a value in its range, if there is such a fact.
pub const fn set(fields: &[Field], fact: usize, state: &mut [u64], value: i32) {
    if let Some(field) = locate(fields, fact, state.len()) {
        let (word, shift) = (&mut state[field.word as usize], field.shift % 64);
        *word = *word & !((field.mask as u64) << shift) | (value.abs_diff(field.low) as u64) << shift;
    }
}

#[inline]
const fn locate(fields: &[Field], fact: usize, words: usize) -> Option<Field> {
    if fact < fields.len() && (fields[fact].word as usize) < words { Some(fields[fact]) } else { None }
}

fn part(source: Source, action: usize, part: u32) -> u32 {
    source.operand(source.operand(source.operand(source.root(), ACTIONS), action as u32), part)
}

/// Each fact that the action assigns, and its new value.
fn effects(source: Source, action: usize) -> impl Iterator<Item = (usize, u32)> {
    let mut operands = source.operands(part(source, action, EFFECTS));
    core::iter::from_fn(move || Some((operands.next()? as usize, operands.next()?)))
}

impl Source<'_> {
    pub(crate) fn operands(self, node: u32) -> impl Iterator<Item = u32> {
        (0..self.count(node)).map(move |position| self.operand(node, position))
    }

    pub(crate) fn each_fact(self, reference: u32, visit: &mut dyn FnMut(usize)) {
        match self.kind(reference) {
            Kind::Const(_) => {}
            Kind::Fact(fact) => visit(fact),
            _ => self.operands(reference).for_each(|operand| self.each_fact(operand, visit)),
        }
    }
}
