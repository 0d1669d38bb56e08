//! Passes the answers of the game's systems on to the agents, and lets the frame's time pass.

use crate::activity::Held;
use crate::journal::{Journal, Scribe};
use crate::outbox::Post;
use crate::policy::CommonPolicy;
use crate::reporter::Reporter;
use crate::{Activity, GoapAgent, GoapTarget, Policy};
use bevy_ecs::prelude::*;
use bevy_time::Time;
use goap_core::{Domain, Phase, Status};

type Parts<'a, D> = (Entity, &'a mut GoapAgent<D>, &'a mut Activity<D>, Option<&'a Policy<D>>);

pub(crate) fn settle<D: Domain>(
    mut agents: Query<Parts<'static, D>>,
    entities: Query<Option<&GoapTarget<D>>>,
    common: Res<CommonPolicy<D>>,
    mut post: Post<D>,
    time: If<Res<Time>>,
) {
    let (mut journal, dt) = (Journal::default(), time.delta());
    for (entity, mut agent, mut activity, policy) in agents.iter_mut().filter(|(_, _, activity, _)| !activity.is_copy) {
        let mut scribe = Scribe { entity, activity: &mut activity, journal: &mut journal };
        scribe.reconcile(&mut agent);
        let Some((_, phase)) = scribe.activity.step else { continue };
        scribe.call(&mut agent, |agent, activity| {
            let status = activity.status;
            // A target counts as present here, so an action may use up its own in the frame in which it succeeds.
            // Only a failure asks what became of it.
            let is_there = |held: &Held| status != Status::Failed || held.is_present(&entities, activity.kind);
            let target = activity.claim.filter(is_there).map(|held| held.target);
            let (policy, odometer) = (policy.unwrap_or(&common.0), agent.odometer);
            let mut reporter = Reporter { status, target, is_lost: false, policy, odometer };
            match (phase, status) {
                // No time passes yet, so that systems see even the shortest action once.
                (Phase::Approaching, Status::Done) => agent.__arrive(&mut reporter),
                _ => agent.act(&mut reporter, dt),
            }
        });
    }
    post.send(&mut journal);
}
