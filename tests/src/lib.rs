//! What several tests share.

#[cfg(doctest)]
mod docs;
