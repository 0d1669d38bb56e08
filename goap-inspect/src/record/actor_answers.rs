//! A copy of what an actor says about costs and candidates, for planning away from the game's thread.

use super::index_of;
use goap_core::__private::Array;
use goap_core::{ActionSet, Actor, ActorHooks, Domain, Hooks, Site, Waypoint};
use std::ops::Range;

/// Its stops are the candidates on offer, and the targets without any, numbered target by target.
#[derive(Clone)]
pub struct ActorAnswers<D: Domain> {
    /// Per action; `None` for a veto.
    pub added_costs: Vec<Option<u32>>,
    /// Per stop.
    pub waypoints: Vec<Waypoint<D>>,
    /// Per target.
    stops: Vec<Range<usize>>,
    /// From the agent's own place and then from each stop, to each stop.
    travel: Vec<Option<u32>>,
    /// Per goal.
    actions: Vec<ActionSet<D>>,
}

impl<D: Domain> ActorAnswers<D> {
    /// The most that it asks of one actor.
    pub fn questions(domain: D) -> usize {
        let stops: usize = domain.targets().iter().map(|target| D::candidates(target)).sum();
        domain.actions().len() + (stops + 1) * stops + domain.goals().len()
    }

    /// `held` is the candidate of the agent's running step, which its searches count as on offer.
    pub fn of<T, A: Actor<D, T> + ?Sized>(domain: D, actor: &mut A, held: D::StepChoice) -> Self {
        let actions = domain.goals().iter().map(|goal| actor.actions_for(goal)).collect();
        let mut hooks = ActorHooks::<D, T, A>::__new(actor, held);
        let (mut sites, mut stops) = (Vec::new(), Vec::new());
        for target in domain.targets().iter() {
            let first = sites.len();
            sites.extend((0..hooks.candidates(target)).map(|slot| Site::__new(target, slot)));
            stops.push(first..sites.len());
        }
        let origins = [None].into_iter().chain(sites.iter().copied().map(Some));
        let journeys = origins.flat_map(|from| sites.iter().map(move |&to| (from, to)));
        Self {
            added_costs: domain.actions().iter().map(|action| hooks.added_cost(action)).collect(),
            waypoints: sites.iter().map(|&site| hooks.waypoint(site)).collect(),
            stops,
            travel: journeys.map(|(from, to)| hooks.travel_between(from, to)).collect(),
            actions,
        }
    }

    /// Those of an actor that adds nothing.
    pub fn none(domain: D) -> Self {
        Self::of::<(), _>(domain, &mut (), Array::ZERO)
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

    pub fn journey(&self, from: Option<usize>, to: usize) -> Option<u32> {
        self.travel[from.map_or(0, |from| from + 1) * self.waypoints.len() + to]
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
        self.journey(from, self.stop_at(to)?)
    }
}
