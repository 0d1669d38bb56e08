//! Passes the answers of the game's systems on to the agents, and lets the frame's time pass.

use crate::journal::{Journal, Scribe};
use crate::{Activity, GoapAgent};
use bevy_ecs::prelude::*;
use bevy_time::Time;
use goap_core::{Actor, Claim, Domain, Phase, Status, Step};
use std::time::Duration;

pub(crate) fn settle<D: Domain>(
    mut agents: Query<(Entity, &mut GoapAgent<D>, &mut Activity<D>)>,
    mut journal: Journal<D>,
    time: If<Res<Time>>,
) {
    let (mut entries, dt) = (Vec::new(), time.delta());
    for (entity, agent, mut activity) in &mut agents {
        let agent = &mut **agent.into_inner();
        let mut scribe = Scribe { entity, activity: &mut activity, entries: &mut entries };
        scribe.reconcile(agent);
        match (scribe.activity.step, scribe.activity.status) {
            (None, _) => {}
            // No time passes yet, so that systems see even the shortest action once.
            (Some((_, Phase::Approaching)), Status::Done) => scribe.record(&agent.start(&mut ())),
            (_, status) => scribe.record(&agent.act(&mut Reported(status), dt)),
        }
    }
    journal.post(&mut entries);
}

/// Targets count as present here, so an action may use up its own in the frame in which it succeeds.
struct Reported(Status);

impl<D: Domain> Actor<D> for Reported {
    fn claim(&mut self, _: D::Action, _: Option<D::Target>) -> Claim<()> {
        Claim::Wait
    }

    fn approach(&mut self, _: &mut Step<D>, _: Duration) -> Status {
        self.0
    }

    fn tick(&mut self, _: D::Action, _: Duration) -> Status {
        self.0
    }
}
