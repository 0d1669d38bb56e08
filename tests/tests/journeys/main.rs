//! Time and travel: journeys with effects, opening hours, routes that facts open, and targets that facts pick.

mod agents;
mod apron;
mod harbour;
mod hatches;
mod plans;
mod properties;
mod rounds;
mod village;
