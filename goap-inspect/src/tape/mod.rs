//! Recordings: their format, the thread that writes one, and the reading of one.
//!
//! A file is [`block::MAGIC`], a version and then blocks. What is in a block is postcard, compressed with deflate, of
//! the types in [`stretch`] and those of `record` that they name. To change any of those is to make a new version, but
//! an enum may gain variants at its end.

mod block;
mod encoder;
pub mod error;
mod file;
pub mod playback;
pub mod reader;
mod stretch;
pub mod writer;
