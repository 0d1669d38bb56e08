//! Runs [`goap!`] agents in Bevy.
//!
//! Add a [`GoapPlugin`] for each domain and give an entity a [`GoapAgent`]. Sensors and actions
//! are ordinary systems in the [`GoapSet`]s: a sensor writes the agent's facts, and an action reads
//! the entity's [`Activity`] and says when it is done.
//!
//! ```
//! # use {bevy_app::prelude::*, bevy_ecs::prelude::*, bevy_time::TimePlugin};
//! use goap_bevy::prelude::*;
//!
//! goap! {
//!     domain kitchen {
//!         facts { water_hot: bool, tea: bool }
//!         action boil { duration: 20ms, effects: { water_hot = true } }
//!         action brew { requires: water_hot, effects: { tea = true } }
//!         goal have_tea { wants: tea }
//!     }
//! }
//!
//! fn brew(mut cooks: Query<&mut Activity<kitchen::Domain>>) {
//!     for mut activity in cooks.iter_mut().filter(|activity| activity.is(kitchen::Action::Brew)) {
//!         activity.succeed();
//!     }
//! }
//!
//! let mut app = App::new();
//! app.add_plugins((TimePlugin, GoapPlugin::<kitchen::Domain>::new()));
//! app.add_systems(Update, brew.in_set(GoapSet::Act));
//! let cook = app.world_mut().spawn(GoapAgent::<kitchen::Domain>::default()).id();
//! while !app.world().get::<GoapAgent<kitchen::Domain>>(cook).unwrap().state().tea() {
//!     app.update();
//! }
//! ```
//!
//! The feature `inspect` adds `GoapInspectorPlugin`. With `serde` or `reflect` a game can save its agents
//! in mid-step. With `load` a domain can be an asset, with mods and hot reload.
//! `docs/bevy.md` in the repository is the guide.

#![forbid(unsafe_code)]

mod activity;
mod agent;
mod begin;
mod claims;
mod clock;
mod costs;
mod decide;
mod departure;
mod dismiss;
mod events;
#[cfg(feature = "inspect")]
mod inspect;
mod journal;
#[cfg(feature = "load")]
mod load;
mod odometer;
mod outbox;
mod pause;
mod planners;
mod plugin;
mod policy;
#[cfg(feature = "reflect")]
mod reflect;
mod reporter;
mod resume;
mod routes;
#[cfg(feature = "serde")]
mod save;
mod scout;
mod seniority;
mod settle;
mod stages;
mod target;
mod terrain;
mod transforms;
mod tunings;
mod underway;

pub use activity::Activity;
pub use agent::GoapAgent;
pub use claims::Claims;
pub use costs::Costs;
pub use events::{ActionEnded, ActionStarted, AgentEvent};
pub use goap_core::{self, goap};
#[cfg(feature = "load")]
pub use goap_load;
#[cfg(feature = "load")]
pub use load::{DomainLoaded, DomainRefused, LiveDomain};
pub use plugin::{GoapPlugin, GoapSet};
pub use policy::Policy;
pub use routes::Routes;
pub use target::GoapTarget;
pub use tunings::{TunedAs, Tunings};
#[cfg(feature = "inspect")]
pub use {
    goap_inspect::{Keep, RecordingError},
    inspect::{GoapInspector, GoapInspectorPlugin},
};

/// What most games need, for `use goap_bevy::prelude::*`.
pub mod prelude {
    #[cfg(feature = "inspect")]
    pub use crate::GoapInspectorPlugin;
    pub use crate::{ActionEnded, ActionStarted, Activity, AgentEvent, GoapAgent, GoapPlugin, GoapSet, GoapTarget};
    #[cfg(feature = "load")]
    pub use crate::{DomainLoaded, DomainRefused, LiveDomain};
    pub use goap_core::{Event as GoapEvent, GoalEnd, Outcome, StepEnd, goap};
}

// The guide is outside the package, and only doctests read it.
#[cfg(doctest)]
#[doc = include_str!("../../docs/bevy.md")]
struct Guide;
