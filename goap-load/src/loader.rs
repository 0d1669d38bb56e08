//! From files to a compiled domain.

use crate::class::Class;
use crate::diagnostic::{Diagnostic, LoadError, Severity};
use crate::loaded::{AnyLoaded, Loaded};
use crate::program::Program;
use crate::reading::{Origin, Reading, Visit};
use crate::registry;
use crate::source::Source;
use crate::stack::on_deep_stack;
use goap_compiler::compiled::CompiledDomain;
use goap_compiler::library::{self, Analysis, Finding};
use goap_compiler::model::Model;
use std::fmt;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use unicode_normalization::UnicodeNormalization;

const COMPILER_FAILED: &str =
    "the load panicked\nthis is a fault in goap! or in the source; please report it, with the files";

/// The files that make one domain, and the source that they may read from.
///
/// It holds no contents of files, so each load sees them as they are then.
#[derive(Clone)]
pub struct Loader {
    source: Arc<dyn Source>,
    roots: Vec<Origin>,
}

impl Loader {
    /// A domain with no files yet. Each path that its files name starts at the root of `source`.
    pub fn new(source: impl Source + 'static) -> Self {
        Self { source: Arc::new(source), roots: Vec::new() }
    }

    /// Adds a file of the source.
    #[must_use]
    pub fn file(self, path: impl Into<String>) -> Self {
        self.with(Origin::Source(path.into()))
    }

    /// Adds a string, which diagnostics call `name`. It hides any file of the source at that path.
    #[must_use]
    pub fn text(self, name: impl Into<String>, text: impl AsRef<str>) -> Self {
        self.with(Origin::Text { name: name.into(), text: text.as_ref().into() })
    }

    /// Adds a file from anywhere on the disk, such as one named on a command line. Never take `path` from a mod.
    /// What the file includes still comes from the source.
    #[must_use]
    pub fn outside_file(self, path: impl Into<PathBuf>) -> Self {
        self.with(Origin::Disk(path.into()))
    }

    fn with(mut self, root: Origin) -> Self {
        self.roots.push(root);
        self
    }

    /// Compiles the files into a domain of the size class `C`.
    ///
    /// # Errors
    ///
    /// If a file cannot be read, or the domain has an error or is too large for the class.
    pub fn load<C: Class>(&self) -> Result<Loaded<C>, LoadError> {
        self.load_any()?.into_class()
    }

    /// Compiles the files, and leaves the size class to be chosen by what they hold.
    ///
    /// # Errors
    ///
    /// If a file cannot be read or the domain has an error.
    pub fn load_any(&self) -> Result<AnyLoaded, LoadError> {
        let (lease, report) = self.analyze(|model| registry::enter(Program::new(model, library::compile(model))))?;
        AnyLoaded::new(lease, report)
    }

    /// Finds all that a load would, without building the planner's tables.
    ///
    /// # Errors
    ///
    /// If a file cannot be read or the domain has an error.
    pub fn check(&self) -> Result<Report, LoadError> {
        self.analyze(|_| Ok(())).map(|((), report)| report)
    }

    /// Whether a file in `report` is no longer what it was then. It reads each one again.
    pub fn has_changed(&self, report: &Report) -> bool {
        report.visits.iter().any(|visit| visit.is_outdated(&*self.source))
    }

    /// Compiles the domain, and gives what `keep` makes of it. The model has tokens, so it cannot leave its thread.
    /// An `Err` from `keep` becomes an error of the load.
    #[doc(hidden)]
    pub fn compile<T: Send>(
        &self,
        keep: impl Fn(&Model, CompiledDomain) -> Result<T, String> + Sync,
    ) -> Result<(T, Report), LoadError> {
        self.analyze(|model| keep(model, library::compile(model)))
    }

    /// The compiler gets a thread of its own, because it recurses as deep as a domain nests, and because whatever its
    /// tokens leave behind in a thread's memory goes with the thread.
    fn analyze<T: Send>(&self, finish: impl Fn(&Model) -> Result<T, String> + Sync) -> Result<(T, Report), LoadError> {
        on_deep_stack(|| self.analyze_here(&finish))
    }

    fn analyze_here<T>(&self, finish: impl Fn(&Model) -> Result<T, String>) -> Result<(T, Report), LoadError> {
        library::normalize_with(|name| name.nfc().collect());
        let mut reading = Reading::new(self.source.clone());
        let mut roots: Vec<_> = self.roots.iter().map(|root| reading.add_root(root)).collect();
        if roots.is_empty() {
            roots.push(Err("the domain has no files; give the loader one".to_owned()));
        }
        let reading = Rc::new(reading);
        let run = || {
            let Analysis { model, errors, warnings } = library::analyze(&self.domain_name(), reading.clone(), roots);
            (model.map(|model| finish(&model)), errors, warnings)
        };
        // Nothing that the compiler touches outlives a load, so a fault in it need not end the game.
        let (kept, mut errors, warnings) = panic::catch_unwind(AssertUnwindSafe(run))
            .unwrap_or_else(|_| (Some(Err(COMPILER_FAILED.to_owned())), Vec::new(), Vec::new()));
        let kept = kept.and_then(|kept| kept.map_err(|message| errors.push(Finding { message, excerpt: None })).ok());
        let errors = errors.into_iter().map(|error| Diagnostic::new(Severity::Error, error));
        let warnings = warnings.into_iter().map(|warning| Diagnostic::new(Severity::Warning, warning));
        let report = Report { diagnostics: errors.chain(warnings).collect(), visits: reading.visits.take() };
        match kept {
            Some(kept) => Ok((kept, report)),
            None => Err(LoadError { report }),
        }
    }

    /// The first file's name, without its folder and extension.
    fn domain_name(&self) -> String {
        let first = self.roots.first().map(|root| match root {
            Origin::Source(name) | Origin::Text { name, .. } => Path::new(name),
            Origin::Disk(path) => path,
        });
        first.and_then(Path::file_stem).map_or_else(|| "domain".into(), |stem| stem.to_string_lossy().into_owned())
    }
}

impl fmt::Debug for Loader {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Loader").field("files", &self.roots).finish_non_exhaustive()
    }
}

/// What a load found, and which files it read. It prints as its diagnostics.
#[derive(Clone, Debug)]
pub struct Report {
    diagnostics: Vec<Diagnostic>,
    visits: Vec<Visit>,
}

impl Report {
    /// Fails a load that the compiler had no objection to.
    pub(crate) fn refused(mut self, message: String) -> LoadError {
        self.diagnostics.insert(0, Diagnostic::new(Severity::Error, Finding { message, excerpt: None }));
        LoadError { report: self }
    }

    /// The errors and then the warnings, each in the order of the text.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Every file that was asked for, as diagnostics name it. One that is missing is here too.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.visits.iter().map(|visit| visit.name.as_str())
    }
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let rendered: Vec<_> = self.diagnostics.iter().map(Diagnostic::to_string).collect();
        formatter.write_str(&rendered.join("\n\n"))
    }
}
