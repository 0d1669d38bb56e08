//! What a recording keeps of a tick. Timelines reach far back, so the entries are read when a file is opened. A
//! picture is read only when it is sought.

use crate::record::change::Change;
use crate::record::event::Told;
use crate::record::key::AgentKey;
use crate::record::scene::MapTarget;
use crate::record::toll::Toll;
use crate::store::step_times::StepTimes;
use serde::{Deserialize, Serialize};

#[derive(Deserialize, Serialize)]
pub struct Entry {
    pub tick: u64,
    pub events: Vec<(AgentKey, Told, Facts)>,
    pub tolls: Vec<Toll>,
}

/// The facts that went with an event.
#[derive(Deserialize, Serialize)]
pub enum Facts {
    /// An agent's first event has these, and under a cap its first from each opening stretch on.
    All(Vec<i32>),
    /// Those that differ from the agent's event before.
    Changed(Vec<(u32, i32)>),
}

/// `None` stands for what is as it was in the picture before.
#[derive(Deserialize, Serialize)]
pub struct Picture {
    /// Each agent, and whether it has left the game.
    pub cast: Option<Vec<(AgentKey, bool)>>,
    /// For each of the cast. One that is new starts from a blank record.
    pub changes: Vec<Vec<Change>>,
    pub targets: Option<Vec<MapTarget>>,
    pub counters: Option<Vec<(String, String)>>,
    pub times: Option<StepTimes>,
}
