//! Actions of a wide domain, read from its source.
//!
//! Masks would take a whole state for each action, and code would take rustc minutes. No search depends on the speed
//! of what is here.

use super::source::{Kind, Source};
use super::{Bits, Compiled, Field, Word};
use crate::FactType;
use crate::formula::Formula;

/// The parts of an action in the source.
const REQUIRES: u32 = 0;
const EFFECTS: u32 = 1;
const COST: u32 = 2;

/// The parts of the source's root.
const ACTIONS: u32 = 0;
const NEVER: u32 = 2;

/// [`Compiled::finish`], where an action's code is its number and its `Op` has no masks.
pub fn finish<D: Compiled>(action: u16, state: &D::Bits, next: &mut D::Bits) -> Option<u32> {
    let (source, action) = (Source(D::SOURCE), usize::from(action));
    let op = D::OPS.get(action)?;
    let fact = |fact: usize| D::FIELDS.get(fact).map_or(0, |field| field.get(state).into());
    let value_of = |reference| Formula { source, reference }.value(&fact);
    if source.operands(part(source, action, REQUIRES)).any(|condition| value_of(condition) == 0) {
        return None;
    }
    for (changed, value) in effects(source, action) {
        let mut value = value_of(value);
        // Only a saturating fact can be past its range here.
        if let Some(&FactType::Int { low, high }) = D::FACT_TYPES.get(changed) {
            value = value.max(low.into()).min(high.into());
        }
        D::FIELDS.get(changed)?.set(next, value as i32);
    }
    Some((value_of(part(source, action, COST)) as u32).wrapping_sub(op.cost))
}

/// [`Compiled::writes`].
pub fn writes<D: Compiled>(action: usize) -> D::Bits {
    let mut bits = D::Bits::ZERO;
    if action < D::OPS.len() {
        effects(Source(D::SOURCE), action).for_each(|(fact, _)| mark::<D>(fact, &mut bits));
    }
    bits
}

/// [`Compiled::reads`].
pub fn reads<D: Compiled>(action: usize) -> D::Bits {
    let (source, mut bits) = (Source(D::SOURCE), D::Bits::ZERO);
    if action < D::OPS.len() {
        let conditions = [part(source, action, REQUIRES), source.operand(source.root(), NEVER)];
        let conditions = conditions.into_iter().flat_map(|list| source.operands(list));
        for expression in conditions.chain(effects(source, action).map(|(_, value)| value)) {
            source.each_fact(expression, &mut |fact| mark::<D>(fact, &mut bits));
        }
    }
    bits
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

fn mark<D: Compiled>(fact: usize, bits: &mut D::Bits) {
    let Some(field) = D::FIELDS.get(fact) else { return };
    if let Some(word) = bits.words_mut().get_mut(usize::from(field.word)) {
        *word = *word | Word::from_u64(u64::from(field.mask) << (field.shift % 64));
    }
}

impl Source<'_> {
    fn operands(self, node: u32) -> impl Iterator<Item = u32> {
        (0..self.count(node)).map(move |position| self.operand(node, position))
    }

    fn each_fact(self, reference: u32, visit: &mut dyn FnMut(usize)) {
        match self.kind(reference) {
            Kind::Const(_) => {}
            Kind::Fact(fact) => visit(fact),
            _ => self.operands(reference).for_each(|operand| self.each_fact(operand, visit)),
        }
    }
}
