//! Tokens to a syntax tree. A slip is reported and skipped, so that the rest is still read.

mod amend;
pub mod ast;
mod atoms;
mod attributes;
mod expr;
mod fields;
mod files;
mod include;
mod input;
mod items;
mod lexer;
mod lint;
mod parser;
mod table;
mod text;
mod types;

pub use ast::Marker;
pub use atoms::outside_the_domain;
pub use attributes::{paths, unconditional_parts};
pub use expr::NO_MEMBERS;
pub use files::{Address, NOT_UTF8, Place, Store, is_garbled};
pub use input::{Input, Site};
pub use lexer::normalize_with;
pub use lint::Lint;

use crate::diagnostics::Diagnostics;

/// Gives nothing only where the domain has no name.
pub fn parse(diagnostics: &mut Diagnostics) -> Option<ast::Domain> {
    parser::Parser::new(diagnostics).domain().ok()
}
