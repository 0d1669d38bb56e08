//! Lower bounds on a task's travel.
//!
//! A *place* is one of the targets that tours keep track of, and a *site* one of its candidates. Both have the
//! task's numbers, from 0. An *origin* counts sites from 1, and 0 is where the agent stands.

mod itinerary;
mod legs;
mod reach;
mod tour;
mod tree;

pub use itinerary::{Itineraries, Visit};
pub use legs::Ground;
pub use reach::cut_off;
pub use tour::{Tours, ToursRoom, remembered_tours};
