//! The domains and games behind `cargo run --example NAME`, where tests and benchmarks can reach them.

pub mod boat;
mod camp_domain;
mod point;
pub mod runner;

pub use camp_domain::camp;
pub use point::Point;
