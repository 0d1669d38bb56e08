//! The forms that say a thing once, and those that bring in the game's own types and data.

#![deny(warnings)]

mod includes;
mod mods;
mod ranges;
mod reuse;
mod tables;
mod tuning;
mod wide;
