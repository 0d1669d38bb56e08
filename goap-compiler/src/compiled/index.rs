//! How a packed state picks the entry of a table.

use super::{BitField, Packer, Run};
use crate::model::{Bounds, FactId};
use crate::tables::{Classifier, Table, Variable};
use std::collections::BTreeMap;

pub struct IndexedTable {
    pub table: Table,
    /// The entry's number is the sum of each digit times its stride.
    pub index: Vec<(Digit, usize)>,
}

/// The booleans of an exactly-one invariant.
pub type Group = Vec<Run>;

/// A number read from the state. Values here are stored ones, counted from the low end of their range.
pub enum Digit {
    Stored(BitField),
    /// Which of the group holds.
    Holder(Group),
    /// How far the value is past `first_end`, up to `last`.
    Clamp {
        field: BitField,
        first_end: u64,
        last: usize,
    },
    /// How many of `starts` the value has reached.
    Compare {
        field: BitField,
        starts: Vec<u64>,
    },
    /// The same, by a binary search.
    Search {
        field: BitField,
        starts: Vec<u64>,
    },
    /// The value's entry in `classes`.
    Lookup {
        field: BitField,
        classes: Vec<u8>,
    },
}

impl IndexedTable {
    /// The table says nothing unless exactly one boolean of each of these holds.
    pub fn groups(&self) -> impl Iterator<Item = &Group> {
        self.index.iter().filter_map(|(digit, _)| if let Digit::Holder(group) = digit { Some(group) } else { None })
    }
}

impl Packer<'_> {
    pub(super) fn indexed(&self, table: &Table) -> IndexedTable {
        let mut index = Vec::new();
        // Facts that lie side by side in the state and in the index are read as one. These may
        // still grow, and are found by where they end.
        let mut open: BTreeMap<(usize, u32), (BitField, usize)> = BTreeMap::new();
        let mut stride = 1;
        for variable in &table.variables {
            match variable {
                Variable::OneOf(facts) => index.push((Digit::Holder(self.layout.runs(facts)), stride)),
                Variable::Classes(fact, classes) if classes.len() as u64 == self.model.range(*fact).count() => {
                    let field = self.layout.fields[*fact];
                    let below = open.remove(&(field.word, field.shift));
                    let joined = below.and_then(|below| join(below, (field, stride)));
                    if joined.is_none() {
                        index.extend(below.map(|(field, stride)| (Digit::Stored(field), stride)));
                    }
                    open.insert(field.end(), joined.unwrap_or((field, stride)));
                }
                Variable::Classes(fact, classes) => index.push((self.class(*fact, classes), stride)),
            }
            stride *= variable.radix();
        }
        index.extend(open.into_values().map(|(field, stride)| (Digit::Stored(field), stride)));
        IndexedTable { table: table.clone(), index }
    }

    /// The position of the class that holds the fact's value.
    fn class(&self, fact: FactId, classes: &[Bounds]) -> Digit {
        let field = self.layout.fields[fact];
        let starts = classes[1..].iter().map(|class| field.stored(class.low)).collect();
        match Variable::classifier(classes) {
            Classifier::Clamp => {
                Digit::Clamp { field, first_end: field.stored(classes[0].high), last: classes.len() - 1 }
            }
            Classifier::Compare => Digit::Compare { field, starts },
            Classifier::Search => Digit::Search { field, starts },
            Classifier::Lookup => {
                let mut positions = Vec::new();
                for (class, position) in classes.iter().zip(0..=u8::MAX) {
                    positions.resize(positions.len() + class.count() as usize, position);
                }
                positions.resize(1 << field.width, 0);
                Digit::Lookup { field, classes: positions }
            }
        }
    }
}

/// Two adjacent fields with their strides as one, if the strides allow that and it fits a `u32`.
fn join((low, low_stride): (BitField, usize), (high, high_stride): (BitField, usize)) -> Option<(BitField, usize)> {
    let width = low.width + high.width;
    (low_stride << low.width == high_stride && width < 32).then_some((BitField { width, ..low }, low_stride))
}
