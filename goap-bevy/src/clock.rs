//! Whether time passes for agents, and how much.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_time::{Time, Virtual};
use std::time::Duration;

#[derive(SystemParam)]
pub(crate) struct Clock<'w> {
    time: Option<Res<'w, Time>>,
    game_time: Option<Res<'w, Time<Virtual>>>,
}

impl Clock<'_> {
    pub fn delta(&self) -> Result<Duration> {
        let time =
            self.time.as_ref().ok_or("GoapPlugin needs a clock: add MinimalPlugins, DefaultPlugins or TimePlugin")?;
        Ok(time.delta())
    }

    /// The same all through a frame. A game that steps its fixed clock by hand during a pause is not paused for that step.
    pub fn is_paused(&self) -> bool {
        self.game_time.as_ref().is_some_and(|time| time.was_paused())
            && self.time.as_ref().is_some_and(|time| time.delta().is_zero())
    }
}
