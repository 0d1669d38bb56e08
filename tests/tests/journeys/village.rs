//! A village with a bakery that keeps hours, on one straight road.

use goap_core::{Actor, Agent, Event, Hooks, Planner, Site, Status, Step, Waypoint, goap};
use std::time::Duration;

goap! {
    #[allow(unreachable, unwritten)]
    pub domain village {
        enum Customer { Ann, Bob }
        facts {
            #[sensed] clock: 0..=2880,
            stamina: 0..=100 = 100,
            laden: bool,
            bread: bool,
            #[opens_routes] gate_open: bool,
            #[sensed] customer: Customer,
            served: bool,
        }
        targets { bakery, lever, npc[Customer] }

        travel {
            requires: stamina > 0,
            cost: if laden { 2 * distance } else { distance },
            effects: { clock += distance; stamina -= distance / 10 },
        }
        action wait { at: bakery, requires: clock < 480, cost: 480 - clock, duration: (480 - clock) * 1s, effects: { clock = 480 } }
        action buy { at: bakery, requires: clock >= 480 && clock < 1020, effects: { bread = true } }
        action pull { at: lever, effects: { gate_open = true } }
        action serve { at: npc[customer], requires: bread, effects: { served = true } }

        goal fed { wants: bread }
        goal deliver { when: bread, wants: served }
    }
}

pub use village::{Action, Customer, Domain, Fact, Goal, State, Target};

pub const MINUTE: Duration = Duration::from_secs(1);

/// A walker covers one unit of the road in a minute.
pub struct Road {
    pub clock: i32,
    pub position: i32,
    /// How much longer the way to the bakery is while the gate is shut.
    pub detour: u32,
    pub is_held_up: bool,
    pub customer: Customer,
    pub log: Vec<String>,
}

impl Road {
    pub fn at(clock: i32) -> Self {
        Self { clock, position: 0, detour: 0, is_held_up: false, customer: Customer::Ann, log: Vec::new() }
    }

    fn place(target: Target) -> i32 {
        match target {
            Target::Bakery => 60,
            Target::Lever => 4,
            Target::Npc(Customer::Ann) => 70,
            Target::Npc(Customer::Bob) => 30,
        }
    }

    fn distance(&self, from: Option<Target>, to: Target, is_open: bool) -> Option<u32> {
        let (from, to) = (from.map_or(self.position, Self::place), Self::place(to));
        Some(from.abs_diff(to) + if (from < 50) != (to < 50) && !is_open { self.detour } else { 0 })
    }
}

impl Hooks<Domain> for Road {
    fn travel_between(&mut self, from: Option<Site<Domain>>, to: Site<Domain>) -> Option<u32> {
        self.distance(from.map(Site::target), to.target(), to.is_open(Fact::GateOpen))
    }
}

impl Actor<Domain> for Road {
    fn sense(&mut self, state: &mut State) {
        *state = state.with_clock(self.clock).with_customer(self.customer);
    }

    fn travel_between(&mut self, from: Option<Waypoint<Domain>>, to: Waypoint<Domain>) -> Option<u32> {
        self.distance(from.map(Waypoint::target), to.target(), to.is_open(Fact::GateOpen))
    }

    fn approach(&mut self, step: &mut Step<Domain>, _: Duration) -> Status {
        let goal = Self::place(step.target().unwrap());
        if !self.is_held_up {
            self.position += (goal - self.position).signum();
        }
        if self.position == goal { Status::Done } else { Status::Running }
    }

    fn observe(&mut self, event: Event<Domain>) {
        match event {
            Event::ActionEntered(action) => self.log.push(format!("{action} at {}", self.clock)),
            Event::GoalEnded(_, why) => self.log.push(format!("{why:?} at {}", self.clock)),
            _ => {}
        }
    }
}

pub struct Day {
    pub agent: Agent<Domain>,
    pub road: Road,
    pub planner: Box<Planner<Domain, 512>>,
}

impl Day {
    /// With an agent that only wants bread.
    pub fn from(clock: i32) -> Self {
        let mut agent = Agent::new(State::new());
        agent.request([Goal::Fed]);
        Self { agent, road: Road::at(clock), planner: Box::default() }
    }

    pub fn run(&mut self, minutes: u32) -> &mut Self {
        for _ in 0..minutes {
            self.agent.tick(&mut *self.planner, &mut self.road, MINUTE);
            self.road.clock += 1;
        }
        self
    }
}
