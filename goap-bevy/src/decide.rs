//! Goals and plans, in parallel.

use crate::activity::Choice;
use crate::clock::Clock;
use crate::journal::Scribe;
use crate::outbox::Post;
use crate::planners::{Planners, Shard};
use crate::policy::CommonPolicy;
use crate::resume::resume;
use crate::scout::Scout;
use crate::terrain::{Survey, Terrain};
use crate::{Activity, Claims, Costs, GoapAgent, Policy};
use bevy_ecs::prelude::*;
use bevy_tasks::ComputeTaskPool;
use goap_core::{Crowd, Domain, Events, Phase};
use std::time::Duration;

/// With fewer agents, waking other threads takes longer than the work.
const FEWEST_FOR_THREADS: usize = 256;

/// How often an agent looks again for a kind whose free targets are all out of its reach.
const FRAMES_BETWEEN_LOOKS: u8 = 30;

type Parts<'a, D> =
    (Entity, &'a mut GoapAgent<D>, &'a mut Activity<D>, Option<&'a mut Costs<D>>, Option<Ref<'a, Policy<D>>>);

struct Member<'w, D: Domain> {
    entity: Entity,
    agent: Mut<'w, GoapAgent<D>>,
    activity: Mut<'w, Activity<D>>,
    costs: Option<&'w Costs<D>>,
    policy: &'w Policy<D>,
}

/// What all planners share in a frame.
struct Round<'a, 's, D: Domain, P: Component> {
    survey: &'a Survey<'s, D, P>,
    claims: &'a Claims<D>,
    dt: Duration,
}

pub(crate) fn decide<D: Domain, P: Component>(
    mut agents: Query<Parts<'static, D>>,
    mut planners: ResMut<Planners<D>>,
    common: Res<CommonPolicy<D>>,
    mut terrain: Terrain<D, P>,
    mut post: Post<D>,
    clock: Clock,
) -> Result {
    // Even in a pause, since a system is shown each change only once.
    let survey = &terrain.survey();
    let dt = clock.delta()?;
    let (mut groups, has_copies) = deal(&mut planners, agents.iter_mut(), &common.0)?;
    if has_copies || post.claims.is_stale {
        resume(
            groups.iter_mut().flatten().map(|member| (member.entity, &**member.agent, &mut member.activity)),
            &mut post,
        );
    }
    if clock.is_paused() {
        groups.iter_mut().flatten().for_each(|member| member.set_paused(true));
        return Ok(());
    }
    planners.refill(&groups);
    let round = &Round { survey, claims: &post.claims, dt };
    let is_crowd = groups.iter().map(Vec::len).sum::<usize>() >= FEWEST_FOR_THREADS;
    let Planners { shards, limits, .. } = &mut *planners;
    let serve = |shard: &mut Shard<D>, group: &mut [Member<D>]| {
        for member in group {
            round.serve(shard, member, |_| {});
        }
    };
    match ComputeTaskPool::try_get().filter(|pool| is_crowd && pool.thread_num() > 1) {
        _ if !limits.crowding.is_empty() => round.spread(shards, &mut groups, &limits.crowding),
        Some(pool) => drop(pool.scope(|scope| {
            for (shard, group) in shards.iter_mut().zip(&mut groups) {
                scope.spawn(async move { serve(shard, group) });
            }
        })),
        None => shards.iter_mut().zip(&mut groups).for_each(|(shard, group)| serve(shard, group)),
    }
    shards.iter_mut().for_each(|shard| post.send(&mut shard.journal));
    Ok(())
}

type Item<'w, D> =
    (Entity, Mut<'w, GoapAgent<D>>, Mut<'w, Activity<D>>, Option<Mut<'w, Costs<D>>>, Option<Ref<'w, Policy<D>>>);

