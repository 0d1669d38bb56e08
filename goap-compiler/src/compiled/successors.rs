//! The successor generator, a sieve that finds a word's worth of applicable actions with a few look-ups.
//!
//! The state is cut into chunks of adjacent bits. Each chunk has a row per value, with a bit for
//! every action whose conditions on that chunk the value meets.

use super::Packer;
use super::layout::BitField;
use crate::model::FactId;
use crate::tables::{NormalAction, Values};
use std::collections::BTreeMap;

/// Up to this many actions, flash counts for more than the last few instructions.
const FEW_ACTIONS: usize = 16;

/// Some adjacent bits, and the actions that each of their values permits.
pub struct Chunk {
    pub bits: BitField,
    pub rows: Vec<u64>,
}

impl Packer<'_> {
    /// The widest chunk made of several facts. One fact alone may be two bits wider.
    fn chunk_width(&self) -> u32 {
        if self.tables.steps.len() <= FEW_ACTIONS { 4 } else { 6 }
    }

    /// A wide fact is sieved in slices, which can only test for equality.
    pub(super) fn is_sieved(&self, fact: FactId, values: &Values) -> bool {
        self.layout.fields[fact].width <= self.chunk_width() + 2 || values.single().is_some()
    }

    /// The chunks that decide each word of a set of actions.
    pub(super) fn successor_generator(&self) -> Vec<Vec<Chunk>> {
        self.tables.steps.chunks(64).map(|steps| self.chunks(steps)).collect()
    }

    fn chunks(&self, steps: &[Option<NormalAction>]) -> Vec<Chunk> {
        let mut chunks: Vec<Chunk> = Vec::new();
        for slice in self.slices(steps) {
            match chunks.last_mut() {
                Some(last) if last.width_with(&slice).is_some_and(|width| width <= self.chunk_width()) => {
                    last.absorb(&slice)
                }
                _ => chunks.push(slice),
            }
        }
        let runnable = steps.iter().rfold(0, |bits, step| bits << 1 | u64::from(step.is_some()));
        if chunks.is_empty() {
            chunks.push(Chunk::permitting_all(BitField { word: 0, shift: 0, width: 0, low: 0 }));
        }
        chunks[0].rows.iter_mut().for_each(|row| *row &= runnable);
        chunks
    }

    /// A chunk for each fact, or slice of a wide one, that the steps test, in the order of the bits.
    fn slices(&self, steps: &[Option<NormalAction>]) -> impl Iterator<Item = Chunk> {
        let mut slices = BTreeMap::new();
        for (action, step) in steps.iter().enumerate() {
            let limits = step.iter().flat_map(|step| &step.requires.limits);
            for (&fact, values) in limits.filter(|(fact, values)| self.is_sieved(**fact, values)) {
                let field = self.layout.fields[fact];
                let most = if field.width <= self.chunk_width() + 2 { field.width } else { self.chunk_width() };
                for offset in (0..field.width).step_by(most as usize) {
                    let bits = BitField { shift: field.shift + offset, width: most.min(field.width - offset), ..field };
                    let slice = slices.entry((bits.word, bits.shift)).or_insert_with(|| Chunk::permitting_all(bits));
                    let wanted = values.single().map(|value| field.stored(value) >> offset & bits.mask());
                    for (stored, row) in (0..).zip(&mut slice.rows) {
                        let passes = match wanted {
                            Some(wanted) => wanted == stored,
                            None => values.contains(field.low + stored as i64),
                        };
                        if !passes {
                            *row &= !(1 << action);
                        }
                    }
                }
            }
        }
        slices.into_values()
    }
}

impl Chunk {
    fn permitting_all(bits: BitField) -> Self {
        Self { bits, rows: vec![u64::MAX; 1 << bits.width] }
    }

    fn width_with(&self, higher: &Self) -> Option<u32> {
        (higher.bits.word == self.bits.word).then(|| higher.bits.shift + higher.bits.width - self.bits.shift)
    }

    fn absorb(&mut self, higher: &Self) {
        let offset = higher.bits.shift - self.bits.shift;
        self.bits.width = offset + higher.bits.width;
        let row = |value: usize| self.rows[value % self.rows.len()] & higher.rows[value >> offset];
        self.rows = (0..1 << self.bits.width).map(row).collect();
    }
}
