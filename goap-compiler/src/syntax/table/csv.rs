//! Rows from a CSV file, as spreadsheets save it.

use super::keyed::{Key, words};
use super::{Fault, Row, Sheet, is_array};
use crate::diagnostics::{listed, plain};
use crate::limits;
use csv_core::{ReadFieldResult, ReaderBuilder};

/// A title or notes may come before the heading, which is sought among this many rows.
const HEADING_WITHIN: usize = 20;

/// A cell, trimmed.
struct Entry {
    text: String,
    offset: usize,
    /// Whether it opens a quote that the file never closes.
    is_unclosed: bool,
}

type Record = Vec<Entry>;

/// What the cells under one heading fill in.
struct Slot {
    column: usize,
    keys: Vec<Key>,
}

impl Sheet<'_> {
    pub(super) fn csv_rows(&self) -> Result<Vec<Row>, Fault> {
        let (separator, position) = self.find_heading()?;
        let records = records(&self.file.text, separator, position + limits::VARIANTS + 2);
        if let Some(entry) = records.iter().flatten().find(|entry| entry.is_unclosed) {
            return Err((self.site("\"", entry.offset), "this quote is never closed".to_owned()));
        }
        let (heading, body) = (&records[position], &records[position + 1..]);
        let names = self.name_position(heading)?;
        let slots = self.slots(heading, names)?;
        if let [_, .., last] = body
            && let Some(name) = last.get(names)
            && matches!(plain(&name.text).as_str(), "total" | "totals" | "grandtotal" | "sum")
        {
            let message = "this looks like a row of totals; remove it, or if it is a real row, move it up";
            return Err((self.site(&name.text, name.offset), message.to_owned()));
        }
        let former_names = heading.iter().position(|entry| self.holds_former_names(&entry.text));
        let rows = body.iter().map(|record| {
            let mut row = self.csv_row(record, names, &slots)?;
            if let Some(entry) = former_names.and_then(|position| record.get(position)) {
                self.add_former_names(&mut row, &entry.text, entry.offset)?;
            }
            Ok(row)
        });
        rows.collect()
    }

    /// The separator under which some row names the most columns, and that row.
    fn find_heading(&self) -> Result<(u8, usize), Fault> {
        let names_column = |entry: &&Entry| words(&entry.text).next().and_then(|word| self.column(word)).is_some();
        let (mut most, mut best) = (0, None);
        for separator in *b",;\t" {
            for (position, record) in records(&self.file.text, separator, HEADING_WITHIN).iter().enumerate() {
                let named = record.iter().filter(names_column).count();
                if named > most || self.columns.is_empty() && best.is_none() {
                    (most, best) = (named, Some((separator, position)));
                }
            }
        }
        best.ok_or_else(|| {
            let columns = listed(self.columns.iter().map(|column| &column.head.name.text), "and");
            let problem = match &self.file.text {
                text if text.trim().is_empty() => "the file is empty",
                text if text.contains('\0') => "this is not UTF-8 text",
                _ => "no row names the columns",
            };
            (self.site("", 0), format!("{problem}; it must start with a heading that has `name`, {columns}"))
        })
    }

    /// The column headed `name`, or else the first.
    fn name_position(&self, heading: &Record) -> Result<usize, Fault> {
        let is_free = |entry: &Entry| words(&entry.text).next().and_then(|word| self.column(word)).is_none();
        let named = heading.iter().position(|entry| plain(&entry.text) == "name" && is_free(entry));
        named.or(is_free(&heading[0]).then_some(0)).ok_or_else(|| {
            let message = "the first column must name the rows; add one headed `name`";
            (self.site(&heading[0].text, heading[0].offset), message.to_owned())
        })
    }

    /// One for each heading. A column that the domain does not declare is the designer's own, and has none.
    fn slots(&self, heading: &Record, names: usize) -> Result<Vec<Option<Slot>>, Fault> {
        let slots: Vec<_> = heading.iter().map(|entry| self.slot(entry)).collect();
        let has = |column| slots.iter().flatten().any(|slot| slot.column == column);
        let fault = |entry: &Entry, message| Err((self.site(&entry.text, entry.offset), message));
        let mut seen = std::collections::BTreeSet::new();
        for (_, (entry, slot)) in heading.iter().zip(&slots).enumerate().filter(|&(position, _)| position != names) {
            let path: Vec<_> = words(&entry.text).map(plain).collect();
            if slot.is_some() && !seen.insert(path) {
                return fault(entry, format!("the column `{}` comes twice; keep one", entry.text));
            }
            let meant = words(&entry.text).next().filter(|_| slot.is_none()).and_then(|word| self.resembled(word));
            if let Some(column) = meant.filter(|&column| !has(column) || is_array(&self.columns[column])) {
                let (name, element) = (
                    &self.columns[column].head.name.text,
                    if is_array(&self.columns[column]) { ".Element" } else { "" },
                );
                return fault(entry, format!("unknown column `{}`; did you mean `{name}{element}`?", entry.text));
            }
        }
        let has_stray_elements =
            heading.iter().zip(&slots).any(|(entry, slot)| slot.is_none() && words(&entry.text).count() > 1);
        for (_, column) in self.columns.iter().enumerate().filter(|&(position, _)| !has(position)) {
            let may_be_absent = column.value.is_some() || is_array(column) && !has_stray_elements;
            if !may_be_absent {
                return fault(&heading[0], format!("the heading has no column `{}`; add it", column.head.name.text));
            }
        }
        Ok(slots)
    }

    fn slot(&self, heading: &Entry) -> Option<Slot> {
        let mut words = words(&heading.text);
        let column = self.column(words.next()?)?;
        Some(Slot { column, keys: self.keys(words, heading.offset) })
    }

    fn csv_row(&self, record: &Record, names: usize, slots: &[Option<Slot>]) -> Result<Row, Fault> {
        if let Some(extra) = record.iter().skip(slots.len()).find(|entry| !entry.text.is_empty()) {
            let message = "this row has more cells than the heading; put a cell that holds a separator in quotes";
            return Err((self.site(&extra.text, extra.offset), message.to_owned()));
        }
        let mut row = match record.get(names) {
            Some(name) => self.row(&name.text, name.offset)?,
            None => self.row("", record[0].offset)?,
        };
        for (entry, slot) in record.iter().zip(slots) {
            let Some(slot) = slot else { continue };
            let value = &mut row.values[slot.column];
            let indices = self.columns[slot.column].ty.as_ref().map_or(0, |ty| ty.indices.len());
            if slot.keys.len() < indices && entry.text.contains(':') {
                self.put_list(value, &slot.keys, &entry.text, entry.offset)?;
            } else {
                self.put(value, &slot.keys, self.cell(&entry.text, entry.offset))?;
            }
        }
        Ok(row)
    }
}

