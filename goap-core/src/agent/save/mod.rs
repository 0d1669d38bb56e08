//! An agent's save. `docs/agents/saves.md` describes the format.
//!
//! Each version adds a field at the end: version 2 a list of `extras`, and version 3 `claimed`. The latest is written,
//! and all are read.

mod candidates;
mod extras;
mod journeys;
mod read;
mod step;
mod write;

use crate::save::{Name, save_state};
use crate::{Domain, PlanError};
use serde::{Deserialize, Serialize, Serializer};

const FIRST_VERSION: u32 = 1;
const LATEST_VERSION: u32 = 3;

struct Facts<D: Domain>(D::State);

impl<D: Domain> Serialize for Facts<D> {
    fn serialize<W: Serializer>(&self, writer: W) -> Result<W::Ok, W::Error> {
        save_state::<D, W>(self.0, writer)
    }
}

/// What an agent knows of one goal. Those of which it knows nothing are left out.
///
/// `deserialize_with` makes a missing field an error, where `serde` would take it for `None`.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, bound = "")]
struct GoalNote<D: Domain> {
    goal: Name<D::Goal>,
    shift: i16,
    requested: bool,
    compare: bool,
    #[serde(deserialize_with = "Option::deserialize")]
    failed: Option<PlanError>,
    retry: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, bound = "")]
struct Rest<D: Domain> {
    action: Name<D::Action>,
    left_ns: u64,
}
