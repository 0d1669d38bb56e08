//! Diagnostics for people and for editors. A closed pipe is no failure, so errors in writing are dropped.

use goap_load::{Diagnostic, Report, Severity};
use serde_json::{Value, json};
use std::fmt::Display;
use std::io::Write;

/// Writes a line to standard output.
pub fn say(line: impl Display) {
    _ = writeln!(std::io::stdout(), "{line}");
}

/// Writes each diagnostic to standard error, in colour if that is a terminal.
pub fn show_diagnostics(report: &Report) {
    let mut stream = anstream::stderr();
    for diagnostic in report.diagnostics() {
        _ = writeln!(stream, "{}\n", diagnostic.colored());
    }
}

pub fn diagnostics_as_json(report: &Report) -> Value {
    report.diagnostics().iter().map(as_json).collect()
}

fn as_json(diagnostic: &Diagnostic) -> Value {
    let location = diagnostic.location.as_ref();
    json!({
        "severity": if diagnostic.severity == Severity::Error { "error" } else { "warning" },
        "message": diagnostic.message,
        "help": diagnostic.help,
        "file": location.map(|location| &location.file),
        "line": location.map(|location| location.line),
        "column": location.map(|location| location.column),
        "end_line": location.map(|location| location.end_line),
        "end_column": location.map(|location| location.end_column),
        "rendered": diagnostic.to_string(),
    })
}
