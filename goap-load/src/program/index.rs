//! Finds a state's entry in the distance tables, as `emit/estimate.rs` in the compiler makes generated code do.

use super::{field, stored};
use goap_compiler::compiled::{BitField, Digit, Group, IndexedTable};
use goap_core::__private::{Field, entry};
use std::collections::BTreeMap;

/// The tables of one [`Bundle`].
pub const LANES: usize = 8;

/// Single bits share a window of at most this many.
const SHARED_WIDTH: u32 = 6;

/// A wider fact that is cut into classes gets no window.
const WIDEST_FACT: u32 = 8;

type Row = [u32; LANES];

/// `None` unless exactly one boolean holds in each group that the table indexes.
#[inline]
pub fn entry_in(table: &IndexedTable, state: &[u64]) -> Option<u32> {
    table.index.iter().map(|(digit, stride)| Some(read(digit, state)? * *stride as u32)).sum()
}

#[inline]
fn read(digit: &Digit, state: &[u64]) -> Option<u32> {
    match *digit {
        Digit::Holder(ref group) => holder(group, state),
        Digit::Stored(bits)
        | Digit::Clamp { field: bits, .. }
        | Digit::Compare { field: bits, .. }
        | Digit::Search { field: bits, .. }
        | Digit::Lookup { field: bits, .. } => Some(class(digit, stored(field(bits), state))),
    }
}

/// The digit, where its field holds `value`.
#[inline]
fn class(digit: &Digit, value: u32) -> u32 {
    match digit {
        Digit::Stored(_) | Digit::Holder(_) => value,
        Digit::Clamp { first_end, last, .. } => u64::from(value).saturating_sub(*first_end).min(*last as u64) as u32,
        Digit::Compare { starts, .. } | Digit::Search { starts, .. } => {
            starts.partition_point(|&start| start <= value.into()) as u32
        }
        Digit::Lookup { classes, .. } => entry::<1>(classes, value),
    }
}

#[inline]
pub fn holder(group: &Group, state: &[u64]) -> Option<u32> {
    let runs = group.iter().map(|run| (state[run.bits.word] >> run.bits.shift & run.bits.mask()) << run.position);
    let bits = runs.fold(0, |all, run| all | run);
    bits.is_power_of_two().then(|| bits.trailing_zeros())
}

/// The entries in a few tables at once.
///
/// Reading each digit of each table would take most of a search's time. But an entry's number is a sum, so a window of
/// adjacent bits can have a row for each of its values, with what that adds in every table.
#[derive(Default)]
pub struct Bundle {
    /// Each with the first of its rows.
    windows: Vec<(Field, usize)>,
    rows: Vec<Row>,
    /// The digits that no window covers: a lane, and a position in its table's index.
    others: Vec<(usize, usize)>,
}

impl Bundle {
    /// It takes its rows out of `spare_rows`, and has none once those are spent.
    pub fn new(tables: &[&IndexedTable], spare_rows: &mut usize) -> Self {
        let (mut bundle, mut bits, mut facts) = (Self::default(), BTreeMap::new(), BTreeMap::new());
        for (lane, table) in tables.iter().enumerate() {
            for (position, (digit, stride)) in table.index.iter().enumerate() {
                let stride = *stride as u32;
                let mut weigh = |field: BitField, weight: &dyn Fn(u32) -> u32| {
                    for bit in 0..field.width {
                        bits.entry((field.word, field.shift + bit)).or_insert([0; LANES])[lane] += weight(bit) * stride;
                    }
                };
                match *digit {
                    _ if *spare_rows == 0 => bundle.others.push((lane, position)),
                    Digit::Stored(field) => weigh(field, &|bit| 1 << bit),
                    Digit::Holder(ref group) => {
                        group.iter().for_each(|run| weigh(run.bits, &|bit| run.position as u32 + bit));
                    }
                    Digit::Clamp { field, .. }
                    | Digit::Compare { field, .. }
                    | Digit::Search { field, .. }
                    | Digit::Lookup { field, .. }
                        if field.width <= WIDEST_FACT =>
                    {
                        let rows = facts.entry(field).or_insert_with(|| vec![[0; LANES]; 1 << field.width]);
                        (0..).zip(rows).for_each(|(value, row)| row[lane] += class(digit, value) * stride);
                    }
                    _ => bundle.others.push((lane, position)),
                }
            }
        }
        facts.into_iter().for_each(|(field, rows)| bundle.add_window(field, rows));
        bundle.add_bits(bits);
        *spare_rows = spare_rows.saturating_sub(bundle.rows.len());
        bundle
    }

    /// Takes what each bit adds, by its word and its shift.
    fn add_bits(&mut self, mut bits: BTreeMap<(usize, u32), Row>) {
        while let Some(&(word, shift)) = bits.keys().next() {
            let later = bits.split_off(&(word, shift + SHARED_WIDTH));
            let width = bits.keys().last().map_or(0, |&(_, last)| last + 1 - shift);
            let row = |value: u32| {
                let ones = bits.iter().filter(|((_, bit), _)| value >> (bit - shift) & 1 == 1);
                ones.fold([0; LANES], |sum, (_, row)| plus(sum, row))
            };
            self.add_window(BitField { word, shift, width, low: 0 }, (0..1 << width).map(row).collect());
            bits = later;
        }
    }

    fn add_window(&mut self, bits: BitField, rows: Vec<Row>) {
        self.windows.push((field(bits), self.rows.len()));
        self.rows.extend(rows);
    }

    /// Exactly one boolean must hold in each group that the tables index.
    #[inline(always)]
    pub fn entries<'a>(&self, table: impl Fn(usize) -> &'a IndexedTable, state: &[u64]) -> Row {
        let rows = self.windows.iter().map(|&(bits, first)| &self.rows[first + stored(bits, state) as usize]);
        let mut entries = rows.fold([0; LANES], plus);
        for &(lane, position) in &self.others {
            let (digit, stride) = &table(lane).index[position];
            entries[lane] += read(digit, state).unwrap_or(0) * *stride as u32;
        }
        entries
    }
}

#[inline(always)]
fn plus(sum: Row, row: &Row) -> Row {
    std::array::from_fn(|lane| sum[lane].wrapping_add(row[lane]))
}
