//! The rest of the run-time API, on the larger domain. It is only linked, to prove that it cannot panic.

#![no_std]
#![no_main]

use core::hint::black_box;
use core::time::Duration;
use goap::{
    ActionSet, Actor, Agent, Claim, Condition, Event, Hooks, Intent, Offer, Order, Outcome, Planner, Query, Site,
    Status, Step, Ticket, Waypoint,
};
use robot::large_depot::{Action, Domain, Fact, Goal, Part, State, Target};

/// Any value of its type, for all that the optimiser knows.
fn any<T>(value: T) -> T {
    black_box(value)
}

fn keep<T>(value: T) {
    black_box(&value);
}

struct Anything;

impl Hooks<Domain> for Anything {
    fn added_cost(&mut self, _: Action) -> Option<u32> {
        any(None)
    }

    fn candidates(&mut self, _: Target) -> usize {
        any(0)
    }

    fn travel_between(&mut self, from: Option<Site<Domain>>, to: Site<Domain>) -> Option<u32> {
        keep((from, to));
        any(None)
    }
}

impl Actor<Domain, u8> for Anything {
    fn sense(&mut self, state: &mut State) {
        state.set_stock(any(Part::Nut), any(0));
        keep(state.try_set_heat(any(0)));
    }

    fn candidates(&mut self, _: Target, offer: &mut Offer) {
        (0..any(0)).for_each(|_| offer.add(any(0), any(0)));
        if any(false) {
            offer.leave_open();
        }
    }

    fn claim_step(&mut self, intent: &mut Intent<'_, Domain>) -> Claim<u8> {
        intent.later_waypoints().for_each(keep);
        intent.substitute(any(0));
        any(Claim::Wait)
    }

    fn has_better_target(&mut self, _: &Step<Domain, u8>) -> bool {
        any(false)
    }

    fn approach(&mut self, _: &mut Step<Domain, u8>, _: Duration) -> Status {
        any(Status::Done)
    }

    fn is_present(&mut self, _: Action, _: &u8) -> bool {
        any(true)
    }

    fn tick(&mut self, _: Action, _: Duration) -> Status {
        any(Status::Done)
    }

    fn rest(&mut self, _: Action, _: Outcome) -> Duration {
        any(Duration::ZERO)
    }

    fn added_cost(&mut self, _: Action) -> Option<u32> {
        any(None)
    }

    fn travel_between(&mut self, from: Option<Waypoint<Domain>>, to: Waypoint<Domain>) -> Option<u32> {
        keep((from, to));
        any(None)
    }

    fn observe(&mut self, event: Event<Domain>) {
        keep(event);
    }
}

fn plan(planner: &mut Planner<Domain, 64>) {
    let (start, goal) = (any(State::new()), any(Goal::Gearbox));
    keep(start.apply(any(Action::Cool)));
    keep(planner.plan(start, goal));
    let query = any(Query::cheapest_of(start, any(Goal::ALL).iter().copied()));
    keep(planner.solve(&query));
    keep(planner.solve(&query.effort(any(0))));
    keep(planner.solve_with(&query, &mut Anything));
    planner.refill(any(0));
    keep(planner.advance(&query, &mut Anything, any(&mut Ticket::new())));
}

fn act(planner: &mut Planner<Domain, 64>, agent: &mut Agent<Domain, u8>) {
    agent.request([any(Goal::Gearbox)]);
    let order = Condition::at_least(any(Fact::Heat), any(0)).ok().zip(Order::raise(any(Fact::Heat)).ok());
    if let Some(Ok(order)) = order.map(|(condition, order)| order.and(condition)) {
        agent.set_order(order);
    }
    if let Ok(tuning) = agent.tuning().with(any(robot::large_depot::tunable::REACH), any(0)) {
        tuning.changes().for_each(keep);
        keep(tuning.duration(any(Action::Cool)));
        agent.set_tuning(tuning);
    }
    agent.set_effort(any(0));
    agent.set_cost_weight(any(0));
    agent.rest_all(ActionSet::family(any(Action::Cool)), any(Duration::ZERO));
    agent.tick(planner, &mut Anything, any(Duration::ZERO)).iter().for_each(keep);
    keep(any(&mut *agent).start(&mut Anything));
    keep(any(&mut *agent).finish(&mut Anything, any(Outcome::Done)));
    keep(agent.standing(any(Goal::Gearbox)));
    keep((agent.order_standing(), agent.latest_plan()));
    agent.plan().for_each(keep);
    agent.waypoints().for_each(keep);
    agent.map_candidates(any);
    keep(agent.stop(&mut Anything));
}

#[cortex_m_rt::entry]
fn main() -> ! {
    // As a `static` it would not fit this chip's RAM, which the linker checks.
    let planner = &mut Planner::<Domain, 64>::new();
    probes::gauge(&mut || {
        plan(planner);
        act(planner, any(&mut Agent::new(State::new())));
        true
    })
}
