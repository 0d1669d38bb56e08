//! A copy of what an actor says about costs and candidates, for planning away from the game's thread.

use super::{index_of, pick};
use goap_core::__private::{Array, Journeys};
use goap_core::{ActionSet, Actor, ActorHooks, Domain, Hooks, Site, Waypoint};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// [`ActorAnswers`] as plain data.
#[derive(Clone, Deserialize, Serialize)]
pub struct Prices {
    added_costs: Vec<Option<u32>>,
    /// Per target, the candidate of each of its stops.
    candidates: Vec<Vec<Option<u64>>>,
    travel: Vec<Option<u32>>,
    /// Per goal, the actions that may not serve it.
    left_out: Vec<Vec<usize>>,
}

/// Its stops are the candidates on offer, and the targets without any, numbered target by target.
#[derive(Clone)]
pub struct ActorAnswers<D: Domain> {
    /// Per action; `None` for a veto.
    pub added_costs: Vec<Option<u32>>,
    /// Per stop.
    pub waypoints: Vec<Waypoint<D>>,
    /// Per target.
    stops: Vec<Range<usize>>,
    /// For each combination of the facts that open routes: from the agent's own place and then from each stop, to each stop.
    travel: Vec<Option<u32>>,
    /// Per goal.
    actions: Vec<ActionSet<D>>,
}

fn combinations(domain: impl Domain) -> usize {
    1 << Journeys::of(domain).map_or(0, Journeys::route_count)
}

impl<D: Domain> ActorAnswers<D> {
    /// The most that it asks of one actor.
    pub fn questions(domain: D) -> usize {
        let stops: usize = domain.targets().iter().map(|target| D::candidates(target)).sum();
        domain.actions().len() + combinations(domain) * (stops + 1) * stops + domain.goals().len()
    }

    /// `held` is the candidate of the agent's running step, which its searches count as on offer.
    pub fn of<T, A: Actor<D, T> + ?Sized>(domain: D, actor: &mut A, held: D::StepChoice) -> Self {
        let actions = domain.goals().iter().map(|goal| actor.actions_for(goal)).collect();
        let mut hooks = ActorHooks::<D, T, A>::__new(actor, held);
        let (mut sites, mut stops) =
            (Vec::with_capacity(domain.targets().len()), Vec::with_capacity(domain.targets().len()));
        for target in domain.targets().iter() {
            let first = sites.len();
            sites.extend((0..hooks.candidates(target)).map(|slot| Site::__new(target, slot)));
            stops.push(first..sites.len());
        }
        // A recording asks all this several times a tick, so each list is allocated once.
        let mut travel = Vec::with_capacity(combinations(domain) * (sites.len() + 1) * sites.len());
        for open in (0..=u8::MAX).take(combinations(domain)) {
            for from in [None].into_iter().chain(sites.iter().map(|site| Some(site.__with_routes(open)))) {
                travel.extend(sites.iter().map(|to| hooks.travel_between(from, to.__with_routes(open))));
            }
        }
        let mut added_costs = Vec::with_capacity(domain.actions().len());
        domain.actions().iter().for_each(|action| added_costs.push(hooks.added_cost(action)));
        Self {
            added_costs,
            waypoints: sites.iter().map(|&site| hooks.waypoint(site)).collect(),
            stops,
            travel,
            actions,
        }
    }

    /// Those of an actor that adds nothing.
    pub fn none(domain: D) -> Self {
        Self::of::<(), _>(domain, &mut (), Array::ZERO)
    }

    pub fn to_prices(&self, domain: D) -> Prices {
        let candidates = |stops: &Range<usize>| self.waypoints[stops.clone()].iter().map(|it| it.candidate()).collect();
        let left_out = |&allowed| (ActionSet::__all_of(domain) - allowed).iter().map(index_of).collect();
        Prices {
            added_costs: self.added_costs.clone(),
            candidates: self.stops.iter().map(candidates).collect(),
            travel: self.travel.clone(),
            left_out: self.actions.iter().map(left_out).collect(),
        }
    }

    pub fn of_prices(domain: D, Prices { added_costs, candidates, travel, left_out }: Prices) -> Result<Self, String> {
        let (mut waypoints, mut stops) = (Vec::new(), Vec::new());
        for (target, ids) in domain.targets().iter().zip(candidates) {
            stops.push(waypoints.len()..waypoints.len() + ids.len());
            waypoints.extend(ids.into_iter().map(|id| Waypoint::new(target, id)));
        }
        let allowed = |numbers: Vec<usize>| {
            let mut actions = numbers.into_iter().map(|number| pick(domain.actions(), number, "action"));
            actions.try_fold(ActionSet::__all_of(domain), |set, action| action.map(|action| set.without(action)))
        };
        let actions = left_out.into_iter().map(allowed).collect::<Result<Vec<_>, _>>()?;
        let journeys = combinations(domain) * (waypoints.len() + 1) * waypoints.len();
        let expected = [domain.actions().len(), domain.targets().len(), domain.goals().len(), journeys];
        if [added_costs.len(), stops.len(), actions.len(), travel.len()] != expected {
            return Err("an agent's prices do not fit its domain".into());
        }
        Ok(Self { added_costs, waypoints, stops, travel, actions })
    }

    /// `text`, with each site called by the game's own number for it, as it is everywhere else on the page.
    pub fn with_waypoints(&self, text: &str) -> String {
        // From the last, so that `tree#1` is not found in `tree#12`.
        self.waypoints.iter().enumerate().rev().fold(text.to_owned(), |text, (stop, waypoint)| {
            let slot = stop - self.stops_of(waypoint.target()).start;
            text.replace(&format!(" at {}#{slot}", waypoint.target()), &format!(" at {waypoint}"))
        })
    }

    pub fn actions_for(&self, goal: D::Goal) -> ActionSet<D> {
        self.actions[index_of(goal)]
    }

    pub fn stops_of(&self, target: D::Target) -> Range<usize> {
        self.stops[index_of(target)].clone()
    }

    pub fn stop_at(&self, site: Site<D>) -> Option<usize> {
        self.stops_of(site.target()).nth(site.slot())
    }

    /// `open` has a bit for each fact that opens routes and holds.
    pub fn journey(&self, from: Option<usize>, to: usize, open: u8) -> Option<u32> {
        let stops = self.waypoints.len();
        self.travel[(usize::from(open) * (stops + 1) + from.map_or(0, |from| from + 1)) * stops + to]
    }
}

impl<D: Domain> Hooks<D> for &ActorAnswers<D> {
    fn added_cost(&mut self, action: D::Action) -> Option<u32> {
        self.added_costs[index_of(action)]
    }

    fn candidates(&mut self, target: D::Target) -> usize {
        self.stops_of(target).len()
    }

    fn travel_between(&mut self, from: Option<Site<D>>, to: Site<D>) -> Option<u32> {
        let from = from.map_or(Some(None), |from| self.stop_at(from).map(Some))?;
        self.journey(from, self.stop_at(to)?, to.__routes())
    }
}
