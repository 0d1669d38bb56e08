//! A chain of jobs under a deadline, with a battery, a gate and a depot that opens late. Most orders of them end too late.

use goap_core::{Actor, Agent, HeapPlanner, Query, Standing, Waypoint, goap};
use std::time::Duration;

goap! {
    domain crew {
        enum Load { Nothing, Cart, Tanker }
        facts {
            #[sensed] clock: 0..=2000,
            #[sensed] departure: 0..=2000,
            #[opens_routes] gate_open: bool,
            battery: 0..=100,
            tows: Load,
            has_meals: bool,
            cabin: 0..=3,
            is_fuelled: bool,
            is_away: bool,
        }
        targets { aircraft, carts, tanks, depot, gate, charger }
        travel { effects: { clock += distance; battery -= distance } }
        action open { at: gate, effects: { gate_open = true; clock += 1 } }
        action hitch_cart { at: carts, cost: 2, requires: tows == Nothing, effects: { tows = Cart; clock += 2 } }
        action hitch_tanker { at: tanks, cost: 4, requires: tows == Nothing, effects: { tows = Tanker; clock += 4 } }
        action unhitch { requires: tows != Nothing, effects: { tows = Nothing; clock += 1 } }
        action charge { at: charger, cost: 15, requires: battery < 100, effects: { battery = 100; clock += 15 } }
        action wait { at: depot, cost: 360 - clock, requires: clock < 360, effects: { clock = 360 } }
        action collect { at: depot, cost: 3, requires: !has_meals && clock >= 360, effects: { has_meals = true; clock += 3 } }
        action unload { at: aircraft, cost: 10, requires: cabin == 0 && tows == Cart, effects: { cabin = 1; clock += 10 } }
        action clean { at: aircraft, cost: 8, requires: cabin == 1, effects: { cabin = 2; clock += 8 } }
        action cater { at: aircraft, cost: 5, requires: cabin == 2 && has_meals, effects: { cabin = 3; has_meals = false; clock += 5 } }
        action refuel { at: aircraft, cost: 12, requires: !is_fuelled && tows == Tanker, effects: { is_fuelled = true; clock += 12 } }
        action push_back {
            at: aircraft,
            requires: cabin == 3 && is_fuelled && tows == Nothing && battery >= 30 && clock <= departure,
            effects: { is_away = true },
        }
        goal turned_round { wants: is_away }
    }
}
use crew::{Domain, Fact, Goal, State, Target};

/// A straight road, on which the agent stands at this mark. The gate leads from 12 to 26.
struct Road(u32);

fn mark(at: Waypoint<Domain>) -> u32 {
    match at.target() {
        Target::Charger => 0,
        Target::Aircraft => 5,
        Target::Carts => 11,
        Target::Gate => 12,
        Target::Tanks => 28,
        Target::Depot => 33,
    }
}

impl Actor<Domain> for Road {
    fn travel_between(&mut self, from: Option<Waypoint<Domain>>, to: Waypoint<Domain>) -> Option<u32> {
        let ends = [from.map_or(self.0, mark), mark(to)];
        let (near, far) = (ends[0].min(ends[1]), ends[0].max(ends[1]));
        let by_gate = if to.is_open(Fact::GateOpen) { near.abs_diff(12) + 1 + far.abs_diff(26) } else { u32::MAX };
        Some(by_gate.min(far - near))
    }
}

#[test]
fn an_agent_with_nothing_set_sets_off_if_it_can_be_in_time_and_knows_if_it_cannot() {
    let (mut dice, mut planner) = (fastrand::Rng::with_seed(1), HeapPlanner::with_nodes(16_384).unwrap());
    let mut late = 0;
    for _ in 0..100 {
        let (clock, mut road) = (dice.i32(280..380), Road(dice.u32(..34)));
        let start = State::new().with_clock(clock).with_departure(clock + dice.i32(90..150));
        let mut agent = Agent::<Domain>::new(start.with_battery(dice.i32(20..=100)));
        let exact = planner.solve_with(&Query::new(agent.state(), Goal::TurnedRound), &mut agent.hooks(&mut road));
        agent.decide(&mut planner, &mut road, Duration::ZERO);
        let (standing, state) = (agent.standing(Goal::TurnedRound), agent.state());
        late += u32::from(exact.is_err());
        match exact {
            Ok(_) => assert_eq!(agent.goal(), Some(Goal::TurnedRound), "{standing} in {state:?}"),
            Err(error) => assert_eq!(standing, Standing::SearchFailed(error), "{state:?}"),
        }
    }
    assert!((10..90).contains(&late), "{late} of 100 are too late");
}
