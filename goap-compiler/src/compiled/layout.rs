//! Where each fact sits in the words of a state.

use crate::model::{Bounds, Clause, FactId, Model};

/// A packed state, a mask over one, or a set of actions.
pub type Bits = Vec<u64>;

/// Past this many words a state is *wide*. Masks for each action would then outweigh the rest of the domain many times
/// over, since an action touches a few facts however many there are.
const MOST_NARROW_WORDS: usize = 16;

/// A run of bits in one word, holding a value's distance from `low`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct BitField {
    pub word: usize,
    pub shift: u32,
    pub width: u32,
    pub low: i64,
}

/// An array of words with room for some bits.
#[derive(Clone, Copy)]
pub struct Words {
    pub count: usize,
    pub width: u32,
}

/// Some booleans of a list that lie side by side in the state too.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Run {
    /// Where the first of them is in the list.
    pub position: usize,
    pub bits: BitField,
}

pub struct Layout {
    pub fields: Vec<BitField>,
    pub last_target: BitField,
    pub words: Words,
}

impl Layout {
    pub fn new(model: &Model) -> Self {
        let last_target = Bounds::new(0, model.sites() as i64);
        let mut ranges = model.ranges();
        model.travel.iter().for_each(|travel| ranges[travel.distance] = Bounds::only(ranges[travel.distance].low));
        let ranges = ranges.into_iter().chain([last_target]);
        let width = |range: Bounds| u64::BITS - (range.count() - 1).leading_zeros();
        let mut fields: Vec<_> =
            ranges.map(|range| BitField { word: 0, shift: 0, width: width(range), low: range.low }).collect();

        // First fit, widest first: booleans fill the gaps, and stay in the order of declaration.
        let mut widest_first: Vec<_> = fields.iter_mut().filter(|field| field.width > 0).collect();
        widest_first.sort_by_key(|field| std::cmp::Reverse(field.width));
        let (mut used, mut last) = (vec![0], (0, 0));
        for field in widest_first {
            // The words that were too full for the last field are too full for another of its width.
            let first = if last.0 == field.width { last.1 } else { 0 };
            field.word = (first..used.len()).find(|&word| used[word] + field.width <= u64::BITS).unwrap_or(used.len());
            last = (field.width, field.word);
            used.resize(used.len().max(field.word + 1), 0);
            field.shift = used[field.word];
            used[field.word] += field.width;
        }
        let words = Words::holding(if let [only] = used[..] { only as usize } else { used.len() * 64 });
        Self { last_target: fields.remove(fields.len() - 1), fields, words }
    }

    pub fn is_wide(&self) -> bool {
        self.words.count > MOST_NARROW_WORDS
    }

    pub fn blank(&self) -> Bits {
        vec![0; self.words.count]
    }

    /// The bits that `facts` take.
    pub fn mask(&self, facts: impl IntoIterator<Item = FactId>) -> Bits {
        let mut mask = self.blank();
        for field in facts.into_iter().map(|fact| self.fields[fact]) {
            mask[field.word] |= field.mask() << field.shift;
        }
        mask
    }

    /// The bits of the facts that `clauses` read.
    pub fn read_by<'a>(&self, clauses: impl IntoIterator<Item = &'a Clause>) -> Bits {
        self.mask(clauses.into_iter().flat_map(|clause| clause.expr.facts()))
    }

    /// Cuts a list of booleans into runs, none of which crosses a multiple of 64 in the list.
    pub fn runs(&self, booleans: &[FactId]) -> Vec<Run> {
        let mut runs: Vec<Run> = Vec::new();
        for (position, &fact) in booleans.iter().enumerate() {
            let bits = self.fields[fact];
            match runs.last_mut() {
                Some(run) if position % 64 != 0 && run.bits.end() == (bits.word, bits.shift) => run.bits.width += 1,
                _ => runs.push(Run { position, bits }),
            }
        }
        runs
    }

    /// The bits that are set where the facts have these values.
    pub fn pack(&self, values: impl IntoIterator<Item = (FactId, i64)>) -> Bits {
        let mut packed = self.blank();
        for (fact, value) in values {
            let field = self.fields[fact];
            packed[field.word] |= field.stored(value) << field.shift;
        }
        packed
    }
}

impl BitField {
    pub fn mask(self) -> u64 {
        u64::MAX.checked_shr(64 - self.width).unwrap_or(0)
    }

    /// The word and the shift of the bit just above it.
    pub fn end(self) -> (usize, u32) {
        (self.word, self.shift + self.width)
    }

    pub fn stored(self, value: i64) -> u64 {
        value.wrapping_sub(self.low) as u64 & self.mask()
    }
}

impl Words {
    /// One `u32` if that is enough, else `u64`s.
    pub fn holding(bits: usize) -> Self {
        if bits <= 32 { Self { count: 1, width: 32 } } else { Self { count: bits.div_ceil(64), width: 64 } }
    }

    /// For the sets of goals, of which every agent has several.
    pub fn smallest(bits: usize) -> Self {
        if bits <= 16 { Self { count: 1, width: bits.next_power_of_two().max(8) as u32 } } else { Self::holding(bits) }
    }

    pub fn full(self) -> u64 {
        u64::MAX >> (64 - self.width)
    }

    /// The words with these bits set.
    pub fn set_of(self, members: impl IntoIterator<Item = usize>) -> Bits {
        let mut words = vec![0; self.count];
        for member in members {
            words[member / 64] |= 1 << (member % 64);
        }
        words
    }
}
