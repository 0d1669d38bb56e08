//! A set of packed states, numbered in the order they were first seen.
//!
//! The macro runs unoptimised, where `HashMap` and iterator chains cost many times these loops.

use crate::model::Bounds;

/// Where a value sits in a packed state.
#[derive(Clone, Copy)]
pub struct Slot {
    word: usize,
    shift: u32,
    mask: u64,
    low: i64,
}

impl Slot {
    pub fn read(&self, words: &[u64]) -> i64 {
        self.low + (words[self.word] >> self.shift & self.mask) as i64
    }

    pub fn write(&self, words: &mut [u64], value: i64) {
        words[self.word] = words[self.word] & !(self.mask << self.shift) | ((value - self.low) as u64) << self.shift;
    }
}

const VACANT: usize = usize::MAX;

pub struct States {
    pub fields: Vec<Slot>,
    /// Words in a state.
    pub width: usize,
    words: Vec<u64>,
    /// Open addressing, at most half full.
    slots: Vec<usize>,
    count: usize,
}

impl States {
    /// Has a field for each range, of at most 32 bits.
    pub fn new(ranges: impl IntoIterator<Item = Bounds>) -> Self {
        let (mut word, mut used) = (0, 0);
        let place = |range: Bounds| {
            let bits = 64 - (range.count() - 1).leading_zeros();
            if used + bits.max(1) > 64 {
                (word, used) = (word + 1, 0);
            }
            used += bits;
            Slot { word, shift: used - bits, mask: (1 << bits) - 1, low: range.low }
        };
        let fields = ranges.into_iter().map(place).collect();
        Self { fields, width: word + 1, words: Vec::new(), slots: vec![VACANT; 64], count: 0 }
    }

    pub fn len(&self) -> usize {
        self.count
    }

    pub fn get(&self, id: usize) -> &[u64] {
        &self.words[id * self.width..(id + 1) * self.width]
    }

    /// The state's number, which is the old `len` if it is new.
    pub fn intern(&mut self, state: &[u64]) -> usize {
        let slot = self.slot(state);
        if self.slots[slot] != VACANT {
            return self.slots[slot];
        }
        self.slots[slot] = self.count;
        self.words.extend_from_slice(state);
        self.count += 1;
        if self.count * 2 > self.slots.len() {
            self.slots = vec![VACANT; self.slots.len() * 4];
            for id in 0..self.count {
                let slot = self.slot(self.get(id));
                self.slots[slot] = id;
            }
        }
        self.count - 1
    }

    /// Where the state is, or would go.
    fn slot(&self, state: &[u64]) -> usize {
        let (slots, mut hash, mut rest) = (self.slots.as_slice(), 0u64, state);
        while let [word, tail @ ..] = rest {
            hash = (hash ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            hash = (hash ^ hash >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            rest = tail;
        }
        let mut slot = (hash >> 32) as usize & (slots.len() - 1);
        while slots[slot] != VACANT && self.get(slots[slot]) != state {
            slot = (slot + 1) & (slots.len() - 1);
        }
        slot
    }
}
