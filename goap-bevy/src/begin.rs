//! Fails the steps whose targets are gone, and starts new ones.

use crate::activity::Held;
use crate::choose::{Chooser, Targets};
use crate::journal::{Journal, Scribe};
use crate::{Activity, GoapAgent};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleConfigs;
use bevy_ecs::system::ScheduleSystem;
use goap_core::{Actor, Agent, Claim, Domain, Phase, Status, Step};
use std::cmp::Reverse;
use std::time::Duration;

type Agents<'w, 's, D> = Query<'w, 's, (Entity, &'static mut GoapAgent<D>, &'static mut Activity<D>)>;

/// The system, for a game that measures `distance` between components `P`.
pub(crate) fn system<D: Domain, P: Component>(
    distance: impl Fn(&P, &P) -> f32 + Send + Sync + 'static,
) -> ScheduleConfigs<ScheduleSystem> {
    let begin = move |mut agents: Agents<D>, targets: Targets<D, P>, mut journal: Journal<D>| {
        let (mut entries, mut seekers) = (Vec::new(), Vec::new());
        for (entity, mut agent, mut activity) in &mut agents {
            if activity.sought.is_some() {
                seekers.push((entity, agent, activity));
            } else if activity.step.is_none() || is_lost(&activity, &targets) {
                advance(&mut agent, Scribe { entity, activity: &mut activity, entries: &mut entries });
            }
        }
        journal.post(&mut entries);

        // Whoever has waited longest is served first.
        seekers.sort_by_key(|(_, agent, _)| Reverse(agent.step().map(Step::elapsed)));
        let mut chooser = Chooser::new(&targets, &distance);
        for (entity, mut agent, mut activity) in seekers {
            let choice = activity.choice;
            let mut scribe = Scribe { entity, activity: &mut activity, entries: &mut entries };
            if let Some(held) =
                claim(&mut agent, &mut scribe, |kind| chooser.answer(entity, kind, choice, &journal.claims))
            {
                journal.claims.take(held.target);
            }
            journal.post(&mut entries);
        }
    };
    begin.into_configs()
}

/// An action that has succeeded may have used up its target, and only waits out its `duration`.
#[inline]
fn is_lost<D: Domain, P: Component>(activity: &Activity<D>, targets: &Targets<D, P>) -> bool {
    let Some((held, (action, phase))) = activity.claim.zip(activity.step) else { return false };
    !targets.is_present(held, D::target(action)) && (phase, activity.status) != (Phase::Acting, Status::Done)
}

/// Ends a step whose target is lost, or starts one that needs none.
fn advance<D: Domain>(agent: &mut Agent<D>, mut scribe: Scribe<D>) {
    scribe.reconcile(agent);
    match agent.step() {
        Some(step) if step.is_interruptible() => scribe.record(&agent.act(&mut Lost, Duration::ZERO)),
        None if agent.action().is_some_and(|action| D::target(action).is_none()) => {
            scribe.record(&agent.start(&mut ()))
        }
        _ => {}
    }
}

/// Starts a step that needs a target, and gives what it was granted.
fn claim<D: Domain>(
    agent: &mut Agent<D>,
    scribe: &mut Scribe<D>,
    answer: impl FnMut(D::Target) -> Claim<Held>,
) -> Option<Held> {
    scribe.reconcile(agent);
    // A system may have changed the plan since the question was put.
    scribe.activity.sought.take().filter(|&kind| agent.action().and_then(D::target) == Some(kind))?;
    let mut claimant = Claimant { answer, granted: None };
    scribe.record(&agent.act(&mut claimant, Duration::ZERO));
    let (held, step) = claimant.granted.zip(agent.step())?;
    (scribe.activity.step, scribe.activity.claim) = (Some((step.action(), step.phase())), Some(held));
    Some(held)
}

struct Lost;

impl<D: Domain> Actor<D> for Lost {
    fn is_present(&mut self, _: D::Action, (): &()) -> bool {
        false
    }
}

struct Claimant<F> {
    answer: F,
    granted: Option<Held>,
}

impl<D: Domain, F: FnMut(D::Target) -> Claim<Held>> Actor<D> for Claimant<F> {
    fn claim(&mut self, _: D::Action, kind: Option<D::Target>) -> Claim<()> {
        match kind.map(&mut self.answer) {
            Some(Claim::Granted(held)) => {
                self.granted = Some(held);
                Claim::Granted(())
            }
            Some(Claim::Wait) => Claim::Wait,
            _ => Claim::Refused,
        }
    }

    fn approach(&mut self, _: &mut Step<D>, _: Duration) -> Status {
        Status::Running
    }
}
