//! The domains and games behind `cargo run --example NAME`, where tests and benchmarks can reach them.

pub mod boat;
mod camp_domain;
pub mod hospital;
pub mod orchard;
mod point;
pub mod refuge;
pub mod runner;
pub mod village;

pub use camp_domain::camp;
pub use point::Point;
