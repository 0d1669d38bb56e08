//! What the steps of a plan cost in a what-if question.

use super::graph::Situation;
use super::supposition::Supposition;
use crate::record::{index_of, pick};
use goap_core::__private::Journeys;
use goap_core::{Domain, Plan, Waypoint};
use serde::Serialize;
use std::collections::HashSet;
use std::fmt::Display;

/// A step's cost, and the part of it that is travel.
#[derive(Clone, Serialize)]
pub struct StepPrice {
    cost: i64,
    travel: i64,
    /// Its candidate, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<String>,
}

/// Where journeys change facts, each choice of candidates may end in another state. The cheapest are kept.
const MOST_ITINERARIES: usize = 64;

/// The steps so far, with one choice of candidates.
struct Itinerary<D: Domain> {
    state: D::State,
    last_stop: Option<usize>,
    prices: Vec<StepPrice>,
}

impl<D: Domain> Itinerary<D> {
    fn total(&self) -> i64 {
        self.prices.iter().map(|step| step.cost).sum()
    }
}

impl<D: Domain> Supposition<'_, D> {
    /// The price of each step, at the candidates that the plan has chosen.
    pub fn itemise(&self, plan: &Plan<D>) -> Result<Vec<StepPrice>, String> {
        let chosen = |step| plan.site(step).and_then(|site| self.answers.stop_at(site));
        Ok(self.cheapest_itinerary(plan.actions(), chosen)?.prices)
    }

    /// The price of these steps at the best candidates, or why they are no plan here.
    pub fn total_price(&self, steps: &[usize]) -> Result<i64, String> {
        let actions: Result<Vec<_>, _> =
            steps.iter().map(|&step| pick(self.agent.domain().actions(), step, "action")).collect();
        Ok(self.cheapest_itinerary(&actions?, |_| None)?.total())
    }

    /// It keeps the cheapest way to each stop and state, step by step. `chosen` may fix the stop of a step.
    fn cheapest_itinerary(
        &self,
        actions: &[D::Action],
        chosen: impl Fn(usize) -> Option<usize>,
    ) -> Result<Itinerary<D>, String> {
        let mut ways = vec![Itinerary { state: self.state, last_stop: None, prices: Vec::new() }];
        for (step, &action) in actions.iter().enumerate() {
            if let Some(obstacle) = self.obstacle(action) {
                return Err(format!("`{action}` cannot be used, as {}", obstacle.reason()));
            }
            let (mut onward, mut fault) = (Vec::new(), no_way_to(action));
            for way in &ways {
                let stops = self.stops_for(action, way.state);
                for stop in stops.into_iter().filter(|&stop| chosen(step).is_none_or(|it| Some(it) == stop)) {
                    match self.extend(way, action, stop) {
                        Ok(longer) => onward.push(longer),
                        Err(why) => fault = why,
                    }
                }
            }
            onward.sort_by_key(Itinerary::total);
            let mut ends = HashSet::new();
            ways = onward
                .into_iter()
                .filter(|way| ends.insert((way.last_stop, way.state)))
                .take(MOST_ITINERARIES)
                .collect();
            if ways.is_empty() {
                return Err(fault);
            }
        }
        ways.into_iter().find(|way| self.is_met(way.state)).ok_or_else(|| "it does not reach the goal".into())
    }

    /// Where `action` may happen if it sets off in `state`: just `None` for one without a target.
    fn stops_for(&self, action: D::Action, state: D::State) -> Vec<Option<usize>> {
        let domain = self.agent.domain();
        let target = match Journeys::of(domain) {
            Some(journeys) => {
                journeys.target(index_of(action), &D::__pack(state)).and_then(|it| domain.targets().get(it))
            }
            None => D::target(action),
        };
        target.map_or(vec![None], |target| self.answers.stops_of(target).map(Some).collect())
    }

    /// `way` with one more step: the journey to its `stop` if it has one, and then `action`.
    fn extend(&self, way: &Itinerary<D>, action: D::Action, stop: Option<usize>) -> Result<Itinerary<D>, String> {
        let (domain, bits) = (self.agent.domain(), D::__pack(way.state));
        let journeys = Journeys::of(domain);
        let open = journeys.map_or(0, |journeys| journeys.open_routes(&bits));
        let distance = stop.map_or(Some(0), |stop| self.answers.journey(way.last_stop, stop, open));
        let distance = distance.ok_or_else(|| no_way_to(action))?;
        let (arrival, fare) = journeys
            .map_or(Some((bits, distance.into())), |journeys| journeys.travel(bits, distance))
            .ok_or_else(|| format!("`travel` does not allow the journey to `{action}`"))?;
        let arrival = domain.__unpack(arrival);
        let (state, declared) = D::apply(arrival, action).zip(D::cost(arrival, action)).ok_or_else(|| {
            format!("`{action}` does not apply {}", if arrival == way.state { "to these facts" } else { "on arrival" })
        })?;
        let work = i64::from(declared) + self.added_cost(index_of(action)) + self.cost_change(index_of(action));
        let travel = fare.min(u32::MAX.into()) as i64;
        let (cost, mut prices) = ((work + travel).max(0), way.prices.clone());
        let waypoint = stop.map(|stop| self.answers.waypoints[stop]).filter(|&it| is_worth_naming(action, it));
        prices.push(StepPrice { cost, travel: travel.min(cost), place: waypoint.map(|it| it.to_string()) });
        Ok(Itinerary { state, last_stop: stop.or(way.last_stop), prices })
    }
}

/// Whether there was a choice of places for `action`.
pub fn is_worth_naming<D: Domain>(action: D::Action, place: Waypoint<D>) -> bool {
    place.candidate().is_some() || Journeys::of(D::of(action)).is_some_and(|it| it.is_picked(index_of(action)))
}

fn no_way_to(action: impl Display) -> String {
    format!("the game knows no way to where `{action}` happens")
}
