//! Following the rest of a plan with its journeys, at the distances that the actor gives now.

use super::route::Route;
use super::step::{Underway, outcome_of};
use super::waypoint::Prices;
use super::{Phase, PlanReason, Waypoint};
use crate::__private::Bits;
use crate::journeys::Journeys;
use crate::{ActionSet, Domain, Named};

pub(super) struct Itinerary<'a, 'p, D: Domain> {
    journeys: Journeys<D>,
    state: D::Bits,
    /// `None` is where the agent stands.
    here: Option<Waypoint<D>>,
    /// Without them, no step has a journey.
    distances: Option<&'a mut (dyn Prices<D> + 'p)>,
}

impl<'a, 'p, D: Domain> Itinerary<'a, 'p, D> {
    pub fn new(journeys: Journeys<D>, state: D::Bits, distances: Option<&'a mut (dyn Prices<D> + 'p)>) -> Self {
        Self { journeys, state, here: None, distances }
    }

    /// Where the running `step` and those ahead on `route` lead, and their cost with that of the journeys not yet begun.
    pub fn follow(
        mut self,
        step: Option<Underway<D>>,
        route: &Route<D>,
        usable: ActionSet<D>,
    ) -> Result<(D::Bits, u32), PlanReason> {
        let mut total = 0u32;
        let running = step.map(|step| (step.number.into(), step.waypoint(), Some(step)));
        for (action, to, step) in
            running.into_iter().chain(route.later().map(|(action, to)| (action.__index(), to, None)))
        {
            if !usable.members.contains(action) {
                return Err(PlanReason::ActionUnavailable);
            }
            let outcome = match step {
                Some(step) if step.phase == Phase::Acting => step.completed(self.state),
                Some(step) if step.phase == Phase::Approaching => {
                    step.completed(self.state).filter(|_| self.leads(action, to))
                }
                _ => self.take(route.domain, action, to),
            };
            let (next, cost) = outcome.ok_or(PlanReason::FactsChanged)?;
            (self.state, self.here, total) = (next, to.or(self.here), total.saturating_add(cost));
        }
        Ok((self.state, total))
    }

    /// Whether the facts still pick `to` for `action`.
    fn leads(&self, action: usize, to: Option<Waypoint<D>>) -> bool {
        self.journeys.target(action, &self.state) == to.map(|to| to.target().__index())
    }

    fn take(&mut self, domain: D, action: usize, to: Option<Waypoint<D>>) -> Option<(D::Bits, u32)> {
        self.leads(action, to).then_some(())?;
        let fare = to.map_or(Some(0), |to| self.go(to))?;
        outcome_of(domain, action, self.state).map(|(next, cost)| (next, cost.saturating_add(fare)))
    }

    /// Makes the journey to `to`, and gives its cost.
    pub fn go(&mut self, to: Waypoint<D>) -> Option<u32> {
        let Some(distances) = &mut self.distances else { return Some(0) };
        let open = self.journeys.open_routes(&self.state);
        let distance = distances.travel(self.here.map(|here| here.__with_routes(open)), to.__with_routes(open));
        // The agent's own claim may have taken the last of what is there.
        let (arrival, fare) = self.journeys.travel(self.state, distance.or((self.here == Some(to)).then_some(0))?)?;
        self.state = arrival;
        Some(fare.try_into().unwrap_or(u32::MAX))
    }
}
