//! Diagnostics for people and for editors. A closed pipe is no failure, so errors in writing are dropped.

use crate::Status;
use goap_load::{Diagnostic, Report, Severity};
use serde_json::{Value, json};
use std::fmt::Display;
use std::io::Write;

/// Writes a line to standard output.
pub fn say(line: impl Display) {
    _ = writeln!(std::io::stdout(), "{line}");
}

/// Writes an error that is about no file to standard error, in colour if that is a terminal.
pub fn refuse(why: impl Display) -> Status {
    let style = anstyle::AnsiColor::BrightRed.on_default().bold();
    _ = writeln!(anstream::stderr(), "{style}error{style:#}: {why}");
    Status::BadInput
}

/// `no errors`, `1 error` or `2 errors`.
pub fn count(count: usize, noun: &str) -> String {
    match count {
        0 => format!("no {noun}s"),
        1 => format!("1 {noun}"),
        _ => format!("{count} {noun}s"),
    }
}

pub fn on_one_line(Diagnostic { location, message, .. }: &Diagnostic) -> String {
    location.as_ref().map_or_else(|| message.clone(), |at| format!("{}:{}: {message}", at.file, at.line))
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
