//! Pause, step and speed.

use crate::shared::lock;
use serde::{Deserialize, Serialize};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// How long a pause outlives the last request from a page.
const LEASE: Duration = Duration::from_secs(5);

/// How often a blocked game looks whether the lease has run out.
const NAP: Duration = Duration::from_millis(250);

const SPEEDS: std::ops::RangeInclusive<f64> = 0.01..=1000.0;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Command {
    Pause,
    Step,
    Resume,
    Speed(f64),
}

#[derive(Default)]
pub struct Pace {
    clock: Mutex<Clock>,
    changed: Condvar,
}

#[derive(Clone, Copy, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Clock {
    paused: bool,
    /// Whether the game asks before it ticks, without which it cannot be paused.
    can_pause: bool,
    /// `None` unless the game leaves its timing to the inspector.
    speed: Option<f64>,
    #[serde(skip)]
    steps: u32,
    #[serde(skip)]
    last_visit: Option<Instant>,
    #[serde(skip)]
    last_tick: Option<Instant>,
}

impl Clock {
    fn has_audience(&self, now: Instant) -> bool {
        self.last_visit.is_some_and(|visit| now.saturating_duration_since(visit) < LEASE)
    }

    fn obey(&mut self, command: Command) {
        match command {
            // One more tick runs, in which the game reports every agent in detail.
            Command::Pause if !self.paused => (self.paused, self.steps) = (true, 1),
            Command::Pause => {}
            Command::Step => (self.paused, self.steps) = (true, self.steps.saturating_add(1)),
            Command::Resume => (self.paused, self.steps) = (false, 0),
            Command::Speed(speed) => self.speed = self.speed.and(Some(speed)),
        }
    }

    fn take_turn(&mut self, now: Instant) -> bool {
        if !self.has_audience(now) {
            self.obey(Command::Resume);
        }
        let may_tick = !self.paused || self.steps > 0;
        (self.can_pause, self.steps) = (true, self.steps.saturating_sub(1));
        may_tick
    }
}

impl Pace {
    pub fn clock(&self) -> Clock {
        *lock(&self.clock)
    }

    pub fn is_paused(&self) -> bool {
        self.clock().paused
    }

    pub fn has_audience(&self) -> bool {
        self.clock().has_audience(Instant::now())
    }

    /// Notes that a page is still there.
    pub fn visit(&self) {
        lock(&self.clock).last_visit = Some(Instant::now());
    }

    pub fn command(&self, command: Command) -> Result<(), String> {
        if let Command::Speed(speed) = command
            && !SPEEDS.contains(&speed)
        {
            return Err(format!("the speed must be within {SPEEDS:?}"));
        }
        self.visit();
        lock(&self.clock).obey(command);
        self.changed.notify_all();
        Ok(())
    }

    pub fn take_turn(&self) -> bool {
        lock(&self.clock).take_turn(Instant::now())
    }

    pub fn wait(&self, tick_length: Duration) {
        let mut clock = lock(&self.clock);
        loop {
            let now = Instant::now();
            let period = tick_length.as_secs_f64() / *clock.speed.get_or_insert(1.0);
            let left = clock.last_tick.map_or(0.0, |last| period - (now - last).as_secs_f64());
            let is_early = left > 0.0 && !clock.paused;
            if !is_early && clock.take_turn(now) {
                clock.last_tick = Some(now);
                return;
            }
            let nap = if is_early { Duration::from_secs_f64(left.min(NAP.as_secs_f64())) } else { NAP };
            clock = self.changed.wait_timeout(clock, nap).unwrap_or_else(PoisonError::into_inner).0;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pause_ends_when_the_page_has_gone() {
        let start = Instant::now();
        let mut clock = Clock { last_visit: Some(start), ..Clock::default() };
        clock.obey(Command::Pause);
        let turns = [0, 1, 4, 5, 6].map(|seconds| clock.take_turn(start + Duration::from_secs(seconds)));
        assert_eq!(turns, [true, false, false, true, true]);
    }
}
