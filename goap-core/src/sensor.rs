//! Readings that are taken at their own rate.

use crate::time::nanos;
use core::time::Duration;

/// A reading that is taken afresh once per period and remembered in between.
///
/// Keep one in a character for what it alone senses, and in [`Actor::sense`](crate::Actor::sense)
/// write only what [`poll`](Self::poll) gives. An old reading would undo the steps finished since.
///
/// Keep one in the world, and [`update`](Self::update) it once a frame, for what all agents share.
/// They copy its [`value`](Self::value), and an action that changes it calls [`expire`](Self::expire).
///
/// ```
/// use core::time::Duration;
/// use goap_core::Sensor;
///
/// let mut is_day = Sensor::new(Duration::from_secs(1), false);
/// let frame = Duration::from_millis(400);
/// assert!(is_day.update(frame, || true));
/// assert!(!is_day.update(frame, || unreachable!("not due yet")));
/// assert!(*is_day.value());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct Sensor<V> {
    #[cfg_attr(feature = "serde", serde(rename = "period_ns"))]
    period: u64,
    /// Until the next reading; zero if it is due whatever the time.
    #[cfg_attr(feature = "serde", serde(rename = "left_ns"))]
    left: u64,
    value: V,
}

impl<V> Sensor<V> {
    /// A sensor that holds `value` until its first update, which takes a reading.
    pub const fn new(period: Duration, value: V) -> Self {
        Self { period: nanos(period), left: 0, value }
    }

    /// Puts off the first reading. Different delays spread many sensors' work over the frames.
    #[must_use]
    pub const fn delayed(mut self, delay: Duration) -> Self {
        self.left = nanos(delay);
        self
    }

    /// Lets `dt` pass, calls `read` if a reading is due, and says whether it did.
    #[inline]
    pub fn update(&mut self, dt: Duration, read: impl FnOnce() -> V) -> bool {
        let Some(late) = nanos(dt).checked_sub(self.left) else {
            self.left = self.left.wrapping_sub(nanos(dt));
            return false;
        };
        // Lateness is made up for, so that the rate holds when frames do not divide the period.
        let late = if self.left > 0 && late < self.period { late } else { 0 };
        self.left = self.period.wrapping_sub(late);
        self.value = read();
        true
    }

    /// As [`update`](Self::update), but gives the reading if it is a new one.
    #[inline]
    pub fn poll(&mut self, dt: Duration, read: impl FnOnce() -> V) -> Option<&V> {
        self.update(dt, read).then_some(&self.value)
    }

    /// The latest reading.
    #[inline]
    pub const fn value(&self) -> &V {
        &self.value
    }

    /// Makes the next update take a reading, as after an action that changed what it reads.
    pub const fn expire(&mut self) {
        self.left = 0;
    }
}
