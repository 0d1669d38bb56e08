//! What the views read: a running game, or a recording of one.

use super::history::Timeline;
use super::load::Load;
use super::step_times::StepTimes;
use crate::record::key::AgentKey;
use crate::record::scene::Scene;
use serde::Serialize;
use std::sync::Arc;

/// The world after one tick.
#[derive(Clone)]
pub struct Moment {
    pub scene: Arc<Scene>,
    pub times: StepTimes,
}

/// The ticks that a recording holds.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Span {
    pub first: u64,
    pub last: u64,
    /// Whether it ends without having been finished.
    pub is_cut_off: bool,
    /// The ticks within it that were left out, because the disk was too slow.
    pub left_out: u64,
}

/// A running game has only its latest tick, and gives that for any.
pub trait Story {
    fn span(&self) -> Option<Span>;
    /// The last at or before `tick`.
    fn moment(&self, tick: u64) -> Result<Moment, String>;
    /// The agent's events up to `tick`. Where it can, it leaves out the first `seen`.
    fn timeline(&self, agent: AgentKey, tick: u64, seen: Option<u64>) -> Timeline;
    fn load(&self, tick: u64) -> Load;
}
