//! What the game and the server share.
//!
//! The server holds a lock only to copy a pointer or one timeline, and never while it talks to a
//! browser or plans. So nothing that a browser does can keep the game waiting.

use crate::catalog::Catalog;
use crate::history::History;
use crate::pace::Pace;
use crate::scene::{Copies, Key, Scene};
use goap_core::Domain;
use std::any::TypeId;
use std::collections::VecDeque;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

/// Each open page watches one agent.
const MOST_WATCHED: usize = 4;

/// Built by the server when it first needs it.
pub type LazyCatalog = Arc<LazyLock<Catalog>>;

pub struct Shared {
    pub title: String,
    pub pace: Pace,
    pub history: Mutex<History>,
    /// Whoever plans for the page holds this lock, so questions take one core at most.
    pub copies: Mutex<Copies>,
    scene: Mutex<Arc<Scene>>,
    domains: Mutex<Vec<(TypeId, LazyCatalog)>>,
    watched: Mutex<VecDeque<Key>>,
}

/// No update here can be left half done, so a panic elsewhere does not spoil the data.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Shared {
    pub fn new(title: String) -> Self {
        Self {
            title,
            pace: Pace::default(),
            history: Mutex::default(),
            copies: Mutex::default(),
            scene: Mutex::default(),
            domains: Mutex::default(),
            watched: Mutex::default(),
        }
    }

    /// The number of `D`, in order of first appearance.
    pub fn domain<D: Domain>(&self) -> usize {
        let mut domains = lock(&self.domains);
        domains.iter().position(|(id, _)| *id == TypeId::of::<D>()).unwrap_or_else(|| {
            domains.push((TypeId::of::<D>(), Arc::new(LazyLock::new(Catalog::of::<D>))));
            domains.len() - 1
        })
    }

    pub fn catalogs(&self) -> Vec<LazyCatalog> {
        lock(&self.domains).iter().map(|(_, catalog)| catalog.clone()).collect()
    }

    pub fn scene(&self) -> Arc<Scene> {
        lock(&self.scene).clone()
    }

    /// The number of the tick that is under way.
    pub fn next_tick(&self) -> u64 {
        lock(&self.scene).tick + 1
    }

    pub fn publish(&self, mut scene: Scene) {
        let before = self.scene();
        scene.tick = before.tick + 1;
        let cast_changed = scene.inherit(&before);
        lock(&self.history).prune(&scene, cast_changed);
        *lock(&self.scene) = Arc::new(scene);
    }

    /// Asks the game for the details of an agent, from its next frame on.
    pub fn watch(&self, key: Key) {
        let mut watched = lock(&self.watched);
        watched.retain(|&other| other != key);
        watched.push_front(key);
        watched.truncate(MOST_WATCHED);
    }

    pub fn watched(&self) -> Vec<Key> {
        if self.pace.has_audience() { lock(&self.watched).iter().copied().collect() } else { Vec::new() }
    }
}
