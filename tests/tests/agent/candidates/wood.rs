//! A wood along a road, with a sawmill in it, and a woodcutter who reserves each tree.

use crate::rig::TICK;
use forest::{Action, Domain, Target};
use goap_core::{Actor, Agent, Claim, Event, Intent, Offer, Outcome, Planner, Status, Step, Waypoint, goap};
use std::collections::BTreeMap;
use std::time::Duration;

goap! {
    pub domain forest {
        targets { #[candidates(3)] tree, sawmill }
        facts { logs: 0..=12, planks: 0..=12, #[sensed] axe: bool = true }
        action chop { at: tree, cost: 2, duration: 200ms, requires: axe, effects: { logs += 1 } }
        action saw { at: sawmill, effects: { logs -= 1; planks += 1 } }
        #[tunable(1..=300)] const PRICE = 300;
        action buy { cost: PRICE, effects: { planks += 1 } }
        goal plank { wants: planks >= 1 }
        options { max_steps: 6 }
    }
}

pub const SAWMILL: i32 = 40;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tree {
    pub at: i32,
    pub owner: Option<usize>,
}

/// By their ids.
pub type Trees = BTreeMap<u64, Tree>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Body {
    pub id: usize,
    pub at: i32,
    /// It offers the trees that others hold too, and leaves it to the claim to refuse them.
    pub is_careless: bool,
    /// It names no trees, and claims the nearest.
    pub keeps_to_kinds: bool,
    pub felled: Vec<u64>,
    pub asked: Vec<Option<u64>>,
    pub later: Vec<(Action, Waypoint<Domain>)>,
    pub is_claiming: bool,
}

pub struct View<'a>(pub &'a mut Body, pub &'a mut Trees);

impl View<'_> {
    fn nearest(&self) -> Option<u64> {
        let free = self.1.iter().filter(|(_, tree)| tree.owner.is_none());
        free.min_by_key(|(_, tree)| tree.at.abs_diff(self.0.at)).map(|(&id, _)| id)
    }

    fn place(&self, waypoint: Waypoint<Domain>) -> Option<i32> {
        match waypoint.target() {
            Target::Tree => Some(self.1.get(&waypoint.candidate().or_else(|| self.nearest())?)?.at),
            Target::Sawmill => Some(SAWMILL),
        }
    }
}

impl Actor<Domain, u64> for View<'_> {
    fn candidates(&mut self, target: Target, offer: &mut Offer) {
        assert_eq!(target, Target::Tree);
        if self.0.keeps_to_kinds {
            return offer.leave_open();
        }
        for (&id, tree) in self.1.iter().filter(|(_, tree)| tree.owner.is_none() || self.0.is_careless) {
            offer.add(id, tree.at.abs_diff(self.0.at));
        }
    }

    fn travel_between(&mut self, from: Option<Waypoint<Domain>>, to: Waypoint<Domain>) -> Option<u32> {
        Some(from.map_or(Some(self.0.at), |from| self.place(from))?.abs_diff(self.place(to)?))
    }

    fn claim_step(&mut self, intent: &mut Intent<'_, Domain>) -> Claim<u64> {
        self.0.is_claiming = true;
        if intent.target() != Some(Target::Tree) {
            return Claim::Nothing;
        }
        self.0.asked.push(intent.candidate());
        self.0.later = intent.later_actions().zip(intent.later_waypoints()).collect();
        let id = intent.candidate().or_else(|| self.nearest());
        let Some(tree) = id.and_then(|id| self.1.get_mut(&id)).filter(|tree| tree.owner.is_none()) else {
            return Claim::Refused;
        };
        tree.owner = Some(self.0.id);
        id.into()
    }

    fn has_better_target(&mut self, step: &Step<Domain, u64>) -> bool {
        let distance = |id: &u64| self.1.get(id).map(|tree| tree.at.abs_diff(self.0.at));
        self.nearest().zip(step.handle()).is_some_and(|(nearest, held)| distance(&nearest) < distance(held))
    }

    fn is_present(&mut self, _: Action, id: &u64) -> bool {
        self.1.contains_key(id)
    }

    fn approach(&mut self, step: &mut Step<Domain, u64>, _: Duration) -> Status {
        let to = step.handle().map_or(SAWMILL, |id| self.1[id].at);
        self.0.at += (to - self.0.at).signum();
        if self.0.at == to { Status::Done } else { Status::Running }
    }

    fn exit_step(&mut self, step: &Step<Domain, u64>, outcome: Outcome) {
        if let (Some(&id), Outcome::Done) = (step.handle(), outcome) {
            self.1.remove(&id);
            self.0.felled.push(id);
        }
    }

    fn release(&mut self, _: Action, id: Option<u64>) {
        assert!(std::mem::take(&mut self.0.is_claiming), "a release without a claim");
        if let Some(tree) = id.and_then(|id| self.1.get_mut(&id)) {
            assert_eq!(tree.owner.take(), Some(self.0.id));
        }
    }
}

pub struct Wood {
    pub agent: Agent<Domain, u64>,
    pub body: Body,
    pub trees: Trees,
    pub planner: Planner<Domain, 512>,
}

impl Wood {
    /// The woodcutter stands at 0. The trees' ids count from 100.
    pub fn with_trees(places: &[i32]) -> Self {
        let trees = (100..).zip(places).map(|(id, &at)| (id, Tree { at, owner: None })).collect();
        Self { agent: Agent::default(), body: Body::default(), trees, planner: Planner::new() }
    }

    pub fn plant(&mut self, id: u64, at: i32) {
        self.trees.insert(id, Tree { at, owner: None });
    }

    pub fn give_away(&mut self, id: u64) {
        self.trees.get_mut(&id).unwrap().owner = Some(99);
    }

    pub fn decide(&mut self) -> Vec<Event<Domain>> {
        self.agent.decide(&mut self.planner, &mut View(&mut self.body, &mut self.trees), TICK).iter().collect()
    }

    pub fn run(&mut self, ticks: usize) -> Vec<Event<Domain>> {
        let mut view = View(&mut self.body, &mut self.trees);
        (0..ticks).flat_map(|_| self.agent.tick(&mut self.planner, &mut view, TICK).iter()).collect()
    }

    /// The trees on what is left of the plan.
    pub fn route(&self) -> Vec<u64> {
        self.agent.waypoints().filter_map(|waypoint| waypoint?.candidate()).collect()
    }
}
