//! The compiler's errors and warnings, as data and as text.

use crate::loader::Report;
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use goap_compiler::library::{Excerpt, Finding};
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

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
        let snippet = self.location.as_ref().map(|location| {
            let underline = AnnotationKind::Primary.span(location.range.clone());
            Snippet::source(&*location.text).path(&location.file).annotation(underline)
        });
        let help = self.help.as_ref().map(|help| Level::HELP.message(help));
        renderer.render(&[Group::with_title(level.primary_title(&self.message)).elements(snippet).elements(help)])
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.render(&Renderer::plain()))
    }
}
