//! Loads `goap!` domains while a game runs, with the macro's checks and errors.

#![forbid(unsafe_code)]

mod diagnostic;
mod loader;
mod reading;
mod source;

pub use diagnostic::{Diagnostic, LoadError, Location, Severity};
pub use loader::{Loader, Report};
pub use source::{Folder, Memory, Source};
