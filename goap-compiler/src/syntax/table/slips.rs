//! Slips that leave a CSV file well formed, but with cells or rows where their writer did not put them.

use super::heading::Heading;
use super::records::{Entry, Form, Record};
use super::{Fault, Sheet, indices, is_number, is_optional, row_name};

const QUOTE_THE_CELL: &str = "put a cell that holds a separator in quotes";

impl Sheet<'_> {
    /// A quote that is meant as text, as in `"6 plank`, runs on to the next quote and takes in all between.
    pub(super) fn refuse_stray_quotes(&self, heading: &Heading, record: &Record) -> Result<(), Fault> {
        for (position, entry) in record.iter().enumerate() {
            if entry.form == Form::Quoted {
                let pieces = entry.text.matches([heading.separator, '\n', '\r']).count();
                self.afford(pieces.saturating_mul(heading.record.len() + record.len()))?;
            }
            let problem = match entry.form {
                Form::Unclosed => "this quote is never closed",
                Form::Misquoted if entry.text.contains([heading.separator, '\n', '\r']) => {
                    "this quote runs on into another cell"
                }
                Form::Quoted if self.hides_rows(heading, record, position) => {
                    "this quote runs on over what look like other rows; if it is one cell, put it on one line"
                }
                Form::Quoted if hides_cells(heading, record, position) => {
                    "this quote runs on over what look like other cells; if it is one, end the row with its empty cells"
                }
                _ => continue,
            };
            let cure = r#"a quote that is part of the text is written twice, within quotes: `"""6 plank"`"#;
            return Err((self.site("\"", entry.offset), format!("{problem}\n{cure}")));
        }
        Ok(())
    }

    /// Whether two or more of the lines that a quoted cell spans would be rows without the quotes.
    fn hides_rows(&self, heading: &Heading, record: &Record, position: usize) -> bool {
        let text = &record[position].text;
        if !text.contains(['\n', '\r']) {
            return false;
        }
        let mut lines: Vec<Vec<_>> =
            text.split(['\n', '\r']).map(|line| line.split(heading.separator).collect()).collect();
        let last = lines.len() - 1;
        lines[0].splice(..0, record[..position].iter().map(|entry| entry.text.as_str()));
        lines[last].extend(record[position + 1..].iter().map(|entry| entry.text.as_str()));
        lines.iter().filter(|cells| self.looks_like_a_row(heading, cells)).count() > 1
    }

    fn looks_like_a_row(&self, heading: &Heading, cells: &[&str]) -> bool {
        let cell = |position: usize| cells.get(position).map_or("", |cell| cell.trim());
        let slots = heading.slots.iter().enumerate().filter_map(|(position, slot)| Some((position, slot.as_ref()?)));
        let required = slots
            .map(|(position, slot)| (position, &self.columns[slot.column]))
            .filter(|(_, column)| !is_optional(column));
        let numbers: Vec<_> = required.clone().filter(|(_, column)| is_number(column)).collect();
        let has_its_numbers = !numbers.is_empty()
            && numbers.iter().all(|&(position, _)| {
                cell(position).trim_start_matches('-').starts_with(|first: char| first.is_ascii_digit())
            });
        let has_its_cells = cells.len() == heading.record.len() || cells.len() > 1 && numbers.is_empty();
        let is_prose = !is_spaced(heading) && cells[1..].iter().any(|cell| cell.starts_with(' '));
        row_name(cell(heading.names)).is_some() && (has_its_numbers || has_its_cells && !is_prose)
    }

    /// A separator within a cell that has no quotes moves all the later cells along.
    pub(super) fn refuse_split_cells(&self, heading: &Heading, record: &Record) -> Result<(), Fault> {
        let width = heading.record.len();
        let splits_a_number =
            || record.windows(2).find(|pair| is_split_number(&pair[0], &pair[1])).map(|pair| &pair[1]);
        let extra = record.iter().skip(width).find(|entry| !entry.text.is_empty());
        if let Some(extra) = extra.or_else(|| splits_a_number().filter(|_| record.len() > width)) {
            return Err(self.fault(extra, format!("this row has more cells than the heading; {QUOTE_THE_CELL}")));
        }
        for (position, slot) in heading.slots.iter().enumerate() {
            let (Some(slot), Some([list, next])) = (slot, record.get(position..position + 2)) else { continue };
            let is_a_list = list.form != Form::Quoted
                && slot.keys.len() < indices(&self.columns[slot.column])
                && list.text.contains(':');
            let is_unheaded = heading.record.get(position + 1).is_some_and(|entry| entry.text.is_empty());
            if is_a_list && next.text.contains(':') && (is_unheaded || next.form == Form::Spaced && !is_spaced(heading))
            {
                return Err(
                    self.fault(next, format!("this looks like the rest of the list before it; {QUOTE_THE_CELL}"))
                );
            }
        }
        Ok(())
    }
}

/// Whether the record is short by just the separators within a quoted cell that nothing reads.
fn hides_cells(heading: &Heading, record: &Record, position: usize) -> bool {
    let hidden = record[position].text.split(heading.separator).skip(1);
    let hidden = hidden.filter(|cell| is_spaced(heading) || !cell.starts_with(' ')).count();
    let mut later = heading.slots.iter().skip(position);
    hidden > 0
        && record.len() + hidden == heading.record.len()
        && later.next().is_some_and(Option::is_none)
        && later.any(Option::is_some)
}

/// Whether this file puts a space after each separator, as prose does.
fn is_spaced(heading: &Heading) -> bool {
    heading.record.iter().skip(1).any(|entry| entry.form == Form::Spaced)
}

/// `1` and `200`, of `1,200`.
fn is_split_number(left: &Entry, right: &Entry) -> bool {
    let is_digits = |entry: &Entry| entry.text.trim_start_matches('-').bytes().all(|digit| digit.is_ascii_digit());
    right.form == Form::Bare && right.text.len() == 3 && !left.text.is_empty() && is_digits(left) && is_digits(right)
}
