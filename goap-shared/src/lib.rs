//! What the compiler behind `goap!` and its runtime must agree on. Depend on `goap-core` instead:
//! nothing here is stable.

#![no_std]
#![forbid(unsafe_code)]

pub mod structure;
