//! Rows from a CSV file, as spreadsheets save it.

use super::allowance::SEPARATOR;
use super::heading::{Heading, SEPARATORS, Slot};
use super::records::{Entry, Record, Records};
use super::{Fault, Row, Sheet, indices, is_number};
use crate::diagnostics::plain;
use crate::limits;
use crate::syntax::ast::Expr;

/// What a last row that adds up the others is called.
const TOTALS: [&str; 7] = ["total", "totals", "grandtotal", "sum", "summe", "gesamt", "totaal"];

impl Sheet<'_> {
    pub(super) fn csv_rows(&self) -> Result<Vec<Row>, Fault> {
        self.afford(self.file.text.matches(SEPARATORS).count() * SEPARATOR)?;
        let (separator, position) = self.find_heading()?;
        let mut records = Records::new(&self.file.text, separator).skip(position);
        let first = records.next().unwrap_or_default();
        // Two exports pasted together have the heading twice.
        let is_heading = |record: &Record| record.iter().map(|it| &it.text).eq(first.iter().map(|it| &it.text));
        let body: Vec<_> = records.filter(|record| !is_heading(record)).take(limits::VARIANTS + 1).collect();
        self.afford(first.len().saturating_mul(body.len() + self.columns.len()))?;
        let heading = self.heading(separator, first, &body)?;
        self.refuse_stray_quotes(&heading, &heading.record)?;
        if let [_, .., last] = &body[..]
            && let Some(name) = last.get(heading.names).filter(|name| TOTALS.contains(&plain(&name.text).as_str()))
        {
            let message = "this looks like a row of totals; remove it, or if it is a real row, move it up";
            return Err(self.fault(name, message.to_owned()));
        }
        let former_names = heading.record.iter().position(|entry| self.holds_former_names(&entry.text));
        let rows = body.iter().enumerate().map(|(position, record)| {
            let mut row = self.csv_row(&heading, record, position == 0)?;
            if let Some(entry) = former_names.and_then(|position| record.get(position)) {
                self.add_former_names(&mut row, &entry.text, entry.offset)?;
            }
            Ok(row)
        });
        rows.collect()
    }

    fn csv_row(&self, heading: &Heading, record: &Record, is_first: bool) -> Result<Row, Fault> {
        self.refuse_stray_quotes(heading, record)?;
        self.refuse_split_cells(heading, record)?;
        let mut row = match record.get(heading.names) {
            Some(name) => self.row(&name.text, name.offset)?,
            None => self.row("", record[0].offset)?,
        };
        for (entry, slot) in record.iter().zip(&heading.slots) {
            let Some(slot) = slot else { continue };
            // An array's blanks are left out, but for the first row's, through which each heading's keys are checked.
            let is_left_out = || indices(&self.columns[slot.column]) > 0 && (slot.keys.is_empty() || !is_first);
            if !entry.text.is_empty() || !is_left_out() {
                self.fill(&mut row.values[slot.column], slot, entry)?;
            }
        }
        Ok(row)
    }

    fn fill(&self, value: &mut Option<Expr>, slot: &Slot, entry: &Entry) -> Result<(), Fault> {
        let is_whole_array = slot.keys.len() < indices(&self.columns[slot.column]);
        // One value stands for all the elements, but `1,0` or `Log 2` is no such value.
        let has_words = || is_number(&self.columns[slot.column]) && entry.text.contains(' ');
        let is_a_list = entry.text.contains([':', ',', ';', '=']) || has_words();
        if is_whole_array && is_a_list {
            self.put_list(value, &slot.keys, &entry.text, entry.offset)
        } else {
            self.put(value, &slot.keys, self.cell(&entry.text, entry.offset), entry.offset)
        }
    }
}
