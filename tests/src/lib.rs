//! What several tests share.

#[cfg(doctest)]
mod docs;
mod rustc;

pub use rustc::check_file;
