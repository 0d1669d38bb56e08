//! What the compiler behind `goap!` and its runtime must agree on. Depend on `goap-core` instead:
//! nothing here is stable.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(target_pointer_width = "16")]
compile_error!(
    "goap! needs a target with pointers of 32 bits or more, since it counts nodes and table entries in `usize`"
);

pub mod backward;
pub mod blueprint;
mod bounds;
pub mod limits;
mod operator;
pub mod policy;
pub mod source;
pub mod structure;

pub use bounds::Bounds;
pub use operator::{Operator, pick};
