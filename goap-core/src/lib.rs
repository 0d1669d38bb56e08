//! Goal-oriented action planning with the domain in the compiler's hands.
//!
//! Declare facts, actions and goals with [`goap!`], and ask a [`Planner`] for a cheapest plan.
//! Nothing here allocates or panics.
//!
//! ```
//! use goap_core::{Planner, goap};
//!
//! goap! {
//!     domain kitchen {
//!         facts { water_hot: bool, tea: bool }
//!         action boil { cost: 3, effects: { water_hot = true } }
//!         action brew { requires: water_hot, effects: { tea = true } }
//!         action order_in { cost: 9, effects: { tea = true } }
//!         goal have_tea { wants: tea }
//!     }
//! }
//!
//! let mut planner = Planner::<kitchen::Domain, 64>::new();
//! let plan = planner.plan(kitchen::State::new(), kitchen::Goal::HaveTea)?;
//! assert_eq!(plan.actions(), [kitchen::Action::Boil, kitchen::Action::Brew]);
//! assert_eq!(plan.cost(), 4);
//! # Ok::<(), goap_core::PlanError>(())
//! ```
//!
//! An [`Agent`] carries plans out through the game's [`Actor`], and [`explain`] says why the planner
//! chose as it did.
//!
//! # Features
//!
//! All are off by default.
//!
//! | Feature | Adds |
//! |---|---|
//! | `alloc` | `HeapPlanner`, sized at run time |
//! | `std` | `alloc` |
//! | `serde` | Saving and loading states and agents, also across patches |
//! | `defmt` | Logging states, actions, plans and errors from firmware |
//! | `toml` | Tables in TOML files, beside CSV |

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod action_set;
mod agent;
mod condition;
mod crowd;
mod dice;
mod domain;
mod error;
pub mod explain;
mod formula;
mod hooks;
mod journeys;
#[cfg(feature = "defmt")]
mod log;
mod mechanism;
mod memory;
mod names;
mod outlook;
mod plan;
mod planner;
mod query;
mod queue;
mod route;
#[cfg(feature = "serde")]
mod save;
mod search;
mod sensor;
mod site;
mod sketch;
mod task;
mod time;
mod travel;
mod tuning;
mod value;

#[doc(hidden)]
#[path = "private/mod.rs"]
pub mod __private;

pub use action_set::ActionSet;
pub use agent::{
    Actor, ActorHooks, Agent, Claim, Event, Events, GoalEnd, Intent, Offer, Order, OrderError, Outcome, Phase,
    PlanReason, Stage, Stages, Standing, Status, Step, StepEnd, Waypoint,
};
pub use condition::Condition;
pub use crowd::Crowd;
pub use domain::{Domain, Named};
pub use error::{ParseError, PlanError, ValueError};
pub use hooks::Hooks;
pub use names::Names;
pub use plan::Plan;
pub use planner::{AnyPlanner, MAX_NODES, Planner, SearchStats, Storage, Ticket};
#[cfg(feature = "alloc")]
pub use planner::{HeapPlanner, SizeError};
pub use query::Query;
pub use queue::{Queue, QueueError};
pub use route::SearchRoute;
#[cfg(feature = "serde")]
pub use save::{Change, Changes, Checked, LoadError, Loadable, Migrated};
pub use sensor::Sensor;
pub use site::Site;
pub use tuning::{Tunable, Tuning, TuningError};
pub use value::{FactType, Value};

/// Compiles a domain of facts, actions and goals into a module.
///
/// The module holds `Domain`, `State`, `Flags`, `Action`, `Goal`, `Fact`, `Target`, and the
/// domain's own enums, constants, tunables and capabilities. The [crate's front page](crate) has an
/// example, and `docs/language.md` in the repository is the reference.
#[macro_export]
macro_rules! goap {
    ($($domain:tt)*) => {
        $crate::__private::compile! { $crate; $($domain)* }
    };
}
