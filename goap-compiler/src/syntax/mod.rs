//! Tokens to a syntax tree. A slip is reported and skipped, so that the rest is still read.

pub mod ast;
mod attributes;
mod expr;
mod fields;
mod items;
mod parser;
mod source;

pub use attributes::{Attributes, Lint, Marker};
pub use source::{Site, Source};

use crate::diagnostics::Diagnostics;

/// Gives nothing only where the domain has no name.
pub fn parse(diagnostics: &mut Diagnostics) -> Option<ast::Domain> {
    parser::Parser::new(diagnostics).domain().ok()
}
