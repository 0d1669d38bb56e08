//! The manual's doctests.

#[cfg(doctest)]
mod docs;
