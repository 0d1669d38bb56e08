//! A copy of what an actor says about costs, for planning away from the game's thread.

use super::index_of;
use goap_core::{ActionSet, Actor, Domain, Hooks};

#[derive(Clone)]
pub struct ActorAnswers<D: Domain> {
    /// Per action; `None` for a veto.
    pub added_costs: Vec<Option<u32>>,
    /// From the agent's own place and then from each target, to each target.
    travel: Vec<Option<u32>>,
    /// Per goal.
    actions: Vec<ActionSet<D>>,
}

impl<D: Domain> ActorAnswers<D> {
    pub const QUESTIONS: usize = D::ACTIONS.len() + (D::TARGETS.len() + 1) * D::TARGETS.len() + D::GOALS.len();

    pub fn of<T, A: Actor<D, T> + ?Sized>(actor: &mut A) -> Self {
        let origins = [None].into_iter().chain(D::TARGETS.iter().copied().map(Some));
        let journeys = origins.flat_map(|from| D::TARGETS.iter().map(move |&to| (from, to)));
        Self {
            added_costs: D::ACTIONS.iter().map(|&action| actor.added_cost(action)).collect(),
            travel: journeys.map(|(from, to)| actor.travel(from, to)).collect(),
            actions: D::GOALS.iter().map(|&goal| actor.actions_for(goal)).collect(),
        }
    }

    pub fn actions_for(&self, goal: D::Goal) -> ActionSet<D> {
        self.actions[index_of(goal)]
    }

    pub fn journey(&self, from: Option<D::Target>, to: D::Target) -> Option<u32> {
        let row = from.map_or(0, |from| index_of(from) + 1);
        self.travel[row * D::TARGETS.len() + index_of(to)]
    }
}

impl<D: Domain> Hooks<D> for &ActorAnswers<D> {
    fn added_cost(&mut self, action: D::Action) -> Option<u32> {
        self.added_costs[index_of(action)]
    }

    fn travel(&mut self, from: Option<D::Target>, to: D::Target) -> Option<u32> {
        self.journey(from, to)
    }
}
