//! Fails the steps whose targets are gone, and starts new ones.

use crate::activity::Choice;
use crate::journal::{Journal, Scribe};
use crate::outbox::Post;
use crate::policy::CommonPolicy;
use crate::reporter::Reporter;
use crate::scout::{Findings, Scout};
use crate::seniority::Seniority;
use crate::terrain::Terrain;
use crate::{Activity, Costs, GoapAgent, GoapTarget, Policy};
use bevy_ecs::prelude::*;
use goap_core::{Domain, Phase, Status, Step};
use std::cmp::Reverse;
use std::time::Duration;

type Parts<'a, D> = (Entity, &'a mut GoapAgent<D>, &'a mut Activity<D>);
type Rules<'a, D> = (Option<&'a Policy<D>>, Option<&'a Costs<D>>);

pub(crate) fn begin<D: Domain, P: Component>(
    mut agents: Query<Parts<'static, D>>,
    rules: Query<Rules<'static, D>>,
    seniorities: Query<&Seniority>,
    common: Res<CommonPolicy<D>>,
    mut terrain: Terrain<D, P>,
    mut post: Post<D>,
) {
    let rules_of = |entity| {
        let (policy, costs) = rules.get(entity).unwrap_or_default();
        (policy.unwrap_or(&common.0), costs)
    };
    let (mut journal, mut seekers) = (Journal::default(), Vec::new());
    for (entity, mut agent, mut activity) in &mut agents {
        if activity.sought.is_some() {
            seekers.push((entity, agent, activity));
        } else if (activity.step.is_none() && !activity.is_copy) || is_lost(&activity, &terrain.entities) {
            let scribe = Scribe { entity, activity: &mut activity, journal: &mut journal };
            advance(&mut agent, scribe, || rules_of(entity).0);
        }
    }
    for (entity, agent, activity) in &mut seekers {
        Scribe { entity: *entity, activity, journal: &mut journal }.reconcile(agent);
    }
    post.send(&mut journal);
    if seekers.is_empty() {
        return;
    }

    // Whoever has waited longest is served first, and of equals the one who has been an agent longest.
    seekers.sort_by_cached_key(|(entity, agent, _)| {
        (Reverse(agent.step().map(Step::elapsed)), seniorities.get(*entity).ok())
    });
    let survey = terrain.survey();
    for (entity, mut agent, mut activity) in seekers {
        // A system may have changed the plan since the question was put.
        let Some(kind) = activity.sought.take().filter(|&kind| agent.next_kind() == Some(kind)) else { continue };
        let ((policy, costs), mut granted) = (rules_of(entity), None);
        Scribe { entity, activity: &mut activity, journal: &mut journal }.call(&mut agent, |agent, activity| {
            let (claims, findings) = (&*post.claims, &mut Findings::default());
            if let Choice::Entity(chosen) = activity.choice {
                findings.stand_ins.push((kind, Some(chosen)));
            }
            let mut scout = Scout { agent: entity, activity, policy, costs, survey: &survey, claims, findings };
            let events = agent.act(&mut scout, Duration::ZERO);
            scout.measure_way(agent);
            granted = scout.findings.granted;
            events
        });
        if let Some((held, step)) = granted.zip(agent.step()) {
            if !activity.holds(held.target) {
                post.claims.take(held.target);
            }
            (activity.step, activity.claim) = (Some((step.action(), step.phase())), Some(held));
            activity.kind = Some(kind);
            agent.set_changed();
        }
    }
    post.send(&mut journal);
}

/// An action that has succeeded may have used up its target, and only waits out its `duration`.
#[inline]
fn is_lost<D: Domain>(activity: &Activity<D>, entities: &Query<Option<&GoapTarget<D>>>) -> bool {
    let Some((held, (_, phase))) = activity.claim.zip(activity.step) else { return false };
    !held.is_present(entities, activity.kind) && (phase, activity.status) != (Phase::Acting, Status::Done)
}

/// Ends a step whose target is lost, or starts one that needs none.
fn advance<'a, D: Domain>(agent: &mut Mut<GoapAgent<D>>, mut scribe: Scribe<D>, policy: impl Fn() -> &'a Policy<D>) {
    scribe.reconcile(agent);
    let odometer = agent.odometer;
    let reporter = || Reporter { status: Status::Running, target: None, is_lost: true, policy: policy(), odometer };
    match agent.step() {
        Some(step) if step.is_interruptible() => {
            scribe.call(agent, |agent, _| agent.act(&mut reporter(), Duration::ZERO))
        }
        None if agent.action().is_some() && agent.next_kind().is_none() => {
            scribe.call(agent, |agent, _| agent.start(&mut reporter()));
        }
        _ => {}
    }
}
