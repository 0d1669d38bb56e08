//! Pause, step and speed.

use super::lock::lock;
use serde::{Deserialize, Serialize};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// The time between the server's calls to [`Pace::beat`].
pub const BEAT: Duration = Duration::from_millis(250);

/// How long a pause outlives the last request from a page: five seconds. It is counted in beats and not read from
/// a clock, so that the time for which a debugger has stopped the process does not count.
const LEASE_BEATS: u32 = 20;

const SPEEDS: std::ops::RangeInclusive<f64> = 0.01..=1000.0;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum PaceCommand {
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
    pub paused: bool,
    /// Whether the game asks before it ticks, without which it cannot be paused.
    can_pause: bool,
    /// `None` unless the game leaves its timing to the inspector.
    speed: Option<f64>,
    /// Whether `should_tick` last said no.
    #[serde(skip)]
    pub is_holding: bool,
    #[serde(skip)]
    ticks_granted: u32,
    #[serde(skip)]
    lease_left: u32,
    #[serde(skip)]
    last_tick: Option<Instant>,
}

impl Clock {
    pub fn has_audience(&self) -> bool {
        self.lease_left > 0
    }

    fn obey(&mut self, command: PaceCommand) {
        match command {
            // One more tick runs, in which the game reports every agent in detail.
            PaceCommand::Pause if !self.paused => (self.paused, self.ticks_granted) = (true, 1),
            PaceCommand::Pause => {}
            PaceCommand::Step => (self.paused, self.ticks_granted) = (true, self.ticks_granted.saturating_add(1)),
            PaceCommand::Resume => (self.paused, self.ticks_granted) = (false, 0),
            PaceCommand::Speed(speed) => self.speed = self.speed.and(Some(speed)),
        }
    }

    fn grant_tick(&mut self) -> bool {
        self.can_pause = true;
        self.is_holding = self.paused && self.ticks_granted == 0;
        self.ticks_granted = self.ticks_granted.saturating_sub(1);
        !self.is_holding
    }
}

impl Pace {
    pub fn clock(&self) -> Clock {
        *lock(&self.clock)
    }

    /// Notes that a page is still there.
    pub fn visit(&self) {
        lock(&self.clock).lease_left = LEASE_BEATS;
    }

    /// Runs the lease down, and ends a pause that no page is left to end.
    pub fn beat(&self) {
        let mut clock = lock(&self.clock);
        clock.lease_left = clock.lease_left.saturating_sub(1);
        if clock.paused && !clock.has_audience() {
            clock.obey(PaceCommand::Resume);
            self.changed.notify_all();
        }
    }

    pub fn command(&self, command: PaceCommand) -> Result<(), String> {
        if let PaceCommand::Speed(speed) = command
            && !SPEEDS.contains(&speed)
        {
            return Err(format!("the speed must be within {SPEEDS:?}"));
        }
        self.visit();
        lock(&self.clock).obey(command);
        self.changed.notify_all();
        Ok(())
    }

    pub fn grant_tick(&self) -> bool {
        lock(&self.clock).grant_tick()
    }

    pub fn wait(&self, tick_length: Duration) {
        let mut clock = lock(&self.clock);
        loop {
            let now = Instant::now();
            let period = tick_length.as_secs_f64() / *clock.speed.get_or_insert(1.0);
            let left = clock.last_tick.map_or(0.0, |last| period - (now - last).as_secs_f64());
            let is_early = left > 0.0 && !clock.paused;
            if !is_early && clock.grant_tick() {
                clock.last_tick = Some(now);
                return;
            }
            let nap = if is_early { Duration::from_secs_f64(left.min(BEAT.as_secs_f64())) } else { BEAT };
            clock = self.changed.wait_timeout(clock, nap).unwrap_or_else(PoisonError::into_inner).0;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pause_ends_when_the_page_has_gone() {
        let pace = Pace::default();
        pace.command(PaceCommand::Pause).unwrap();
        let may_tick_after = |beats| {
            (0..beats).for_each(|_| pace.beat());
            pace.grant_tick()
        };
        assert_eq!([0, 0, LEASE_BEATS - 1, 1, 1].map(may_tick_after), [true, false, false, true, true]);
    }
}
