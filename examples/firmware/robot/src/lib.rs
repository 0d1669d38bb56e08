//! A courier robot, with nothing in it that is tied to one chip.

#![no_std]
#![forbid(unsafe_code)]

mod domain;
mod floor;
pub mod survey;
mod warehouse;
pub mod yard;

pub use domain::{courier, tabled};
pub use floor::run_shift;
pub use warehouse::{depot, large_depot};

use goap::Domain as _;

/// Room for any search in the courier's domain: `OutOfNodes` cannot happen.
pub const NODES: usize = courier::Domain::NODE_BOUND.unwrap();

/// The robot's planner.
pub type Planner = goap::Planner<courier::Domain, NODES>;
