//! `goap check`.

use crate::files::Files;
use crate::{Status, output};
use goap_load::{Report, Severity};
use serde_json::json;

/// Report a domain's errors and warnings, and run its `check` blocks
///
/// The status is 0 for a sound domain, even one with warnings, and 2 for bad input.
#[derive(clap::Args)]
pub struct Check {
    #[command(flatten)]
    files: Files,

    /// Print one JSON object, for editors
    #[arg(long)]
    json: bool,
}

impl Check {
    pub fn run(&self) -> Status {
        let checked = self.files.loader().check();
        let report = checked.as_ref().unwrap_or_else(|error| error.report());
        if self.json {
            let (diagnostics, files) = (output::diagnostics_as_json(report), report.files().collect::<Vec<_>>());
            output::say(json!({ "ok": checked.is_ok(), "diagnostics": diagnostics, "files": files }));
        } else {
            output::show_diagnostics(report);
            output::say(summary(report));
        }
        if checked.is_ok() { Status::Success } else { Status::BadInput }
    }
}

fn summary(report: &Report) -> String {
    let [errors, warnings] = [(Severity::Error, "error"), (Severity::Warning, "warning")].map(|(severity, noun)| {
        output::count(report.diagnostics().iter().filter(|diagnostic| diagnostic.severity == severity).count(), noun)
    });
    format!("{errors}, {warnings}")
}
