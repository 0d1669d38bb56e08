//! Actions that are left out of plans for a time.

use crate::__private::Bits;
use crate::Domain;

const TIMERS: usize = 4;

/// A few timers, each for a set of actions, so that an agent does not grow with its domain.
#[derive(Clone)]
pub(super) struct Rests<D: Domain> {
    /// Zero for a free timer, whose set is empty.
    left: [u64; TIMERS],
    actions: [D::ActionBits; TIMERS],
}

impl<D: Domain> Rests<D> {
    pub const NONE: Self = Self { left: [0; TIMERS], actions: [Bits::ZERO; TIMERS] };

    #[inline]
    pub fn resting(&self) -> D::ActionBits {
        self.actions.iter().fold(Bits::ZERO, |all, &actions| actions.or(all))
    }

    pub fn left(&self, action: usize) -> u64 {
        self.left.iter().zip(&self.actions).find(|(_, actions)| actions.contains(action)).map_or(0, |(&left, _)| left)
    }

    /// Replaces the action's rest. With no timer free it shares the one nearest in time, which
    /// then runs for the longer of the two: a rest is never cut short.
    pub fn set(&mut self, action: usize, time: u64) {
        let mut nearest = None;
        let mut least_gap = u64::MAX;
        for (left, actions) in self.left.iter_mut().zip(&mut self.actions) {
            actions.set(action, false);
            if actions.is_zero() {
                *left = 0;
            }
            // An equal timer comes first, then a free one. No two tie, so their order never shows.
            let gap = if *left == 0 { 1 } else { left.abs_diff(time) << 1 | u64::from(*left < time) };
            if gap <= least_gap {
                (least_gap, nearest) = (gap, Some((left, actions)));
            }
        }
        if let Some((left, actions)) = nearest.filter(|_| time > 0) {
            *left = time.max(*left);
            actions.set(action, true);
        }
    }

    /// Whether a rest has ended.
    #[inline]
    pub fn pass(&mut self, time: u64) -> bool {
        let mut ended = false;
        for (left, actions) in self.left.iter_mut().zip(&mut self.actions) {
            if *left > time {
                *left = left.wrapping_sub(time);
            } else if *left > 0 {
                (*left, *actions, ended) = (0, Bits::ZERO, true);
            }
        }
        ended
    }
}
