//! How many agents are on each goal.

use crate::__private::Array;
use crate::{Agent, Domain, Event, Events, Named};
use core::fmt;

/// A count of the agents on each goal, for spreading them over the work.
///
/// Before an agent's tick, [`spread`](Self::spread) it; afterwards, [`record`](Self::record) its
/// events. The next agent then already knows what this one chose.
#[derive(Clone, Copy)]
pub struct Crowd<D: Domain> {
    counts: D::GoalCounts,
    /// That of the first goal that it counted.
    domain: D,
}

impl<D: Domain> Crowd<D> {
    /// Nobody on any goal.
    pub const fn new() -> Self {
        Self { counts: Array::ZERO, domain: D::ANY }
    }

    /// The count for agents that are under way already, as after loading a game.
    pub fn of<'a, T: 'a>(agents: impl IntoIterator<Item = &'a Agent<D, T>>) -> Self {
        let mut crowd = Self::new();
        agents.into_iter().filter_map(Agent::goal).for_each(|goal| crowd.add(goal, 1));
        crowd
    }

    /// How many agents are pursuing `goal`.
    #[inline]
    pub fn on(&self, goal: D::Goal) -> u32 {
        self.counts.as_ref().get(goal.__index()).filter(|_| D::of(goal) == self.domain).copied().unwrap_or(0)
    }

    /// Counts the goals that an agent took up or let go in a tick, or when it was stopped.
    #[inline]
    pub fn record(&mut self, events: &Events<D>) {
        for event in events.iter() {
            match event {
                Event::GoalStarted(goal) => self.add(goal, 1),
                Event::GoalEnded(goal, _) => self.add(goal, -1),
                _ => {}
            }
        }
    }

    /// Sets the agent's [shift](Agent::set_shift) for `goal`: down by `penalty` for each other agent on it.
    #[inline]
    pub fn spread<T>(&self, agent: &mut Agent<D, T>, goal: D::Goal, penalty: u16) {
        let others = self.on(goal).saturating_sub((agent.goal() == Some(goal)).into());
        agent.set_shift(goal, i16::try_from(others.saturating_mul(penalty.into())).map_or(i16::MIN, i16::wrapping_neg));
    }

    fn add(&mut self, goal: D::Goal, change: i32) {
        if self.domain == D::ANY {
            self.domain = D::of(goal);
        }
        if let Some(count) = self.counts.as_mut().get_mut(goal.__index()).filter(|_| D::of(goal) == self.domain) {
            *count = count.saturating_add_signed(change);
        }
    }
}

impl<D: Domain> Default for Crowd<D> {
    fn default() -> Self {
        Self::new()
    }
}

impl<D: Domain> fmt::Debug for Crowd<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.domain.goals().iter().map(|goal| (goal, self.on(goal)))).finish()
    }
}
