//! The candidates that an agent's steps have chosen, in a save.

use crate::__private::{Array, Id};
use crate::save::{Change, Clipped, Loader, Name};

use crate::{Agent, Domain, Named, Site, Step, Waypoint};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, bound = "")]
pub(super) struct SavedCandidate<D: Domain> {
    /// Its place in `next`, or `None` for the running step.
    #[serde(deserialize_with = "Option::deserialize")]
    next: Option<u16>,
    /// A patch may move the action to another kind of target, where the id would mean something else.
    target: Name<D::Target>,
    id: u64,
    is_final: bool,
}

pub(super) fn saved_candidates<D: Domain, T>(agent: &Agent<D, T>) -> impl Iterator<Item = SavedCandidate<D>> {
    let is_final = |step: &Step<D, T>| step.choice.as_ref().iter().any(|choice| choice.is_final);
    let running = agent.step.iter().map(move |step| (None, step.waypoint(), is_final(step)));
    let later = agent.route.later().zip(0..).map(|((_, waypoint), place)| (Some(place), waypoint, false));
    running.chain(later).filter_map(|(next, waypoint, is_final)| {
        Some(SavedCandidate { next, target: Name::Known(waypoint?.target()), id: waypoint?.candidate()?, is_final })
    })
}

/// Those that have been read, which may be before their steps are.
pub(super) struct ReadCandidates<D: Domain> {
    running: Option<(Waypoint<D>, bool)>,
    /// By the place in `next`.
    ids: D::StepIds,
    targets: D::Slots,
    /// One more than the highest place.
    places: usize,
}

impl<D: Domain> Default for ReadCandidates<D> {
    fn default() -> Self {
        Self { running: None, ids: Array::ZERO, targets: Array::ZERO, places: 0 }
    }
}

impl<D: Domain> ReadCandidates<D> {
    pub fn add(&mut self, saved: SavedCandidate<D>, loader: &mut Loader<'_>) {
        let domain: D = loader.domain();
        let target = match saved.target.among(domain.targets()) {
            Ok(target) if domain.is_offered(target.__index()) => target,
            Ok(target) => return note_dropped(target, loader),
            Err(name) => return note_dropped(name, loader),
        };
        let is_repeat = match saved.next.map(usize::from) {
            None => self.running.replace((Waypoint::new(target, Some(saved.id)), saved.is_final)).is_some(),
            Some(place) => {
                self.places = self.places.max(place.saturating_add(1));
                let Some(stored) = self.ids.as_mut().get_mut(place).zip(self.targets.as_mut().get_mut(place)) else {
                    return;
                };
                *stored.1 = target.__index() as u8;
                core::mem::replace(stored.0, Id::new(Some(saved.id))).get().is_some()
            }
        };
        if is_repeat {
            loader.damaged("a step has two candidates");
        }
    }

    /// Whether each is for a step that the save has.
    pub fn fit(&self, has_step: bool, next_steps: usize) -> bool {
        (has_step || self.running.is_none()) && self.places <= next_steps
    }

    /// Gives them to the steps that are left of the agent's plan.
    pub fn restore<T>(&self, agent: &mut Agent<D, T>, loader: &mut Loader<'_>) {
        if let Some((step, (held, is_final))) = agent.step.as_mut().zip(self.running) {
            if step.target() == Some(held.target()) {
                step.choose(held.candidate());
                step.choice.as_mut().iter_mut().for_each(|choice| choice.is_final = is_final);
            } else {
                note_dropped(held.target(), loader);
            }
        }
        let domain = agent.domain();
        let steps = agent.route.steps.iter().zip(agent.route.slots.as_ref()).zip(agent.route.ids.as_mut()).rev();
        for (((&action, &slot), stored), (&id, &target)) in
            steps.zip(self.ids.as_ref().iter().zip(self.targets.as_ref()))
        {
            let Some(target) = id.get().and(domain.targets().get(usize::from(target))) else { continue };
            if Site::planned(domain, action.into(), slot.into()).map(Site::target) == Some(target) {
                *stored = id;
            } else {
                note_dropped(target, loader);
            }
        }
    }
}

fn note_dropped(target: impl core::fmt::Display, loader: &mut Loader<'_>) {
    loader.note(Change::CandidateDropped { target: Clipped::<96>::of(target).as_str() });
}
