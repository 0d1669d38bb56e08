//! The compiler's errors and warnings, as data and as text.

use crate::loader::Report;
use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use goap_compiler::library::{Excerpt, Finding};
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// Of a message, and of the lines quoted with it.
const LONGEST_SHOWN: usize = 8_192;

/// Why a domain did not load. It prints as its diagnostics.
#[derive(Clone)]
pub struct LoadError {
    pub(crate) report: Report,
}

impl LoadError {
    /// The diagnostics, of which at least one is an error, and the files that were read.
    pub fn report(&self) -> &Report {
        &self.report
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.report.fmt(formatter)
    }
}

/// As `Display`, since this is what `unwrap` and `main` print.
impl fmt::Debug for LoadError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "the domain did not load\n{self}")
    }
}

impl std::error::Error for LoadError {}

/// Whether a diagnostic stops the load.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// It does.
    Error,
    /// It does not.
    Warning,
}

/// One error or warning. It prints with its file, its line and the text underlined.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether it stops the load.
    pub severity: Severity,
    /// What is wrong, on one line.
    pub message: String,
    /// More about it, and what to do. It may have several lines.
    pub help: Option<String>,
    /// `None` if it is about no text, as when a file given to the loader is missing.
    pub location: Option<Location>,
}

/// A stretch of a file. Lines and columns count from 1, and a column is a `char`.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// As [`Source::label`](crate::Source::label) gives it.
    pub file: String,
    /// The line that it starts on.
    pub line: usize,
    /// The column that it starts at.
    pub column: usize,
    /// The line that it ends on.
    pub end_line: usize,
    /// The column after its end.
    pub end_column: usize,
    /// Its bytes in the file's text, which starts after any byte-order mark.
    pub range: Range<usize>,
    text: Arc<str>,
}

impl fmt::Debug for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}:{}:{}-{}:{}", self.file, self.line, self.column, self.end_line, self.end_column)
    }
}

impl Diagnostic {
    pub(crate) fn new(severity: Severity, Finding { message, excerpt }: Finding) -> Self {
        let message = printable(&message);
        let (message, help) = message.split_once('\n').map_or((&*message, None), |(first, rest)| (first, Some(rest)));
        let location = excerpt.map(|Excerpt { file, text, bytes, ends: [(line, column), (end_line, end_column)] }| {
            Location { file, line, column, end_line, end_column, range: bytes, text }
        });
        Self { severity, message: message.to_owned(), help: help.map(str::to_owned), location }
    }

    /// As it prints, with a terminal's codes for colour.
    pub fn colored(&self) -> String {
        self.render(&Renderer::styled())
    }

    fn render(&self, renderer: &Renderer) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let mut group = Group::with_title(level.primary_title(&self.message));
        if let Some(location) = &self.location {
            let path = printable(&location.file);
            group = match location.lines() {
                Some((lines, range)) => {
                    let snippet = Snippet::source(lines).line_start(location.line).path(path);
                    group.element(snippet.annotation(AnnotationKind::Primary.span(range)))
                }
                None => group.element(Origin::path(path).line(location.line).char_column(location.column)),
            };
        }
        let help = self.help.iter().flat_map(|help| help.lines()).map(|line| Level::HELP.message(line));
        renderer.render(&[group.elements(help)])
    }
}

impl Location {
    /// The lines that it is on, and its range within them. `None` if they are too long to show.
    fn lines(&self) -> Option<(String, Range<usize>)> {
        const BREAKS: [char; 2] = ['\n', '\r'];
        let Range { start, end } = self.range;
        let first = self.text[..start].rfind(BREAKS).map_or(0, |position| position + 1);
        let last = self.text[end..].find(BREAKS).map_or(self.text.len(), |position| end + position);
        if last - first > LONGEST_SHOWN {
            return None;
        }
        let unix = |range: Range<usize>| self.text[range].replace("\r\n", "\n").replace('\r', "\n");
        Some((unix(first..last), start - first..start - first + unix(start..end).len()))
    }
}

/// A mod's text must not steer the terminal that it is quoted on, nor flood it.
fn printable(text: &str) -> String {
    let shown = text.chars().take(LONGEST_SHOWN);
    let mut printable: String = shown.map(|it| if it.is_control() && it != '\n' { '\u{fffd}' } else { it }).collect();
    printable.extend(text.chars().nth(LONGEST_SHOWN).map(|_| " ..."));
    printable
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.render(&Renderer::plain()))
    }
}
