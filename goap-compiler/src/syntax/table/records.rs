//! A CSV file cut into cells, with where each was and how it was quoted.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

pub struct Entry {
    /// Trimmed.
    pub text: String,
    pub offset: usize,
    pub form: Form,
}

/// How a cell stands in the file.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Bare,
    /// Bare, and after a space.
    Spaced,
    Quoted,
    /// It opens a quote that is closed before the cell ends.
    Misquoted,
    /// It opens a quote that the file never closes.
    Unclosed,
}

pub type Record = Vec<Entry>;

/// The records that are not blank.
pub struct Records<'t> {
    text: &'t str,
    position: usize,
    separator: char,
    reader: Reader,
    buffer: Vec<u8>,
}

impl<'t> Records<'t> {
    pub fn new(text: &'t str, separator: char) -> Self {
        let reader = ReaderBuilder::new().delimiter(separator as u8).build();
        Self { text, position: 0, separator, reader, buffer: vec![0; text.len() + 1] }
    }

    /// The next cell, and whether it ends its record.
    fn entry(&mut self, is_first: bool) -> Option<(Entry, bool)> {
        let rest = &self.text[self.position..];
        let rest = if is_first { rest.trim_start_matches(['\r', '\n']) } else { rest };
        // People type a space between a separator and a quote, after which the reader would take the quote for text.
        let unspaced = rest.trim_start_matches(' ');
        let offset = self.text.len() - if unspaced.starts_with('"') { unspaced.len() } else { rest.len() };
        self.position = offset;
        let mut length = 0;
        let is_last = loop {
            let (input, output) = (&self.text.as_bytes()[self.position..], &mut self.buffer[length..]);
            let (result, read, written) = self.reader.read_field(input, output);
            (self.position, length) = (self.position + read, length + written);
            match result {
                ReadFieldResult::Field { record_end } => break record_end,
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::OutputFull | ReadFieldResult::End => return None,
            }
        };
        let raw = &self.text[offset..self.position];
        let form = form(raw, self.separator);
        if length == 0 {
            return Some((Entry { text: String::new(), offset, form }, is_last));
        }
        // The reader would make `12` of `"1"2`.
        let text = if form == Form::Misquoted {
            without_end(raw, self.separator).into()
        } else {
            String::from_utf8_lossy(&self.buffer[..length])
        };
        Some((Entry { text: text.trim().to_owned(), offset, form }, is_last))
    }
}

impl Iterator for Records<'_> {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        let mut record = Record::new();
        loop {
            let (entry, is_last) = self.entry(record.is_empty())?;
            record.push(entry);
            if is_last && record.iter().any(|entry| !entry.text.is_empty()) {
                return Some(record);
            } else if is_last {
                record.clear();
            }
        }
    }
}

fn without_end(raw: &str, separator: char) -> &str {
    raw.strip_suffix(separator).unwrap_or(raw).trim_end()
}

fn form(raw: &str, separator: char) -> Form {
    match raw.as_bytes() {
        [b' ', ..] => Form::Spaced,
        [b'"', ..] => match without_end(&raw[1..], separator).replace("\"\"", "").split_once('"') {
            Some((_, "")) => Form::Quoted,
            Some(_) => Form::Misquoted,
            None => Form::Unclosed,
        },
        _ => Form::Bare,
    }
}
