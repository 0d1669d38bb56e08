//! How a villager acts. It has no `sense`: the game pushes each change into the agent's facts.

use super::land::Land;
use super::systems::{Legs, Needs};
use super::villager::{Action, Domain, Goal, Need, Target};
use crate::Point;
use fastrand::Rng;
use goap_core::{ActionSet, Actor, Claim, Intent, Offer, Outcome, Status, Step, Waypoint};
use std::time::Duration;

/// One villager's view of the world, for one tick. A step's handle is the point that it goes to.
pub struct View<'a> {
    pub legs: &'a mut Legs,
    pub needs: &'a mut Needs,
    pub land: &'a mut Land,
    pub rng: &'a mut Rng,
    /// Whether the plan says which bush, deer or well. If not, each step goes to the nearest.
    pub plans_places: bool,
}

impl View<'_> {
    /// A candidate's id is its number among the places of its kind.
    pub fn place(&self, waypoint: Waypoint<Domain>, from: Point) -> Option<Point> {
        match waypoint.candidate() {
            Some(id) => self.land.all(waypoint.target()).nth(id as usize),
            None => self.land.nearest(waypoint.target(), from),
        }
    }
}

impl Actor<Domain, Point> for View<'_> {
    /// Without this limit, the cheapest way to stock the store would be to take from it first.
    fn actions_for(&mut self, goal: Goal) -> ActionSet<Domain> {
        match goal {
            Goal::StockUp(good) => ActionSet::all().without(Action::Take(good)),
            Goal::Relieve(_) | Goal::Leisure => ActionSet::all(),
        }
    }

    fn candidates(&mut self, kind: Target, offer: &mut Offer) {
        if !self.plans_places {
            return offer.leave_open();
        }
        (0..).zip(self.land.all(kind)).for_each(|(id, at)| offer.add(id, self.legs.at.cost_to(at)));
    }

    fn travel_between(&mut self, from: Option<Waypoint<Domain>>, to: Waypoint<Domain>) -> Option<u32> {
        let from = from.map_or(Some(self.legs.at), |from| self.place(from, self.legs.at))?;
        Some(from.cost_to(self.place(to, from)?))
    }

    fn claim_step(&mut self, intent: &mut Intent<'_, Domain>) -> Claim<Point> {
        match intent.target() {
            None => Claim::Nothing,
            Some(Target::Bench) => {
                let others: Vec<_> = self.land.all(Target::Bench).filter(|&bench| bench != self.legs.at).collect();
                // Sampled as `u32`, so that a seed gives the same game on every target.
                others.get(self.rng.u32(..others.len() as u32) as usize).copied().into()
            }
            Some(kind) => self.place(Waypoint::new(kind, intent.candidate()), self.legs.at).into(),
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
