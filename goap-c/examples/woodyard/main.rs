//! The woodyard in Rust, on a compiled domain. Its twins in C, C++ and C# print the same account for a seed.

use goap_core::{Actor, Agent, Condition, Event, Events, GoalEnd, Offer, Order, Outcome, Phase, Planner, Status};
use goap_core::{Step, Waypoint, goap};
use std::error::Error;
use std::time::Duration;
use woodyard::{Action, Domain, Fact, Target};

goap! { domain woodyard { include "examples/woodyard/woodyard.goap"; } }

const MILL: i32 = 20;

struct Yard {
    seed: u32,
    /// Where each stands, and the second from which it is grown.
    trees: Vec<(i32, u32)>,
    now: u32,
    delivered: u32,
}

impl Yard {
    fn roll(&mut self, sides: u32) -> u32 {
        self.seed = self.seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (self.seed >> 16) % sides
    }

    /// Where a step happens, unless its tree is gone.
    fn place(&self, target: Target, candidate: Option<u64>) -> Option<i32> {
        match target {
            Target::Mill => Some(MILL),
            Target::Tree => Some(self.trees[candidate? as usize]).filter(|tree| tree.1 <= self.now).map(|tree| tree.0),
        }
    }
}

/// A worker as its agent sees it. Steps run until the game says otherwise.
struct Body<'a> {
    yard: &'a mut Yard,
    at: &'a mut i32,
    approach: Status,
    action: Status,
}

impl Actor<Domain> for Body<'_> {
    fn approach(&mut self, _: &mut Step<Domain>, _: Duration) -> Status {
        self.approach
    }

    fn tick(&mut self, _: Action, _: Duration) -> Status {
        self.action
    }

    fn added_cost(&mut self, action: Action) -> Option<u32> {
        Some(if action == Action::Nap { self.yard.now / 40 } else { 0 })
    }

    fn travel_between(&mut self, from: Option<Waypoint<Domain>>, to: Waypoint<Domain>) -> Option<u32> {
        let place = |waypoint: Waypoint<Domain>| self.yard.place(waypoint.target(), waypoint.candidate());
        Some(from.map_or(Some(*self.at), place)?.abs_diff(place(to)?))
    }

    fn candidates(&mut self, _: Target, offer: &mut Offer) {
        for (id, tree) in (0..).zip(&self.yard.trees).filter(|(_, tree)| tree.1 <= self.yard.now) {
            offer.add(id, tree.0.abs_diff(*self.at));
        }
    }
}

impl Body<'_> {
    fn tell(&mut self, worker: usize, agent: &Agent<Domain>, events: Events<Domain>) {
        for event in events.iter() {
            println!("{} worker {worker}: {}", self.yard.now, agent.describe(event));
            self.yard.delivered += u32::from(event == Event::GoalEnded(woodyard::Goal::Deliver, GoalEnd::Met));
        }
    }

    fn work(&mut self, agent: &mut Agent<Domain>) -> Option<Events<Domain>> {
        let step = agent.step().filter(|step| step.phase() != Phase::Claiming)?;
        let Some(place) = self.yard.place(step.target()?, step.candidate()) else {
            return Some(agent.finish(self, Outcome::Failed));
        };
        if step.phase() == Phase::Approaching {
            *self.at += (place - *self.at).clamp(-3, 3);
            (*self.at == place).then(|| self.approach = Status::Done)?;
        } else {
            (step.action() == Action::Chop && self.yard.roll(2) == 0).then(|| self.action = Status::Done)?;
            self.yard.trees[step.candidate()? as usize].1 = self.yard.now + 25;
        }
        Some(agent.act(self, Duration::ZERO))
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let seed = std::env::args().nth(1).map_or(Ok(1), |seed| seed.parse())?;
    let mut yard = Yard { seed, trees: Vec::new(), now: 0, delivered: 0 };
    yard.trees = (0..6).map(|_| (yard.roll(40) as i32, 0)).collect();
    let mut workers = [0, 15, 30].map(|at| (Agent::<Domain>::default(), at));
    let mut planner = Box::new(Planner::<Domain, 4096>::new());

    for now in 0..120 {
        yard.now = now;
        planner.refill(2000);
        if now == 30 {
            workers[0].0.set_order(Order::new([Condition::at_least(Fact::Planks, 6)?])?);
        }
        if now == 70 {
            workers[1].0 = serde_json::from_str(&serde_json::to_string(&workers[1].0)?)?;
        }
        for (worker, (agent, at)) in workers.iter_mut().enumerate() {
            agent.state_mut().set_raining((50..58).contains(&now));
            let mut body = Body { yard: &mut yard, at, approach: Status::Running, action: Status::Running };
            let events = agent.tick(&mut planner, &mut body, Duration::from_secs(1));
            body.tell(worker, agent, events);
            if let Some(events) = body.work(agent) {
                body.tell(worker, agent, events);
            }
        }
    }
    println!("{} deliveries", yard.delivered);
    Ok(())
}
