//! Actions that are left out of plans for a time.

use crate::__private::{Array, Bits};
use crate::Domain;

/// A few timers, each for a set of actions.
#[derive(Clone)]
pub(super) struct Rests<D: Domain> {
    /// Zero for a free timer, which has no actions.
    left: D::RestTimes,
    /// Each action's timer, counted from 1 and written in binary: plane `n` holds bit `n` for all actions.
    planes: D::RestPlanes,
}

impl<D: Domain> Rests<D> {
    pub const NONE: Self = Self { left: Array::ZERO, planes: Array::ZERO };

    #[cfg_attr(optimize_for_size, inline(never))]
    #[cfg_attr(not(optimize_for_size), inline)]
    pub fn resting(&self) -> D::ActionBits {
        self.planes.as_ref().iter().fold(Bits::ZERO, |all, &plane| plane.or(all))
    }

    pub fn left(&self, action: usize) -> u64 {
        let mut timers = self.left.as_ref().iter().enumerate();
        timers.find(|&(timer, _)| Self::actions_of(&self.planes, timer).contains(action)).map_or(0, |(_, &left)| left)
    }

    /// Of those of `actions` that rest, the one with the least time left.
    pub fn first_to_wake(&self, actions: D::ActionBits) -> Option<usize> {
        let (mut first, mut least) = (D::ActionBits::ZERO, u64::MAX);
        for (timer, &left) in self.left.as_ref().iter().enumerate() {
            let resting = Self::actions_of(&self.planes, timer).and(actions);
            // No two timers have the same time left.
            if left <= least && !resting.is_zero() {
                (first, least) = (resting, left);
            }
        }
        first.ones().next()
    }

    /// Replaces the rests of `actions`. With no timer free they share the one nearest in time, which
    /// then runs for the longer of the two: a rest is never cut short.
    pub fn set(&mut self, domain: D, actions: D::ActionBits, time: u64) {
        Self::assign(&mut self.planes, actions, 0);
        let mut nearest = None;
        let mut least_gap = u64::MAX;
        // A loaded domain has room for more timers than it may use.
        let timers = self.left.as_mut().get_mut(..domain.max_rests()).unwrap_or_default();
        for (timer, left) in timers.iter_mut().enumerate() {
            if Self::actions_of(&self.planes, timer).is_zero() {
                *left = 0;
            }
            // An equal timer comes first, then a free one. The low bit settles a tie between a longer
            // and a shorter, so the choice does not depend on the timers' order, which a save loses.
            let gap = if *left == 0 { 1 } else { left.abs_diff(time) << 1 | u64::from(*left < time) };
            if gap <= least_gap {
                (least_gap, nearest) = (gap, Some((timer, left)));
            }
        }
        if let Some((timer, left)) = nearest.filter(|_| time > 0) {
            *left = time.max(*left);
            Self::assign(&mut self.planes, actions, timer.wrapping_add(1));
        }
    }

    /// Whether a rest has ended.
    #[inline]
    pub fn pass(&mut self, time: u64) -> bool {
        let mut ended = false;
        for (timer, left) in self.left.as_mut().iter_mut().enumerate() {
            if *left > time {
                *left = left.wrapping_sub(time);
            } else if *left > 0 {
                let actions = Self::actions_of(&self.planes, timer);
                Self::assign(&mut self.planes, actions, 0);
                (*left, ended) = (0, true);
            }
        }
        ended
    }

    #[inline(never)]
    fn actions_of(planes: &D::RestPlanes, timer: usize) -> D::ActionBits {
        let (mut actions, mut code) = (D::ActionBits::FULL, timer.wrapping_add(1));
        for &plane in planes.as_ref() {
            actions = if code & 1 == 1 { actions.and(plane) } else { actions.without(plane) };
            code >>= 1;
        }
        actions
    }

    #[inline(never)]
    fn assign(planes: &mut D::RestPlanes, actions: D::ActionBits, mut code: usize) {
        for plane in planes.as_mut() {
            *plane = if code & 1 == 1 { plane.or(actions) } else { plane.without(actions) };
            code >>= 1;
        }
    }
}
