//! An agent's life in a world of dice, written down. It follows from the seed and from what the domain means.

use fastrand::Rng;
use goap_core::explain::{Explainer, dot_of};
use goap_core::{
    Actor, Agent, Claim, Condition, Domain, FactType, HeapPlanner, Named, Names, Offer, Order, Outcome, Query, Status,
    Tuning, Value, Waypoint,
};
use std::time::Duration;

const SECOND: Duration = Duration::from_secs(1);

struct Dice(Rng);

impl Dice {
    fn one_in(&mut self, count: u32) -> bool {
        self.0.u32(..count) == 0
    }

    fn pick<N: Named>(&mut self, names: Names<N>) -> N {
        names.get(self.0.usize(..names.len())).unwrap()
    }

    fn value<D: Domain>(&mut self, fact: D::Fact) -> Value<'static> {
        match D::fact_type(fact) {
            FactType::Int { low, high } => Value::Int(self.0.i32(low..=high.min(low + 100))),
            FactType::Enum(variants) => Value::Variant(variants[self.0.usize(..variants.len())]),
            _ => Value::Bool(self.0.bool()),
        }
    }
}

impl<D: Domain> Actor<D, u32> for Dice {
    fn sense(&mut self, state: &mut D::State) {
        let fact = self.pick(D::of_state(*state).facts());
        if D::is_sensed(fact) && self.one_in(2) {
            D::set_value(state, fact, self.value::<D>(fact)).unwrap();
        }
    }

    fn claim(&mut self, _: D::Action, _: Option<D::Target>) -> Claim<u32> {
        [Claim::Refused, Claim::Wait].get(self.0.usize(..12)).copied().unwrap_or(Claim::Granted(self.0.u32(..)))
    }

    fn tick(&mut self, _: D::Action, _: Duration) -> Status {
        [Status::Failed, Status::Running].get(self.0.usize(..10)).copied().unwrap_or(Status::Done)
    }

    fn rest(&mut self, _: D::Action, outcome: Outcome) -> Duration {
        SECOND * if outcome == Outcome::Failed { self.0.u32(..30) } else { 0 }
    }

    fn candidates(&mut self, _: D::Target, offer: &mut Offer) {
        (0..self.0.u64(..5)).for_each(|id| offer.add(id, id as u32));
    }

    fn travel_between(&mut self, from: Option<Waypoint<D>>, to: Waypoint<D>) -> Option<u32> {
        let place = |at: Waypoint<D>| at.target().__index() as u32 + 3 * at.candidate().unwrap_or(0) as u32;
        Some(from.map_or(0, place).abs_diff(place(to)))
    }
}

pub struct Life<D: Domain> {
    pub agent: Agent<D, u32>,
    planner: HeapPlanner<D>,
    dice: Dice,
}

impl<D: Domain> Life<D> {
    pub fn new(mut state: D::State, seed: u64) -> Self {
        let mut dice = Dice(Rng::with_seed(seed));
        for fact in D::of_state(state).facts().iter().filter(|&fact| D::is_sensed(fact)) {
            D::set_value(&mut state, fact, dice.value::<D>(fact)).unwrap();
        }
        let agent = Agent::new(state).with_effort(60);
        Self { agent, planner: HeapPlanner::with_nodes(2_048).unwrap(), dice }
    }

    pub fn graph(&self) -> String {
        dot_of(self.agent.domain()).to_string()
    }

    /// All that can be seen of one tick.
    pub fn tick(&mut self) -> String {
        let said = self.meddle();
        self.planner.refill(80);
        let events = self.agent.tick(&mut self.planner, &mut self.dice, SECOND);
        let events: Vec<_> = events.iter().map(|event| event.to_string()).collect();
        let save = serde_json::to_string(&self.agent).unwrap();
        format!("{said} {events:?} after {} expansions: {save}", self.planner.stats().expansions)
    }

    fn meddle(&mut self) -> String {
        let (domain, dice, agent) = (self.agent.domain(), &mut self.dice, &mut self.agent);
        let (fact, action, goal) = (dice.pick(domain.facts()), dice.pick(domain.actions()), dice.pick(domain.goals()));
        let query = Query::new(agent.state(), goal).limit(200);
        match dice.0.u32(..40) {
            0 => agent.set_order(Order::new([Condition::equals(fact, dice.value::<D>(fact)).unwrap()]).unwrap()),
            1 => agent.cancel_order(),
            2 => agent.set_actions(goap_core::ActionSet::all().without(action)),
            3 => agent.set_shift(goal, dice.0.i16(-50..50)),
            4 => {
                let mut tuning = Tuning::of(agent.state());
                domain.tunables().for_each(|tunable| tuning.set(tunable, dice.0.i32(tunable.range())).unwrap());
                agent.set_tuning(tuning);
            }
            5 => {
                let why = Explainer::new(&mut self.planner, query).why_no_plan();
                return why.map(|why| why.to_string()).unwrap_or_default();
            }
            6 => {
                return format!(
                    "{:?}",
                    Explainer::new(&mut self.planner, query).why_not(action).map(|it| it.to_string())
                );
            }
            7 => return format!("{:?}", agent.standing(goal)),
            _ => {}
        }
        String::new()
    }
}
