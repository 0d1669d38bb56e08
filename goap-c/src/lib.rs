//! `libgoap`: loaded domains, the planner and its agents behind a C interface. `docs/engines.md` is the manual.
//!
//! The comments on public items become those of `include/goap.h`. After a change to one, run
//! `cargo run --package goap-c-bindings`.

#![allow(unsafe_code)]
// Every function has the same contract, which stands at the top of the header.
#![allow(clippy::missing_safety_doc)]

// In the order of the header.
pub mod status;

pub mod ids;

pub mod domain;

pub mod state;

pub mod hooks;

pub mod query;

pub mod planner;

pub mod agent;

pub mod control;

pub mod events;

pub mod saves;

pub mod inspector;

mod boundary;

// One class for the whole library, since each would be another copy of the planner and the agent.
#[cfg(feature = "huge")]
use goap_load::Huge as Class;
#[cfg(all(feature = "large", not(feature = "huge")))]
use goap_load::Large as Class;
#[cfg(not(any(feature = "small", feature = "large", feature = "huge")))]
use goap_load::Medium as Class;
#[cfg(all(feature = "small", not(any(feature = "large", feature = "huge"))))]
use goap_load::Small as Class;

/// cbindgen:ignore
type Domain = goap_load::Domain<Class>;
/// cbindgen:ignore
type State = goap_load::State<Class>;
/// cbindgen:ignore
type Agent = goap_core::Agent<Domain>;
