//! What the page is shown, worked out from the store on the server's threads.

mod catalog;
mod climb;
mod detail;
pub mod domains;
mod filter;
pub mod graph;
mod json;
mod load;
mod map;
mod obstacle;
pub mod overview;
mod price;
mod probe;
mod remainder;
mod supposition;
mod timeline;
pub mod what_if;
