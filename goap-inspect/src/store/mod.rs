//! What the game and the server share.
//!
//! The server holds a lock that the game needs only to copy a pointer, a timeline or a small table, and never
//! while it talks to a browser or plans. So nothing that a browser does can keep the game waiting.

pub mod copies;
pub mod history;
pub mod journal;
pub mod load;
pub mod lock;
pub mod pace;
pub mod reel;
pub mod step_times;
pub mod story;
mod succession;
pub mod tunings;

use crate::record::event::AnyEvent;
use crate::record::key::AgentKey;
use crate::record::scene::{AgentRecord, Scene};
use crate::record::toll::Toll;
use copies::Copies;
use history::{History, Timeline};
use journal::Journal;
use load::Load;
use lock::lock;
use pace::Pace;
use reel::{Reel, Shot};
use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::SystemTime;
use step_times::StepTimes;
use story::{Moment, Span, Story};
use tunings::Tunings;

/// Each open page watches one agent.
const MOST_WATCHED: usize = 4;

/// A recording hands back several scenes at once.
const MOST_SPARE_SCENES: usize = 32;

pub struct Store {
    pub title: String,
    /// Tells this run of the game from an earlier one on the same port.
    pub run: String,
    pub pace: Pace,
    pub tunings: Tunings,
    /// Whoever plans for the page holds this lock, so questions take one core at most.
    pub copies: Mutex<Copies>,
    pub reel: Reel,
    /// Without a page, nothing is kept for one.
    has_page: bool,
    journal: Mutex<Journal>,
    load: Mutex<Load>,
    history: Mutex<History>,
    step_times: Mutex<StepTimes>,
    scene: Mutex<Arc<Scene>>,
    /// The records of earlier scenes, for the next frames to write over.
    spares: Mutex<Vec<Vec<AgentRecord>>>,
    watched: Mutex<VecDeque<AgentKey>>,
}

impl Store {
    pub fn new(title: String, has_page: bool) -> Self {
        Self {
            title,
            run: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos().to_string(),
            pace: Pace::default(),
            tunings: Tunings::default(),
            copies: Mutex::default(),
            reel: Reel::default(),
            has_page,
            journal: Mutex::default(),
            load: Mutex::default(),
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
    pub fn publish(&self, mut scene: Scene, has_ticked: bool, is_recorded: bool) {
        let before = self.scene();
        scene.tick = before.tick + u64::from(has_ticked);
        let cast_changed = succession::inherit(&mut scene, &before, &mut lock(&self.step_times));
        lock(&self.history).prune(&scene, cast_changed);
        let scene = Arc::new(scene);
        *lock(&self.scene) = scene.clone();
        self.recycle(before);
        if has_ticked {
            let journal = std::mem::take(&mut *lock(&self.journal));
            if self.has_page {
                lock(&self.load).add(scene.tick, &journal.tolls);
            }
            if is_recorded && self.reel.is_rolling() {
                self.reel.add(Shot { scene, journal });
            }
        }
    }

    /// Keeps the records of `scene`, if nothing else reads it.
    pub fn recycle(&self, scene: Arc<Scene>) {
        let Some(scene) = Arc::into_inner(scene) else { return };
        let mut spares = lock(&self.spares);
        if spares.len() < MOST_SPARE_SCENES {
            spares.push(scene.agents);
        }
    }

    pub fn take_spares(&self) -> Vec<AgentRecord> {
        lock(&self.spares).pop().unwrap_or_default()
    }

    pub fn add_events(&self, key: AgentKey, events: Vec<Arc<dyn AnyEvent>>, searches: impl Iterator<Item = Toll>) {
        self.note(|journal| {
            searches.for_each(|search| journal.add_search(search));
            if self.reel.is_rolling() {
                journal.events.extend(events.iter().map(|event| (key, event.clone())));
            }
        });
        if self.has_page {
            lock(&self.history).extend(key, events);
        }
    }

    /// Adds to the journal of the tick that is under way.
    pub fn note(&self, add: impl FnOnce(&mut Journal)) {
        let mut journal = lock(&self.journal);
        if !journal.is_full() {
            add(&mut journal);
        }
    }

    pub fn has_searched(&self, key: AgentKey) -> bool {
        lock(&self.journal).has_searched(key)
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

impl Story for Store {
    fn span(&self) -> Option<Span> {
        None
    }

    fn moment(&self, _: u64) -> Result<Moment, String> {
        Ok(Moment { scene: self.scene(), times: self.step_times() })
    }

    fn timeline(&self, agent: AgentKey, _: u64, seen: Option<u64>) -> Timeline {
        lock(&self.history).timeline(agent, seen)
    }

    fn load(&self, _: u64) -> Load {
        lock(&self.load).clone()
    }
}
