//! The game's own state machine, which decides what to ask of the agent.

use super::picker::Goal;

const PECKISH: u32 = 200;
const STARVING: u32 = 900;

/// What a picker feels like doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    /// Just fed, and out to sell.
    Thrifty,
    /// Will sell or eat, whichever is less trouble.
    Peckish,
    /// Will only eat.
    Starving,
    /// Done for the day.
    Sleepy,
}

impl Mood {
    /// The next state, given the ticks since the last meal.
    pub(super) fn next(self, is_day: bool, hunger: u32) -> Self {
        match self {
            _ if !is_day => Self::Sleepy,
            Self::Thrifty if hunger >= PECKISH => Self::Peckish,
            Self::Peckish if hunger >= STARVING => Self::Starving,
            Self::Peckish | Self::Starving if hunger < PECKISH => Self::Thrifty,
            Self::Sleepy => Self::Thrifty,
            same => same,
        }
    }

    /// The goals to request, of which the agent pursues the cheapest.
    pub fn goals(self) -> &'static [Goal] {
        match self {
            Self::Thrifty => &[Goal::Earn],
            Self::Peckish => &[Goal::Earn, Goal::Dine],
            Self::Starving => &[Goal::Dine],
            Self::Sleepy => &[Goal::PassTheNight],
        }
    }
}
