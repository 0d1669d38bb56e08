//! The journey of the running step, in a domain where the state has a say in that.
//!
//! A fact that is not sensed gets the journey's effects when the journey ends, for as far as it went. A sensed one is
//! the game's to change. The agent keeps what it expects those to be on arrival, and checks its plan only when that slips.

use super::step::outcome_of;
use super::{Actor, Agent, Call, Phase, PlanReason, Step, Waypoint};
use crate::__private::{Bits, Leg, Trip};
use crate::journeys::Journeys;
use crate::{Domain, Named};

impl<D: Domain, T> Step<D, T> {
    /// Its journey, while it is on its way.
    #[inline(always)]
    pub(super) fn trip(&self) -> Option<(Journeys<D>, Trip<D::Bits>)> {
        let journeys = Journeys::of(self.domain()).filter(|_| self.phase == Phase::Approaching)?;
        Some((journeys, *self.trip.as_ref().first()?))
    }

    #[inline(always)]
    pub(super) fn has_arrived(&self) -> bool {
        self.trip().is_some_and(|(_, trip)| trip.leg != Leg::Walking)
    }

    /// The state in which its conditions are to hold as it is entered.
    #[inline(always)]
    pub(super) fn on_arrival(&self, state: D::Bits) -> D::Bits {
        match self.trip() {
            Some((journeys, Trip { due, leg: Leg::Foreseen, .. })) => state.splice(timed(self.domain(), journeys), due),
            _ => state,
        }
    }

    /// The state in which it expects to start, going by `state`.
    #[inline(always)]
    pub(super) fn expected_start(&self, state: D::Bits) -> D::Bits {
        let Some((journeys, trip)) = self.trip() else { return self.start };
        let arrival = journeys.walked(state, self.start, trip.distance).splice(self.domain().sensed(), trip.due);
        // What it holds may be why a fact has changed, which only giving that back on arrival can show.
        let known = if self.handle.is_some() { journeys.hours(self.number()) } else { Bits::FULL };
        self.start.splice(known, self.without_claim(state)).splice(journeys.writes(), arrival)
    }
}

/// The sensed facts that journeys change.
pub(super) fn timed<D: Domain>(domain: D, journeys: Journeys<D>) -> D::Bits {
    journeys.writes().and(domain.sensed())
}

impl<D: Domain, T> Agent<D, T> {
    #[inline(always)]
    fn trip(&self) -> Option<(Journeys<D>, Trip<D::Bits>)> {
        if D::MAY_HAVE_JOURNEYS { self.step.as_ref()?.trip() } else { None }
    }

    fn change_trip(&mut self, change: impl Fn(&mut Trip<D::Bits>)) {
        self.step.iter_mut().flat_map(|step| step.trip.as_mut()).for_each(change);
    }

    /// Applies a journey that has gone so far.
    fn end_trip(&mut self, journeys: Journeys<D>, covered: u32) {
        let Some(step) = &self.step else { return };
        self.state = self.goals.domain.__unpack(journeys.walked(self.bits(), step.start, covered));
        self.change_trip(|trip| (trip.distance, trip.left) = (0, 0));
    }

    /// For a step whose journey the game makes as a part of the action.
    #[inline(always)]
    pub(super) fn foresee_trip(&mut self) {
        if let Some((journeys, trip)) = self.trip() {
            self.end_trip(journeys, trip.distance);
            self.change_trip(|trip| trip.leg = Leg::Foreseen);
        }
    }
}

/// Where a step is to go, and how far that is if the actor knows.
pub(super) type Way<D> = Option<(Waypoint<D>, Option<u32>)>;

