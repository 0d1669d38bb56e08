//! The plugin in a real `App`.

mod actions;
#[cfg(feature = "load")]
mod assets;
mod despawning;
mod effort;
#[path = "../../examples/miners/game.rs"]
mod game;
#[cfg(feature = "inspect")]
mod inspector;
mod journeys;
mod lifecycle;
#[cfg(feature = "inspect")]
mod map;
mod miners;
mod nearest;
mod orders;
#[cfg(feature = "inspect")]
mod page;
mod planning;
mod policies;
#[cfg(feature = "serde")]
mod saves;
mod sensing;
mod smithy;
#[cfg(feature = "inspect")]
mod stepping;
mod targets;
mod transforms;
mod travel;
mod tuning;
#[path = "../../examples/miners/valley.rs"]
mod valley;
mod woods;
