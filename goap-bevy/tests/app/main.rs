//! The plugin in a real `App`.

mod actions;
mod despawning;
mod effort;
#[path = "../../examples/miners/game.rs"]
mod game;
#[cfg(feature = "inspect")]
mod inspector;
mod miners;
mod orders;
mod planning;
mod sensing;
mod smithy;
mod targets;
#[path = "../../examples/miners/valley.rs"]
mod valley;
