//! The domains and games behind `cargo run --example NAME`, where tests and benchmarks can reach them.

mod camp_domain;

pub use camp_domain::camp;
