//! Goals and plans, in parallel.
//!
//! Agents are dealt to a fixed number of planners, and each planner serves its own in order from
//! its own part of the budget. Threads only decide where that work runs, never what comes of it.

use crate::activity::Choice;
use crate::costs::Priced;
use crate::journal::{Entry, Journal, Scribe};
use crate::{Activity, Costs, GoapAgent};
use bevy_ecs::prelude::*;
use bevy_tasks::ComputeTaskPool;
use bevy_time::Time;
use goap_core::{Domain, HeapPlanner, Phase};
use std::num::NonZeroU8;
use std::time::Duration;

/// With fewer agents, waking other threads takes longer than the work.
const FEWEST_FOR_THREADS: usize = 256;

/// What the plugin's builder sets.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub budget: u32,
    pub nodes: usize,
    pub effort: Option<u32>,
    pub planners: NonZeroU8,
}

#[derive(Resource)]
pub(crate) struct Planners<D: Domain> {
    limits: Limits,
    /// Each is made when it gets its first agent.
    shards: Vec<Shard<D>>,
    next_to_deal: u8,
    /// Moves each frame, so that the budget's remainder goes round.
    rotation: usize,
}

struct Shard<D: Domain> {
    planner: HeapPlanner<D>,
    entries: Vec<Entry<D>>,
}

type Parts<'a, D> = (Entity, &'a mut GoapAgent<D>, &'a mut Activity<D>, Option<&'a mut Costs<D>>);
type Member<'w, D> = (Entity, Mut<'w, GoapAgent<D>>, Mut<'w, Activity<D>>, Option<Mut<'w, Costs<D>>>);

pub(crate) fn decide<D: Domain>(
    mut agents: Query<Parts<'static, D>>,
    mut planners: ResMut<Planners<D>>,
    mut journal: Journal<D>,
    time: Option<Res<Time>>,
) -> Result {
    let dt = time.ok_or("GoapPlugin needs a clock: add MinimalPlugins, DefaultPlugins or TimePlugin")?.delta();
    let mut groups = planners.deal(agents.iter_mut())?;
    planners.refill(&groups);
    let is_crowd = groups.iter().map(Vec::len).sum::<usize>() >= FEWEST_FOR_THREADS;
    let work = planners.shards.iter_mut().zip(&mut groups);
    match ComputeTaskPool::try_get().filter(|pool| is_crowd && pool.thread_num() > 1) {
        Some(pool) => drop(pool.scope(|scope| {
            work.for_each(|(shard, group)| scope.spawn(async move { shard.serve(group, dt) }));
        })),
        None => work.for_each(|(shard, group)| shard.serve(group, dt)),
    }
    planners.shards.iter_mut().for_each(|shard| journal.post(&mut shard.entries));
    Ok(())
}

impl<D: Domain> Planners<D> {
    pub fn new(limits: Limits) -> Self {
        Self { limits, shards: Vec::new(), next_to_deal: 0, rotation: 0 }
    }

    /// The agents of each planner.
    fn deal<'w>(&mut self, agents: impl ExactSizeIterator<Item = Member<'w, D>>) -> Result<Vec<Vec<Member<'w, D>>>> {
        let count = usize::from(self.limits.planners.get());
        let mut groups: Vec<_> = (0..count).map(|_| Vec::with_capacity(agents.len().div_ceil(count))).collect();
        for (entity, mut agent, mut activity, costs) in agents {
            if let Some(effort) = self.limits.effort.filter(|_| agent.effort().is_none()) {
                agent.__suggest_effort(effort);
            }
            let planner = match activity.planner.filter(|&planner| usize::from(planner) < self.shards.len()) {
                Some(planner) => planner,
                None => *activity.planner.insert(self.assign()?),
            };
            groups[usize::from(planner)].push((entity, agent, activity, costs));
        }
        Ok(groups)
    }

    #[cold]
    fn assign(&mut self) -> Result<u8> {
        let planner = self.next_to_deal;
        if usize::from(planner) == self.shards.len() {
            let made = HeapPlanner::with_nodes(self.limits.nodes);
            let planner = made.map_err(|error| format!("GoapPlugin::with_nodes for `{}`: {error}", D::NAME))?;
            self.shards.push(Shard { planner, entries: Vec::new() });
        }
        self.next_to_deal = (planner + 1) % self.limits.planners;
        Ok(planner)
    }

    /// Shares the frame's budget between the planners that have agents.
    fn refill(&mut self, groups: &[Vec<Member<D>>]) {
        let busy = groups.iter().filter(|group| !group.is_empty()).count().max(1);
        let (share, remainder) = (self.limits.budget / busy as u32, self.limits.budget as usize % busy);
        self.rotation = (self.rotation + 1) % busy;
        let shards = self.shards.iter_mut().zip(groups).filter(|(_, group)| !group.is_empty());
        for (place, (shard, _)) in shards.enumerate() {
            shard.planner.refill(share + u32::from((place + self.rotation) % busy < remainder));
        }
    }
}

impl<D: Domain> Shard<D> {
    fn serve(&mut self, group: &mut [Member<D>], dt: Duration) {
        for (entity, agent, activity, costs) in group {
            if let Some(costs) = costs.as_mut().filter(|costs| costs.vetoes_changed) {
                costs.vetoes_changed = false;
                agent.reconsider();
            }
            let agent = &mut ***agent;
            let mut scribe = Scribe { entity: *entity, activity, entries: &mut self.entries };
            scribe.reconcile(agent);
            scribe.record(&agent.decide(&mut self.planner, &mut Priced(costs.as_deref()), dt));
            if activity.paused != agent.is_paused() {
                activity.paused = agent.is_paused();
            }
            let is_unclaimed = !activity.paused && activity.step.is_none_or(|(_, phase)| phase == Phase::Claiming);
            if is_unclaimed && let Some(kind) = agent.action().and_then(D::target) {
                (activity.sought, activity.choice) = (Some(kind), Choice::Automatic);
            }
        }
    }
}
