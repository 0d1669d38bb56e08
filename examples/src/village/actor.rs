//! How a villager acts. It has no `sense`: the game pushes each change into the agent's facts.

use super::land::Land;
use super::systems::{Legs, Needs};
use super::villager::{Action, Domain, Goal, Need, Target};
use crate::Point;
use fastrand::Rng;
use goap_core::{ActionSet, Actor, Claim, Outcome, Status, Step};
use std::time::Duration;

/// One villager's view of the world, for one tick. A step's handle is the point that it goes to.
pub struct View<'a> {
    pub legs: &'a mut Legs,
    pub needs: &'a mut Needs,
    pub land: &'a mut Land,
    pub rng: &'a mut Rng,
}

impl Actor<Domain, Point> for View<'_> {
    /// Without this limit, the cheapest way to stock the store would be to take from it first.
    fn actions_for(&mut self, goal: Goal) -> ActionSet<Domain> {
        match goal {
            Goal::StockUp(good) => ActionSet::all().without(Action::Take(good)),
            Goal::Relieve(_) | Goal::Leisure => ActionSet::all(),
        }
    }

    fn travel(&mut self, from: Option<Target>, to: Target) -> Option<u32> {
        let from = from.map_or(Some(self.legs.at), |kind| self.land.nearest(kind, self.legs.at))?;
        Some(from.cost_to(self.land.nearest(to, from)?))
    }

    fn claim(&mut self, _: Action, target: Option<Target>) -> Claim<Point> {
        match target {
            None => Claim::Nothing,
            Some(Target::Bench) => {
                let others: Vec<_> = self.land.all(Target::Bench).filter(|&bench| bench != self.legs.at).collect();
                // Sampled as `u32`, so that a seed gives the same game on every target.
                others.get(self.rng.u32(..others.len() as u32) as usize).copied().into()
            }
            Some(kind) => self.land.nearest(kind, self.legs.at).into(),
        }
    }

    fn approach(&mut self, step: &mut Step<Domain, Point>, dt: Duration) -> Status {
        let Some(&to) = step.handle() else { return Status::Failed };
        step.stages(dt).once(|| self.legs.order(to)).until(|| self.legs.at == to).status()
    }

    fn exit(&mut self, action: Action, outcome: Outcome) {
        match action {
            _ if outcome != Outcome::Done => {}
            Action::Deliver(good) => self.land.stock[good as usize] += 1,
            Action::Take(good) => self.land.stock[good as usize] -= 1,
            Action::Eat => self.needs.relieve(Need::Hunger),
            Action::Drink => self.needs.relieve(Need::Thirst),
            Action::Sleep => self.needs.relieve(Need::Tiredness),
            Action::PickBerries | Action::Hunt | Action::DrawWater | Action::Stroll => {}
        }
    }

    fn release(&mut self, _: Action, _: Option<Point>) {
        self.legs.destination = None;
    }
}
