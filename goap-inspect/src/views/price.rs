//! What the steps of a plan cost in a what-if question.

use super::graph::Situation;
use super::json::pick;
use super::supposition::Supposition;
use crate::record::index_of;
use goap_core::{Domain, Plan};
use serde::Serialize;

/// A step's cost, and the part of it that is travel.
#[derive(Clone, Serialize)]
pub struct StepPrice {
    cost: i64,
    travel: i64,
    /// Its candidate, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<String>,
}

/// The steps so far, with one choice of candidates.
#[derive(Clone, Default)]
struct Itinerary {
    last_stop: Option<usize>,
    prices: Vec<StepPrice>,
}

impl Itinerary {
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

    /// It keeps the cheapest way to each stop, step by step. `chosen` may fix the stop of a step.
    fn cheapest_itinerary(
        &self,
        actions: &[D::Action],
        chosen: impl Fn(usize) -> Option<usize>,
    ) -> Result<Itinerary, String> {
        let (mut state, mut ways) = (self.state, vec![Itinerary::default()]);
        for (step, &action) in actions.iter().enumerate() {
            if let Some(obstacle) = self.obstacle(action) {
                return Err(format!("`{action}` cannot be used, as {}", obstacle.reason()));
            }
            let (next, declared) = D::apply(state, action)
                .zip(D::cost(state, action))
                .ok_or_else(|| format!("`{action}` does not apply to these facts"))?;
            let work = i64::from(declared) + self.added_cost(index_of(action)) + self.cost_change(index_of(action));
            ways = match D::target(action) {
                None => ways.iter().filter_map(|way| self.extend(way, None, work)).collect(),
                Some(target) => {
                    let stops = self.answers.stops_of(target).filter(|&stop| chosen(step).is_none_or(|it| it == stop));
                    let ways_to = |stop| ways.iter().filter_map(move |way| self.extend(way, Some(stop), work));
                    stops.filter_map(|stop| ways_to(stop).min_by_key(Itinerary::total)).collect()
                }
            };
            if ways.is_empty() {
                return Err(format!("the game knows no way to where `{action}` happens"));
            }
            state = next;
        }
        let cheapest = ways.into_iter().min_by_key(Itinerary::total).filter(|_| self.is_met(state));
        cheapest.ok_or_else(|| "it does not reach the goal".into())
    }

    /// `way` with one more step, which may be at a `stop`. `None` if there is no getting there.
    fn extend(&self, way: &Itinerary, stop: Option<usize>, work: i64) -> Option<Itinerary> {
        let travel = i64::from(stop.map_or(Some(0), |stop| self.answers.journey(way.last_stop, stop))?);
        let (cost, mut prices) = ((work + travel).max(0), way.prices.clone());
        let waypoint = stop.map(|stop| self.answers.waypoints[stop]).filter(|it| it.candidate().is_some());
        prices.push(StepPrice { cost, travel: travel.min(cost), place: waypoint.map(|it| it.to_string()) });
        Some(Itinerary { last_stop: stop.or(way.last_stop), prices })
    }
}
