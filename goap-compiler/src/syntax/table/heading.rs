//! The heading of a CSV file: where it is, and what the cells under each of its own fill in.

use super::allowance::SEPARATOR;
use super::keyed::{Key, words};
use super::records::{Entry, Record, Records};
use super::{Fault, Sheet, indices};
use crate::diagnostics::{listed, plain};
use crate::syntax::files::{NOT_UTF8, is_garbled};
use std::collections::BTreeSet;

/// A title or notes may come before the heading, which is sought among this many rows.
const HEADING_WITHIN: usize = 20;

pub const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];

pub struct Heading {
    pub separator: char,
    pub record: Record,
    /// The position of the rows' names.
    pub names: usize,
    /// One for each cell. A column that the domain does not declare is the designer's own, and has none.
    pub slots: Vec<Option<Slot>>,
}

/// What the cells under one heading fill in.
pub struct Slot {
    pub column: usize,
    pub keys: Vec<Key>,
}

impl Sheet<'_> {
    /// The separator under which some row looks most like a heading, and that row's position.
    pub(super) fn find_heading(&self) -> Result<(char, usize), Fault> {
        let mut best = None;
        for separator in SEPARATORS {
            for (position, record) in Records::new(&self.file.text, separator).take(HEADING_WITHIN).enumerate() {
                let likeness = self.likeness(&record);
                if likeness > best.and_then(|(most, _)| most) {
                    best = Some((likeness, (separator, position)));
                }
            }
        }
        best.map(|(_, found)| found).ok_or_else(|| {
            let columns = ["name"].into_iter().chain(self.columns.iter().map(|column| column.head.name.text.as_str()));
            let cure = format!("it must start with a heading that has {}", listed(columns, "and"));
            let message = match &self.file.text {
                text if text.trim().is_empty() => format!("the file is empty; {cure}"),
                text if text.contains('\0') => format!("this {NOT_UTF8}"),
                _ => format!("no row names the columns; {cure}"),
            };
            (self.site("", 0), message)
        })
    }

    /// The columns that a row names, whether it has `name`, and whether it is more than a title, which has one cell.
    fn likeness(&self, record: &Record) -> Option<(usize, bool, bool)> {
        let filled = || record.iter().filter(|entry| !entry.text.is_empty());
        let named = filled().filter(|entry| self.headed(entry).is_some()).count();
        let has_name = filled().any(|entry| plain(without_unit(&entry.text)) == "name");
        // UTF-16 has a NUL beside each letter.
        let is_text = !filled().any(|entry| entry.text.contains('\0'));
        (is_text && (named > 0 || self.columns.is_empty())).then(|| (named, has_name, filled().count() > 1))
    }

    /// The declared column that a heading starts with.
    fn headed(&self, entry: &Entry) -> Option<usize> {
        self.column(words(without_unit(&entry.text)).next()?)
    }

    pub(super) fn heading(&self, separator: char, record: Record, body: &[Record]) -> Result<Heading, Fault> {
        let names = self.name_position(&record, body)?;
        let slots = (0..record.len()).map(|position| self.slot(&record, position, body)).collect();
        let heading = Heading { separator, record, names, slots };
        self.refuse_repeated_columns(&heading)?;
        self.refuse_misspelt_columns(&heading)?;
        self.refuse_missing_columns(&heading)?;
        Ok(heading)
    }

    /// The column headed `name`, or else the table's first, which may have empty ones before it.
    fn name_position(&self, heading: &Record, body: &[Record]) -> Result<usize, Fault> {
        let is_free = |position: &usize| self.headed(&heading[*position]).is_none();
        let headed_name = |reading: fn(&str) -> &str| {
            (0..heading.len()).find(|position| plain(reading(&heading[*position].text)) == "name" && is_free(position))
        };
        let is_in_table =
            |&position: &usize| !heading[position].text.is_empty() || filled(body, position).count() * 2 > body.len();
        let first = (0..heading.len()).find(is_in_table).unwrap_or_default();
        let named = headed_name(|text| text).or_else(|| headed_name(without_unit));
        named.or(Some(first).filter(is_free)).ok_or_else(|| {
            self.fault(&heading[first], "the first column must name the rows; add one headed `name`".to_owned())
        })
    }

    fn slot(&self, heading: &Record, position: usize, body: &[Record]) -> Option<Slot> {
        let entry = &heading[position];
        let column = self.headed(entry)?;
        let (indices, bare) = (indices(&self.columns[column]), without_unit(&entry.text));
        // The brackets of `takes [Log]` hold a key, and those of `work [s]` a unit.
        let may_be_a_key = entry.text.ends_with(']') && words(bare).count() <= indices;
        let is_a_key = may_be_a_key
            && !(words(bare).count() == indices && filled(body, position).any(|cell| cell.text.contains(':')));
        let path = if is_a_key { &entry.text } else { bare };
        // Beside `work`, `work (old)` is the designer's own.
        let is_path =
            |other: &Entry| !self.spend(SEPARATOR + other.text.len() + path.len()) || plain(&other.text) == plain(path);
        if path != entry.text && heading.iter().any(is_path) {
            return None;
        }
        Some(Slot { column, keys: self.keys(words(path).skip(1), entry.offset) })
    }

    fn refuse_repeated_columns(&self, heading: &Heading) -> Result<(), Fault> {
        let mut seen = BTreeSet::new();
        for (entry, slot) in heading.record.iter().zip(&heading.slots) {
            let Some(Slot { column, keys }) = slot else { continue };
            if !seen.insert((column, keys.iter().map(|(key, _)| plain(key)).collect::<Vec<_>>())) {
                return Err(self.fault(entry, format!("the column `{}` comes twice; keep one", entry.text)));
            }
        }
        Ok(())
    }

    fn refuse_misspelt_columns(&self, heading: &Heading) -> Result<(), Fault> {
        let is_array = |column: usize| indices(&self.columns[column]) > 0;
        for entry in heading.unread().filter(|entry| self.headed(entry).is_none()) {
            let meant = words(without_unit(&entry.text)).next().and_then(|word| self.resembled(word));
            if let Some(column) = meant.filter(|&column| !heading.has(column) || is_array(column)) {
                let has_key = entry.text.contains(['.', '[', '_', ' ', ':', '-']);
                let element = if is_array(column) && has_key { ".Element" } else { "" };
                let meant = &self.columns[column].head.name.text;
                return Err(
                    self.fault(entry, format!("unknown column `{}`; did you mean `{meant}{element}`?", entry.text))
                );
            }
        }
        Ok(())
    }

    /// An array may be absent, unless a column that nothing reads may have been meant for it.
    fn refuse_missing_columns(&self, heading: &Heading) -> Result<(), Fault> {
        let unread = heading.unread().find(|entry| !self.holds_former_names(&entry.text));
        for (_, column) in self.columns.iter().enumerate().filter(|&(position, _)| !heading.has(position)) {
            let name = &column.head.name.text;
            if let Some(entry) = heading.unread().find(|entry| is_garbled(&entry.text) && !name.is_ascii()) {
                return Err(self.fault(entry, format!("`{}` {NOT_UTF8}", entry.text)));
            }
            if column.value.is_none() && (indices(column) == 0 || unread.is_some()) {
                let message = format!("the heading has no column `{name}`; add it, or give the column a default");
                return Err(self.fault(&heading.record[0], message));
            }
        }
        Ok(())
    }

    pub(super) fn fault(&self, entry: &Entry, message: String) -> Fault {
        (self.site(&entry.text, entry.offset), message)
    }
}

impl Heading {
    fn has(&self, column: usize) -> bool {
        self.slots.iter().flatten().any(|slot| slot.column == column)
    }

    /// The headings of the designer's own columns.
    fn unread(&self) -> impl Iterator<Item = &Entry> {
        let is_unread = |&position: &usize| position != self.names && self.slots[position].is_none();
        (0..self.record.len()).filter(is_unread).map(|position| &self.record[position]).filter(|it| !it.text.is_empty())
    }
}

fn filled(body: &[Record], position: usize) -> impl Iterator<Item = &Entry> {
    body.iter().filter_map(move |record| record.get(position)).filter(|entry| !entry.text.is_empty())
}

/// `work`, of `work [s]` or `work (s)`.
fn without_unit(heading: &str) -> &str {
    let before = |open, close| Some(heading.strip_suffix(close)?.rsplit_once(open)?.0.trim_end());
    before('(', ')').or_else(|| before('[', ']')).unwrap_or(heading)
}
