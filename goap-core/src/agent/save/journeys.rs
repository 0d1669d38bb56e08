//! The journey of an agent's step, and the targets that facts have picked for its later ones, in a save.
//!
//! What a patch has left without a meaning is dropped, since the plan is then checked in any case.

use crate::__private::{Array, Bits, Leg, Sort, Trip};
use crate::agent::trip::timed;
use crate::journeys::Journeys;
use crate::save::Name;
use crate::site::Sites;
use crate::{Agent, Domain, Named};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields, bound = "")]
pub(super) enum JourneyNote<D: Domain> {
    Trip {
        distance: u32,
        left: u32,
        leg: Leg,
    },
    /// What a sensed fact is expected to be on arrival.
    Due {
        fact: Name<D::Fact>,
        value: i32,
    },
    /// For the step at this place in `next`.
    Picked {
        next: u16,
        target: Name<D::Target>,
    },
}

pub(super) fn journey_notes<D: Domain, T>(agent: &Agent<D, T>) -> impl Iterator<Item = JourneyNote<D>> {
    let domain = agent.domain();
    Journeys::of(domain).into_iter().flat_map(move |journeys| {
        let trip = agent.step.iter().flat_map(|step| step.trip.as_ref());
        let trip = trip.map(|&Trip { distance, left, leg, .. }| JourneyNote::Trip { distance, left, leg });
        let timed = timed(domain, journeys);
        let due = agent.step.iter().filter_map(|step| step.trip()).flat_map(move |(_, trip)| {
            let facts = domain.facts().iter().zip(domain.fields());
            let facts = facts.filter(move |(_, (field, _))| !timed.and(field.bits()).is_zero());
            facts.map(move |(fact, (field, _))| JourneyNote::Due {
                fact: Name::Known(fact),
                value: field.get(&trip.due),
            })
        });
        let picked = agent.route.later().zip(0..).filter(move |((action, _), _)| journeys.is_picked(action.__index()));
        let picked =
            picked.filter_map(|((_, to), next)| Some(JourneyNote::Picked { next, target: Name::Known(to?.target()) }));
        trip.chain(due).chain(picked)
    })
}

/// Those that have been read, which may be before their steps are.
pub(super) struct ReadJourneys<D: Domain> {
    trip: D::Trips,
    /// The facts that a note has said what to expect of.
    expected: D::Bits,
    /// By the place in `next`.
    targets: D::Slots,
}

impl<D: Domain> Default for ReadJourneys<D> {
    fn default() -> Self {
        Self { trip: Array::ZERO, expected: Bits::ZERO, targets: Array::ZERO }
    }
}

impl<D: Domain> ReadJourneys<D> {
    pub fn add(&mut self, domain: D, note: JourneyNote<D>) -> Option<()> {
        let trip = self.trip.as_mut().first_mut()?;
        match note {
            JourneyNote::Trip { distance, left, leg } => (trip.distance, trip.left, trip.leg) = (distance, left, leg),
            JourneyNote::Due { fact, value } => {
                let fact = fact.among(domain.facts()).ok()?.__index();
                let is_in_range = match domain.sort(fact)? {
                    Sort::Bool => (0..=1).contains(&value),
                    Sort::Int { low, high } => (low..=high).contains(&value),
                    Sort::Enum { variants, .. } => (value as usize) < variants,
                };
                let field = domain.field(fact).filter(|_| is_in_range)?;
                field.set(&mut trip.due, value);
                self.expected = self.expected.or(field.bits());
            }
            JourneyNote::Picked { next, target } => {
                *self.targets.as_mut().get_mut(usize::from(next))? =
                    target.among(domain.targets()).ok()?.__index() as u8;
            }
        }
        Some(())
    }

    pub fn restore<T>(&self, agent: &mut Agent<D, T>) {
        let (domain, state) = (agent.domain(), agent.bits());
        let Some(journeys) = Journeys::of(domain) else { return };
        for (trip, read) in agent.step.iter_mut().flat_map(|step| step.trip.as_mut()).zip(self.trip.as_ref()) {
            *trip = Trip { due: state.splice(self.expected, read.due), ..*read };
        }
        let steps = agent.route.steps.iter().zip(agent.route.slots.as_mut()).rev();
        for ((&action, slot), &target) in
            steps.zip(self.targets.as_ref()).filter(|((action, _), _)| journeys.is_picked((**action).into()))
        {
            *slot = Sites(domain).offset(action.into(), target.into()) as u8;
        }
    }
}
