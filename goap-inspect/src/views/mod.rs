//! What the page is shown, worked out from the store on the server's threads.

mod catalog;
mod detail;
pub mod domains;
mod filter;
mod graph;
mod json;
mod map;
mod obstacle;
pub mod overview;
mod supposition;
mod timeline;
pub mod what_if;
