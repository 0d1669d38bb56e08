//! A compiled domain, read as data where the macro would have generated code. It is the same for every size class.

mod actions;
mod catalogue;
mod estimate;
mod expr;
mod index;
mod lasting;
mod structure;

pub use catalogue::{Catalogue, List, Text};
pub use lasting::lasting;

use crate::class::{Class, Size};
use goap_compiler::compiled::{BitField, CompiledDomain};
use goap_compiler::model::{Model, Type};
use goap_core::__private::{Bits, Field, Sort};
use structure::Tables;

pub struct Program {
    pub compiled: CompiledDomain,
    pub names: Catalogue,
    pub size: Size,
    /// Those of the facts, and then of the tunables.
    pub fields: Vec<Field>,
    pub sorts: Vec<Sort>,
    pub all_actions: Vec<u64>,
    pub last_target: Field,
    pub has_journeys: bool,
    pub structure: Option<Tables>,
    /// Per tuned cost, the other fields that it reads, each with its number of values.
    pub situations: Vec<Option<Vec<(u16, u16)>>>,
    least_words: usize,
    steps: actions::Steps,
    estimates: estimate::Estimates,
}

impl Program {
    pub fn new(model: &Model, mut compiled: CompiledDomain) -> Self {
        let sorts = model.facts.members.iter().enumerate().map(|(fact, declared)| match declared.ty {
            Type::Bool => Sort::Bool,
            Type::Int(range) => Sort::Int { low: range.low as i32, high: range.high as i32 },
            Type::Enum { variants, .. } => Sort::Enum { fact, variants },
        });
        let narrowed = |facts: &Vec<(usize, u64)>| facts.iter().map(|&(fact, n)| (fact as u16, n as u16)).collect();
        let costs = compiled.tuning.iter().flat_map(|tuning| &tuning.costs);
        let size = Size {
            words: compiled.layout.words.count,
            actions: compiled.actions.len(),
            goals: compiled.goals.len(),
            sites: model.sites(),
            steps: model.options.max_steps,
            rests: model.options.max_rests,
            conditions: model.options.max_conditions,
        };
        Self {
            names: Catalogue::new(model),
            size,
            least_words: size.least_words(),
            fields: compiled.layout.fields.iter().copied().map(field).collect(),
            sorts: sorts.collect(),
            all_actions: compiled.action_words.set_of(0..compiled.actions.len()),
            last_target: field(compiled.layout.last_target),
            has_journeys: model.has_journeys(),
            situations: costs.map(|cost| cost.facts.as_ref().map(narrowed)).collect(),
            steps: actions::Steps::new(&compiled),
            estimates: estimate::Estimates::new(&compiled),
            structure: compiled.structure.take().map(Tables::new),
            compiled,
        }
    }

    #[inline(always)]
    pub fn fits<C: Class>(&self) -> bool {
        self.least_words <= C::__ROOM.words
    }
}

pub fn field(bits: BitField) -> Field {
    Field { word: bits.word as u16, shift: bits.shift as u8, mask: bits.mask() as u32, low: bits.low as i32 }
}

/// `words`, with as many zeros after them as the size class has room for.
#[inline(always)]
pub fn padded<B: Bits<Word = u64>>(words: &[u64]) -> B {
    /// So few are quicker to copy one by one than by a call.
    const FEW: usize = 8;
    let mut bits = B::ZERO;
    if B::WORDS <= FEW {
        (0..B::WORDS).for_each(|index| bits.words_mut()[index] = words.get(index).copied().unwrap_or(0));
    } else {
        bits.words_mut().iter_mut().zip(words).for_each(|(bit, word)| *bit = *word);
    }
    bits
}

/// The bits of `field` in `state`.
#[inline(always)]
fn stored(field: Field, state: &[u64]) -> u32 {
    state.get(usize::from(field.word)).map_or(0, |word| word.wrapping_shr(field.shift.into()) as u32 & field.mask)
}
