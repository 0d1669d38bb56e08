//! Loads `goap!` domains while a game runs, with the macro's checks and errors.
//!
//! A loaded domain is planned and run by `goap-core`'s own planner and agent. `docs/loading.md` in the repository is
//! the manual.
//!
//! ```
//! use goap_load::{Loaded, Loader, Memory};
//!
//! let text = "
//!     facts { water_hot: bool, tea: bool }
//!     action boil { cost: 3, effects: { water_hot = true } }
//!     action brew { requires: water_hot, effects: { tea = true } }
//!     goal have_tea { wants: tea }
//! ";
//! let kitchen: Loaded = Loader::new(Memory::new()).text("kitchen.goap", text).load()?;
//! let plan = kitchen.planner(64)?.plan(kitchen.state(), kitchen.goal("have_tea")?)?;
//! assert_eq!(plan.to_string(), "boil, brew (cost 4)");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod adopt;
mod class;
mod diagnostic;
mod domain;
mod loaded;
mod loader;
mod names;
mod program;
mod reading;
mod registry;
mod rules;
mod source;
mod stack;
mod state;
mod text;
mod watcher;

pub use adopt::AdoptError;
pub use class::{Class, Huge, Large, Medium, Small};
pub use diagnostic::{Diagnostic, LoadError, Location, Severity};
pub use domain::Domain;
pub use loaded::{AnyLoaded, Loaded, Visitor};
pub use loader::{Loader, Report};
pub use names::{Action, Fact, Goal, Target};
pub use source::{Folder, Memory, Source};
pub use state::State;
pub use text::TextError;
pub use watcher::Watcher;

#[cfg(doctest)]
#[doc = include_str!("../../docs/loading.md")]
struct Manual;
