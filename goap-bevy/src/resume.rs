//! Takes up loaded agents where they left off.

use crate::outbox::Post;
use crate::underway::Underway;
use crate::{Activity, Claims};
use bevy_ecs::prelude::*;
use goap_core::{Agent, Domain, Phase, Status, Step};

/// Counts all claims afresh, since a load may have overwritten an activity without any hook.
#[cold]
pub(crate) fn resume<'a, 'w: 'a, D: Domain>(
    agents: impl Iterator<Item = (Entity, &'a Agent<D>, &'a mut Mut<'w, Activity<D>>)>,
    post: &mut Post<D>,
) {
    *post.claims = Claims::new();
    for (entity, agent, activity) in agents {
        if activity.is_copy {
            mirror(agent, activity);
            post.take_up(entity, Underway::loaded(agent, activity.step, activity.target()));
        }
        activity.holdings().for_each(|target| post.claims.take(target));
    }
}

/// Observers hear nothing of it. A step that lacks its claim is left out, and so starts over.
fn mirror<D: Domain>(agent: &Agent<D>, activity: &mut Activity<D>) {
    (activity.goal, activity.is_on_order, activity.is_copy) = (agent.goal(), agent.is_on_order(), false);
    let needs_claim = agent.step().is_some_and(|step| step.target().is_some() && step.phase() != Phase::Claiming);
    activity.claim = activity.claim.filter(|_| needs_claim);
    activity.kind = activity.claim.and(agent.step()).and_then(Step::target);
    let step = agent.step().filter(|_| needs_claim == activity.claim.is_some());
    activity.step = step.map(|step| (step.action(), step.phase()));
    if step.is_none_or(|step| step.phase() == Phase::Claiming) {
        activity.status = Status::Running;
    }
    if let Some(ties) = activity.ties.as_mut().filter(|_| agent.goal().is_none() && !agent.is_on_order()) {
        ties.kept.clear();
    }
}
