//! What the game and the server share.
//!
//! The server holds a lock that the game needs only to copy a pointer, a timeline or a small table, and never
//! while it talks to a browser or plans. So nothing that a browser does can keep the game waiting.

pub mod copies;
pub mod history;
pub mod lock;
pub mod pace;
pub mod step_times;
mod succession;
pub mod tunings;

use crate::record::event::AnyEvent;
use crate::record::key::AgentKey;
use crate::record::scene::{AgentRecord, Scene};
use copies::Copies;
use history::{History, Timeline};
use lock::lock;
use pace::Pace;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::SystemTime;
use step_times::StepTimes;
use tunings::Tunings;

/// Each open page watches one agent.
const MOST_WATCHED: usize = 4;

pub struct Store {
    pub title: String,
    /// Tells this run of the game from an earlier one on the same port.
    pub run: String,
    pub pace: Pace,
    pub tunings: Tunings,
    /// Whoever plans for the page holds this lock, so questions take one core at most.
    pub copies: Mutex<Copies>,
    history: Mutex<History>,
    step_times: Mutex<StepTimes>,
    scene: Mutex<Arc<Scene>>,
    /// The records of the scene before the latest, for the next frame to write over.
    spares: Mutex<Vec<AgentRecord>>,
    watched: Mutex<VecDeque<AgentKey>>,
}

impl Store {
    pub fn new(title: String) -> Self {
        Self {
            title,
            run: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos().to_string(),
            pace: Pace::default(),
            tunings: Tunings::default(),
            copies: Mutex::default(),
            history: Mutex::default(),
            step_times: Mutex::default(),
            scene: Mutex::default(),
            spares: Mutex::default(),
            watched: Mutex::default(),
        }
    }

    pub fn scene(&self) -> Arc<Scene> {
        lock(&self.scene).clone()
    }

    /// The number of the tick that is under way.
    pub fn next_tick(&self) -> u64 {
        lock(&self.scene).tick + 1
    }

    /// Makes `scene` the latest. A game may go on reporting while it is paused, and then no tick has passed.
    pub fn publish(&self, mut scene: Scene, has_ticked: bool) {
        let before = self.scene();
        scene.tick = before.tick + u64::from(has_ticked);
        let cast_changed = succession::inherit(&mut scene, &before, &mut lock(&self.step_times));
        lock(&self.history).prune(&scene, cast_changed);
        *lock(&self.scene) = Arc::new(scene);
        if let Some(before) = Arc::into_inner(before) {
            *lock(&self.spares) = before.agents;
        }
    }

    pub fn take_spares(&self) -> Vec<AgentRecord> {
        std::mem::take(&mut lock(&self.spares))
    }

    pub fn add_events(&self, key: AgentKey, events: Vec<AnyEvent>) {
        lock(&self.history).extend(key, events);
    }

    pub fn timeline(&self, key: AgentKey) -> Timeline {
        lock(&self.history).timeline(key)
    }

    pub fn step_times(&self) -> StepTimes {
        lock(&self.step_times).clone()
    }

    /// Asks the game for the details of an agent, from its next frame on.
    pub fn watch(&self, key: AgentKey) {
        let mut watched = lock(&self.watched);
        watched.retain(|&other| other != key);
        watched.push_front(key);
        watched.truncate(MOST_WATCHED);
    }

    pub fn watched(&self) -> Vec<AgentKey> {
        if self.pace.clock().has_audience() { lock(&self.watched).iter().copied().collect() } else { Vec::new() }
    }
}