/// The first records that are not blank, up to `most`.
fn records(text: &str, separator: u8, most: usize) -> Vec<Record> {
    let mut reader = ReaderBuilder::new().delimiter(separator).build();
    let mut buffer = vec![0; text.len() + 1];
    let (mut records, mut record) = (Vec::new(), Record::new());
    let (mut start, mut position, mut length) = (0, 0, 0);
    while records.len() < most {
        let (result, read, written) = reader.read_field(&text.as_bytes()[position..], &mut buffer[length..]);
        position += read;
        length += written;
        let record_end = match result {
            ReadFieldResult::Field { record_end } => record_end,
            ReadFieldResult::InputEmpty => continue,
            ReadFieldResult::OutputFull | ReadFieldResult::End => break,
        };
        // The reader passes over line ends on its way to the first field of a record.
        let raw = &text[start..position];
        let raw = if record.is_empty() { raw.trim_start_matches(['\r', '\n']) } else { raw };
        record.push(Entry {
            text: String::from_utf8_lossy(&buffer[..length]).trim().to_owned(),
            offset: position - raw.len(),
            is_unclosed: raw.starts_with('"') && raw.matches('"').count() % 2 == 1,
        });
        (start, length) = (position, 0);
        if record_end {
            let record = std::mem::take(&mut record);
            records.extend(record.iter().any(|entry| !entry.text.is_empty()).then_some(record));
        }
    }
    records
}