/// The agents of each planner, and whether any has just been loaded.
fn deal<'w, D: Domain>(
    planners: &mut Planners<D>,
    agents: impl ExactSizeIterator<Item = Item<'w, D>>,
    common: &'w Policy<D>,
) -> Result<(Vec<Vec<Member<'w, D>>>, bool)> {
    let count = usize::from(planners.limits.planners.get());
    let mut groups: Vec<_> = (0..count).map(|_| Vec::with_capacity(agents.len().div_ceil(count))).collect();
    let mut has_copies = false;
    for (entity, mut agent, mut activity, mut costs, policy) in agents {
        if let Some(effort) = planners.limits.effort {
            agent.bypass_change_detection().__suggest_effort(effort);
        }
        if let Some(limit) = planners.limits.limit {
            agent.bypass_change_detection().__suggest_limit(limit);
        }
        if let Some(costs) = costs.as_mut().filter(|costs| costs.vetoes_changed) {
            costs.vetoes_changed = false;
            agent.bypass_change_detection().reconsider();
        }
        if policy.as_ref().is_some_and(Ref::is_changed) && !activity.is_copy {
            agent.bypass_change_detection().reconsider();
        }
        let planner = match activity.planner.filter(|&planner| usize::from(planner) < planners.shards.len()) {
            Some(planner) => planner,
            None => *activity.planner.insert(planners.assign()?),
        };
        has_copies |= activity.is_copy;
        let (costs, policy) =
            (costs.map(|costs| Ref::from(costs).into_inner()), policy.map_or(common, Ref::into_inner));
        groups[usize::from(planner)].push(Member { entity, agent, activity, costs, policy });
    }
    Ok((groups, has_copies))
}

impl<D: Domain> Member<'_, D> {
    #[inline]
    fn set_paused(&mut self, paused: bool) {
        if self.activity.paused != paused {
            self.activity.paused = paused;
        }
    }
}

impl<D: Domain, P: Component> Round<'_, '_, D, P> {
    #[inline(always)]
    fn serve(&self, shard: &mut Shard<D>, member: &mut Member<D>, hear: impl FnOnce(&Events<D>)) {
        if member.activity.ties.as_ref().is_some_and(|ties| !ties.missed.is_empty()) {
            self.look_for_missed(member);
        }
        let Member { entity, ref mut agent, ref mut activity, costs, policy } = *member;
        let mut scribe = Scribe { entity, activity, journal: &mut shard.journal };
        scribe.reconcile(agent);
        let (survey, claims, findings) = (self.survey, self.claims, &mut shard.findings);
        let mut scout = Scout { agent: entity, activity: scribe.activity, policy, costs, survey, claims, findings };
        let events = &agent.bypass_change_detection().decide(&mut shard.planner, &mut scout, self.dt);
        scout.measure_way(agent.bypass_change_detection());
        scribe.record(agent, events);
        hear(events);
        shard.findings.stand_ins.clear();
        while let Some(kind) = shard.findings.missed.pop() {
            let known = &mut activity.bypass_change_detection().ties.get_or_insert_default().missed;
            if !known.contains(&kind) {
                known.push(kind);
            }
        }
        member.set_paused(member.agent.is_paused());
        let activity = &mut member.activity;
        let is_unclaimed = !activity.paused && activity.step.is_none_or(|(_, phase)| phase == Phase::Claiming);
        if is_unclaimed && let Some(kind) = member.agent.next_kind() {
            (activity.sought, activity.choice) = (Some(kind), Choice::Automatic);
        }
    }

    /// An agent cannot see by itself that a kind which its plans lacked is to be had again.
    #[cold]
    fn look_for_missed(&self, member: &mut Member<D>) {
        let activity = member.activity.bypass_change_detection();
        let ties = activity.ties.get_or_insert_default();
        ties.frames_to_wait = ties.frames_to_wait.saturating_sub(1);
        if ties.frames_to_wait > 0 {
            return;
        }
        let mut missed = std::mem::take(&mut ties.missed);
        let is_back = |kind: &mut _| !self.survey.prospects(member.entity, *kind, 1, activity, self.claims).is_empty();
        if missed.extract_if(.., is_back).count() > 0 {
            member.agent.bypass_change_detection().reconsider();
        }
        let ties = activity.ties.get_or_insert_default();
        if missed.iter().any(|&kind| !self.survey.is_full(kind)) {
            ties.frames_to_wait = FRAMES_BETWEEN_LOOKS;
        }
        ties.missed = missed;
    }

    /// Serves all agents on one thread, so that each knows what those before it chose.
    fn spread(&self, shards: &mut [Shard<D>], groups: &mut [Vec<Member<D>>], crowding: &[(D::Goal, u16)]) {
        let mut crowd = Crowd::of(groups.iter().flatten().map(|member| &**member.agent));
        for (shard, group) in shards.iter_mut().zip(groups) {
            for member in group {
                for &(goal, penalty) in crowding {
                    crowd.spread(member.agent.bypass_change_detection(), goal, penalty);
                }
                self.serve(shard, member, |events| crowd.record(events));
            }
        }
    }
}