impl<D: Domain, T, A: Actor<D, T> + ?Sized> Call<'_, D, T, A> {
    /// What the actor says of a journey with the routes that are open now.
    #[inline(always)]
    pub(super) fn distance(&mut self, from: Option<Waypoint<D>>, to: Waypoint<D>) -> Option<u32> {
        let open = Journeys::of(self.domain).map_or(0, |journeys| journeys.open_routes(&self.agent.bits()));
        self.actor.travel_between(from.map(|from| from.__with_routes(open)), to.__with_routes(open))
    }

    /// The way for the step that is about to claim. `None` if `action` would not apply at its end.
    pub(super) fn look_ahead(&mut self, journeys: Journeys<D>, action: usize) -> Option<Way<D>> {
        let (state, agent) = (self.agent.bits(), &*self.agent);
        let to = agent.step.as_ref().map_or_else(|| agent.route.later().next()?.1, Step::waypoint);
        (journeys.target(action, &state) == to.map(|to| to.target().__index())).then_some(())?;
        let way = to.map(|to| (to, self.distance(None, to)));
        // A veto is left to the claim, which may find another candidate or wait in a line.
        let Some(distance) = way.map_or(Some(0), |(_, distance)| distance) else { return Some(way) };
        outcome_of(self.domain, action, journeys.travel(state, distance)?.0).map(|_| way)
    }

    /// Begins the journey of a step that has its claim. False if the claim has changed the way to one that will not do.
    pub(super) fn set_off(&mut self, journeys: Journeys<D>, way: Way<D>) -> bool {
        let Some((action, start, to)) =
            self.agent.step.as_ref().map(|step| (step.number(), step.start, step.waypoint()))
        else {
            return true;
        };
        let planned = way.and_then(|(_, distance)| distance);
        let distance = match to {
            Some(to) if planned.is_none() || way.is_some_and(|(asked, _)| asked != to) => {
                self.distance(None, to).or(planned)
            }
            _ => planned,
        };
        let distance = distance.unwrap_or(0);
        let Some((due, _)) =
            journeys.travel(start, distance).filter(|&(due, _)| outcome_of(self.domain, action, due).is_some())
        else {
            return false;
        };
        self.agent.change_trip(|trip| *trip = Trip { distance, left: distance, due, leg: Leg::Walking });
        true
    }

    /// Asks how far is left while the routes of `state` are open. A shorter way counts as progress, unless it `is_another`.
    fn measure(&mut self, journeys: Journeys<D>, state: D::Bits, is_another: bool) -> Option<Trip<D::Bits>> {
        let step = self.agent.step.as_ref()?;
        let ((_, trip), to) = (step.trip().filter(|(_, trip)| trip.distance > 0)?, step.waypoint()?);
        let left = self.actor.travel_between(None, to.__with_routes(journeys.open_routes(&state)))?;
        let distance = if is_another || left > trip.left { trip.covered().saturating_add(left) } else { trip.distance };
        self.agent.change_trip(|trip| (trip.distance, trip.left) = (distance, left));
        Some(Trip { distance, left, ..trip })
    }

    /// If the actor has never said, all of it counts, which does not leave an agent with less than it thinks.
    fn distance_covered(&mut self, journeys: Journeys<D>, trip: Trip<D::Bits>) -> u32 {
        let has_moved = self.agent.step.as_ref().is_some_and(|step| step.elapsed > 0);
        if !has_moved || journeys.writes().without(self.domain.sensed()).is_zero() {
            return 0;
        }
        let last_known = if trip.covered() > 0 { trip.covered() } else { trip.distance };
        self.measure(journeys, self.agent.bits(), false).map_or(last_known, |trip| trip.covered())
    }

    /// The agent's facts as they would be if its step ended here. Searches start from these.
    #[inline(always)]
    pub(super) fn present(&mut self) -> D::Bits {
        let Some((journeys, trip)) = self.agent.trip() else { return self.agent.bits() };
        let (covered, state) = (self.distance_covered(journeys, trip), self.agent.bits());
        self.agent.step.as_ref().map_or(state, |step| journeys.walked(state, step.start, covered))
    }

    /// For a step that ends on its way.
    #[inline(always)]
    pub(super) fn break_off_trip(&mut self) {
        if let Some((journeys, trip)) = self.agent.trip() {
            let covered = self.distance_covered(journeys, trip);
            self.agent.end_trip(journeys, covered);
        }
    }

    /// Ends the journey. True if the step may wait a tick for its conditions, since a game moves its clock between ticks.
    #[inline(always)]
    pub(super) fn arrive(&mut self) -> bool {
        let Some((journeys, trip)) = self.agent.trip().filter(|(_, trip)| trip.distance > 0) else { return false };
        self.agent.end_trip(journeys, trip.distance);
        self.agent.change_trip(|trip| trip.leg = Leg::Arrived);
        if !timed(self.domain, journeys).is_zero() {
            self.sense();
        }
        !journeys.later(self.agent.bits(), trip.due).same(self.agent.bits())
    }

    /// Notices that the agent is running late. Being early can wait until it arrives, so rounding never changes its mind twice.
    #[inline(always)]
    pub(super) fn keep_time(&mut self) {
        let Some((journeys, trip)) = self.agent.trip() else { return };
        let (now, seen) = (self.agent.bits(), self.agent.seen);
        let has_run_on = !now.xor(seen).and(timed(self.domain, journeys)).is_zero();
        let is_rerouted = journeys.open_routes(&now) != journeys.open_routes(&seen);
        if !has_run_on && !is_rerouted {
            return;
        }
        if is_rerouted {
            self.measure(journeys, seen, false);
        }
        let mut due = journeys.later(trip.due, now);
        // An actor that only knows where it last stopped says the same all the way.
        let is_news = |new: &Trip<D::Bits>| new.covered() > 0 || new.left != trip.left || !due.same(trip.due);
        if let Some(new) = self.measure(journeys, now, is_rerouted).filter(is_news) {
            let walked = |step: &Step<D, T>| journeys.walked(now, step.start, new.covered());
            match journeys.travel(self.agent.step.as_ref().map_or(now, walked), new.left) {
                Some((arrival, _)) => due = journeys.later(due, arrival),
                None => self.agent.break_plan(PlanReason::FactsChanged),
            }
        }
        if !due.same(trip.due) {
            self.agent.change_trip(|trip| trip.due = due);
            (self.agent.check_due, self.agent.review_due) = (true, true);
        }
    }

    /// Expects to arrive when a search from here would have it arrive.
    #[inline(always)]
    pub(super) fn reschedule(&mut self) {
        let Some((journeys, trip)) = self.agent.trip() else { return };
        let now = self.agent.bits();
        if let Some(Trip { left, .. }) = if trip.distance > 0 { self.measure(journeys, now, false) } else { Some(trip) }
        {
            let due = journeys.forced(now, left);
            self.agent.change_trip(|trip| trip.due = due);
        }
    }
}
