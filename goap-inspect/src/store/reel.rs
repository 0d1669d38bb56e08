//! The ticks that are on their way to a recording.

use super::journal::Journal;
use super::lock::lock;
use crate::record::scene::Scene;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

/// While the disk is this far behind, in ticks or in agents, further ticks are left out. The game never waits for it.
const MOST_TICKS: usize = 4_096;
const MOST_AGENTS: usize = 300_000;

pub struct Shot {
    pub scene: Arc<Scene>,
    pub journal: Journal,
}

#[derive(Default)]
pub struct Reel {
    is_rolling: AtomicBool,
    shots: Mutex<Vec<Shot>>,
}

impl Reel {
    pub fn is_rolling(&self) -> bool {
        self.is_rolling.load(Ordering::Relaxed)
    }

    /// False if it was rolling already.
    pub fn start(&self) -> bool {
        !self.is_rolling.swap(true, Ordering::Relaxed)
    }

    pub fn stop(&self) {
        self.take();
        self.is_rolling.store(false, Ordering::Relaxed);
    }

    pub fn add(&self, shot: Shot) {
        let mut shots = lock(&self.shots);
        if shots.len() < MOST_TICKS && shots.len() * shot.scene.agents.len() < MOST_AGENTS {
            shots.push(shot);
        }
    }

    pub fn take(&self) -> Vec<Shot> {
        std::mem::take(&mut lock(&self.shots))
    }
}
