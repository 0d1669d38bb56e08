//! Runs the code in the manual as doctests.

#[doc = include_str!("../../docs/planner.md")]
struct Planner;
