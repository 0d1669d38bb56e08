//! The compiler behind `goap!`. Depend on `goap-core`, which re-exports it.
//!
//! The stages run one way: `syntax` -> `model` -> `check` -> `tables` -> `emit`.

#![forbid(unsafe_code)]

mod model;
