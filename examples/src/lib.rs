//! The domains and games behind `cargo run --example NAME`, where tests and benchmarks can reach them.

pub mod boat;
pub mod colony;
pub mod hospital;
pub mod orchard;
mod point;
pub mod refuge;
pub mod runner;
pub mod town;
pub mod village;

pub use goap_camp::camp;
pub use point::Point;
