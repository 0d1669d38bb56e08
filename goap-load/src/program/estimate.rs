//! Reads the distance tables, as `emit/estimate.rs` in the compiler makes generated code do.

use super::{Program, field, stored};
use goap_compiler::compiled::{CompiledDomain, Digit, Group, IndexedTable};
use goap_core::__private::{DEAD_END, Field, Policy, Turn, entry, rebuilt_entry, rebuilt_total};

pub struct Estimates {
    /// Per table.
    readers: Vec<Reader>,
}

/// How to find a state's entry in one table.
struct Reader {
    /// The digits that are just bits of the state, with their strides.
    plain: Vec<(Field, u32)>,
    /// The positions of the others in the table's index.
    others: Vec<usize>,
    turns: Vec<Turn>,
}

impl Estimates {
    pub fn new(domain: &CompiledDomain) -> Self {
        Self { readers: domain.tables.iter().map(Reader::new).collect() }
    }
}

impl Reader {
    fn new(IndexedTable { table, index }: &IndexedTable) -> Self {
        let turns = table.turns.iter();
        let turns = turns.map(|it| Turn { action: it.action as u16, cost: it.cost as u32, shift: it.shift as i32 });
        let mut reader = Self { plain: Vec::new(), others: Vec::new(), turns: turns.collect() };
        for (position, (digit, stride)) in index.iter().enumerate() {
            match digit {
                Digit::Stored(bits) => reader.plain.push((field(*bits), *stride as u32)),
                _ => reader.others.push(position),
            }
        }
        reader
    }

    /// `None` unless exactly one boolean holds in each group that the table indexes.
    #[inline(always)]
    fn entry(&self, table: &IndexedTable, state: &[u64]) -> Option<u32> {
        let mut entry = self.plain.iter().map(|&(bits, stride)| stored(bits, state) * stride).sum();
        for (each, stride) in self.others.iter().map(|&position| &table.index[position]) {
            entry += digit(each, state)? * *stride as u32;
        }
        Some(entry)
    }
}

#[inline]
fn digit(digit: &Digit, state: &[u64]) -> Option<u32> {
    let read = |bits| u64::from(stored(field(bits), state));
    Some(match *digit {
        Digit::Stored(field) => read(field) as u32,
        Digit::Holder(ref group) => return holder(group, state),
        Digit::Clamp { field, first_end, last } => read(field).saturating_sub(first_end).min(last as u64) as u32,
        Digit::Compare { field, ref starts } | Digit::Search { field, ref starts } => {
            let value = read(field);
            starts.partition_point(|&start| start <= value) as u32
        }
        Digit::Lookup { field, ref classes } => entry::<1>(classes, read(field) as u32),
    })
}

#[inline]
fn holder(group: &Group, state: &[u64]) -> Option<u32> {
    let runs = group.iter().map(|run| (state[run.bits.word] >> run.bits.shift & run.bits.mask()) << run.position);
    let bits = runs.fold(0, |all, run| all | run);
    bits.is_power_of_two().then(|| bits.trailing_zeros())
}

impl Program {
    /// Under the default tuning.
    pub fn estimate(&self, goal: usize, state: &[u64]) -> u32 {
        let Some(goal) = self.compiled.goals.get(goal).filter(|goal| goal.wants.is_some()) else { return DEAD_END };
        let (mut greatest, mut is_dead_end) = (0, false);
        for sum in &goal.heuristic.sums {
            let mut total = 0;
            for &id in sum {
                let (indexed, reader) = (&self.compiled.tables[id], &self.estimates.readers[usize::from(id)]);
                let (Some(index), table) = (reader.entry(indexed, state), &indexed.table) else { return 0 };
                let (distance, dead_end) = match table.width {
                    1 => (entry::<1>(&table.bytes, index), 0xFF),
                    2 => (entry::<2>(&table.bytes, index), 0xFFFF),
                    3 => (entry::<3>(&table.bytes, index), 0xFF_FFFF),
                    _ => (entry::<4>(&table.bytes, index), u32::MAX),
                };
                is_dead_end |= table.has_dead_ends && distance == dead_end;
                total += u64::from(distance);
            }
            greatest = greatest.max(total);
        }
        if is_dead_end { DEAD_END } else { greatest.min(u64::from(DEAD_END) - 1) as u32 }
    }

    /// From `distances`, which hold the goal's tables one after another.
    pub fn rebuilt_estimate(&self, goal: usize, state: &[u64], distances: &[[u8; 4]]) -> Option<u32> {
        let heuristic = &self.compiled.goals.get(goal)?.heuristic;
        let (mut greatest, mut offset) = (0, 0);
        for sum in heuristic.blueprint.map(|_| &heuristic.sums)? {
            let mut total = 0;
            for &id in sum {
                let indexed = &self.compiled.tables[id];
                let index = self.estimates.readers[usize::from(id)].entry(indexed, state)?;
                total += rebuilt_entry(distances, offset + index);
                offset += (indexed.table.bytes.len() / indexed.table.width) as u32;
            }
            greatest = greatest.max(total);
        }
        Some(rebuilt_total(greatest))
    }

    /// Under the default tuning.
    #[inline]
    pub fn policy(&self, goal: usize, state: &[u64]) -> Option<Policy<'_>> {
        let id = self.compiled.goals.get(goal).filter(|goal| goal.wants.is_some())?.heuristic.policy?;
        let (indexed, reader) = (&self.compiled.tables[id], &self.estimates.readers[usize::from(id)]);
        let (entry, table) = (reader.entry(indexed, state)?, &indexed.table);
        Some(Policy { codes: &table.bytes, wide: table.width == 2, turns: &reader.turns, entry })
    }
}
