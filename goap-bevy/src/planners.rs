//! The planners, and whose turn it is.
//!
//! Agents are dealt to a fixed number of planners, and each planner serves its own in order from
//! its own part of the budget. Threads only decide where that work runs, never what comes of it.

use crate::journal::Journal;
use crate::scout::Findings;
use bevy_ecs::prelude::*;
use goap_core::{Domain, HeapPlanner, Tuning};
use std::num::NonZeroU8;

/// What the plugin's builder sets.
#[derive(Clone, Debug)]
pub(crate) struct Limits<D: Domain> {
    pub budget: u32,
    pub nodes: usize,
    pub effort: Option<u32>,
    pub limit: Option<u32>,
    pub planners: NonZeroU8,
    /// What each other agent on a goal takes off its priority.
    pub crowding: Vec<(D::Goal, u16)>,
}

impl<D: Domain> Limits<D> {
    pub fn set_crowding(&mut self, goal: D::Goal, penalty: u16) {
        self.crowding.retain(|&(other, _)| other != goal);
        self.crowding.push((goal, penalty));
    }
}

#[derive(Resource)]
pub(crate) struct Planners<D: Domain> {
    domain: D,
    pub limits: Limits<D>,
    /// Each is made when it gets its first agent.
    pub shards: Vec<Shard<D>>,
    /// Those for which each planner has tables.
    tunings: Vec<Tuning<D>>,
    next_to_deal: u8,
    /// Moves each frame, so that the budget's remainder goes round.
    rotation: usize,
}

pub(crate) struct Shard<D: Domain> {
    pub planner: HeapPlanner<D>,
    pub journal: Journal<D>,
    /// Empty between agents.
    pub findings: Findings<D>,
}

impl<D: Domain> Planners<D> {
    pub fn new(domain: D, limits: Limits<D>) -> Self {
        Self { domain, limits, shards: Vec::new(), tunings: Vec::new(), next_to_deal: 0, rotation: 0 }
    }

    /// Drops all that is of an earlier domain.
    #[cfg(feature = "load")]
    pub fn restart(&mut self, domain: D) {
        *self = Self::new(domain, Limits { crowding: Vec::new(), ..self.limits.clone() });
    }

    /// The planner for a new agent.
    #[cold]
    pub fn assign(&mut self) -> Result<u8> {
        let planner = self.next_to_deal;
        if usize::from(planner) == self.shards.len() {
            let (made, name) = (HeapPlanner::with_nodes(self.limits.nodes), self.domain.name());
            let mut planner = made.map_err(|error| format!("GoapPlugin::with_nodes for `{name}`: {error}"))?;
            planner.rebuild_tables(self.tunings.iter().copied())?;
            self.shards.push(Shard { planner, journal: Journal::default(), findings: Findings::default() });
        }
        self.next_to_deal = (planner + 1) % self.limits.planners;
        Ok(planner)
    }

    /// Keeps searches under `tunings` as fast as under the compiled values.
    pub fn prepare_for(&mut self, tunings: impl Iterator<Item = Tuning<D>> + Clone) -> Result {
        if !tunings.clone().eq(self.tunings.iter().copied()) {
            self.tunings = tunings.clone().collect();
            self.shards.iter_mut().try_for_each(|shard| shard.planner.rebuild_tables(tunings.clone()))?;
        }
        Ok(())
    }

    /// Shares the frame's budget between the planners that have agents.
    pub fn refill<T>(&mut self, groups: &[Vec<T>]) {
        let busy = groups.iter().filter(|group| !group.is_empty()).count().max(1);
        let (share, remainder) = (self.limits.budget / busy as u32, self.limits.budget as usize % busy);
        self.rotation = (self.rotation + 1) % busy;
        let shards = self.shards.iter_mut().zip(groups).filter(|(_, group)| !group.is_empty());
        for (place, (shard, _)) in shards.enumerate() {
            shard.planner.refill(share + u32::from((place + self.rotation) % busy < remainder));
        }
    }
}
