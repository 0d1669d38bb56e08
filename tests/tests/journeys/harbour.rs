//! What changes while an agent is on its way, and what it does with time to spare.

use goap_core::{Actor, Agent, Claim, Planner, Query, Status, Step, Waypoint, goap};
use std::time::Duration;

goap! {
    #[allow(unreachable, unwritten, unused)]
    domain harbour {
        facts {
            #[sensed] clock: 0..=2880,
            #[sensed] closes: 0..=2880 = 1020,
            #[sensed] #[opens_routes] low_tide: bool,
            #[sensed] staffed: bool = true,
            #[sensed] host: 0..=1,
            oil: 0..=200 = 200,
            coins: 0..=9 = 9,
            rope: bool,
            has_called: bool,
        }
        targets { inn, shop, house[0..2] }
        travel { effects: { clock += distance; oil -= distance } }
        action drink { at: inn, cost: 10, effects: { coins -= 1; clock += 10 } }
        action wait { at: shop, requires: clock < 480, cost: 480 - clock, effects: { clock = 480 } }
        action buy { at: shop, requires: staffed && clock >= 480 && clock < closes, effects: { rope = true } }
        action call { at: house[host], effects: { has_called = true } }
        goal supplied { wants: rope }
        goal sociable { wants: has_called }
    }
}

goap! {
    #[allow(unreachable)]
    domain market {
        facts { #[sensed] clock: 0..=2880, fish: bool }
        targets { stall }
        travel { effects: { clock += distance } }
        action buy { at: stall, requires: clock >= 480 && clock < 490, effects: { fish = true } }
        goal fed { wants: fish }
    }
}

use harbour::{Domain, Fact, Goal, State, Target};

struct Quay {
    world: State,
    position: i32,
    walked: i32,
    /// Where the shop is at high and at low tide.
    shop: [Option<i32>; 2],
    has_claims: bool,
}

impl Quay {
    fn place(&self, target: Target, is_low_tide: bool) -> Option<i32> {
        match target {
            Target::Inn => Some(-5),
            Target::Shop => self.shop[usize::from(is_low_tide)],
            Target::House(host) => Some(if host == 0 { 50 } else { -10 }),
        }
    }
}

impl Actor<Domain> for Quay {
    fn sense(&mut self, state: &mut State) {
        *state = self
            .world
            .with_oil(state.oil())
            .with_coins(state.coins())
            .with_rope(state.rope())
            .with_has_called(state.has_called());
    }

    fn claim(&mut self, _: harbour::Action, _: Option<Target>) -> Claim<()> {
        if self.has_claims { Claim::Granted(()) } else { Claim::Nothing }
    }

    fn travel_between(&mut self, from: Option<Waypoint<Domain>>, to: Waypoint<Domain>) -> Option<u32> {
        let place = |at: Waypoint<Domain>| self.place(at.target(), to.is_open(Fact::LowTide));
        Some(from.map_or(Some(self.position), place)?.abs_diff(place(to)?))
    }

    fn approach(&mut self, step: &mut Step<Domain>, _: Duration) -> Status {
        let Some(goal) = self.place(step.target().unwrap(), self.world.low_tide()) else { return Status::Failed };
        let stride = (goal - self.position).signum();
        (self.position, self.walked) = (self.position + stride, self.walked + stride.abs());
        if self.position == goal { Status::Done } else { Status::Running }
    }
}

fn quay(shop: [Option<i32>; 2]) -> Quay {
    Quay { world: State::new().with_clock(600), position: 0, walked: 0, shop, has_claims: false }
}

/// The world changes after ten minutes.
fn run(quay: &mut Quay, goal: Goal, change: fn(State) -> State) -> State {
    let (mut agent, mut planner) = (Agent::<Domain>::new(State::new()), Planner::<Domain, 512>::new());
    agent.request([goal]);
    for minute in 0..200 {
        quay.world = if minute == 10 { change(quay.world) } else { quay.world };
        agent.tick(&mut planner, quay, Duration::from_secs(1));
        quay.world.set_clock(quay.world.clock() + 1);
    }
    agent.state()
}

#[test]
fn time_to_spare_is_waited_out_and_not_drunk_away() {
    let (agent, mut planner) = (Agent::<Domain>::new(State::new()), Planner::<Domain, 4096>::new());
    for clock in (380..460).step_by(5) {
        let query = Query::new(State::new().with_clock(clock), Goal::Supplied);
        for query in [query, query.effort(200)] {
            let plan = planner.solve_with(&query, &mut agent.hooks(&mut quay([Some(20); 2]))).unwrap();
            assert_eq!(plan.to_string(), format!("wait, buy (cost {})", 481 - clock));
        }
    }
}

#[test]
fn fuel_follows_the_way_that_is_walked_when_a_route_opens_or_shuts() {
    for (shop, walked) in
        [([Some(20), Some(60)], 60), ([Some(60), Some(20)], 20), ([Some(20), Some(900)], 10), ([Some(80), None], 10)]
    {
        let mut quay = quay(shop);
        let end = run(&mut quay, Goal::Supplied, |world| world.with_low_tide(true));
        assert_eq!((quay.walked, 200 - end.oil()), (walked, walked), "{shop:?}");
    }
}

#[test]
fn a_journey_that_has_become_pointless_ends_at_once() {
    let walked = |has_claims, goal, change| {
        let mut quay = Quay { has_claims, ..quay([Some(50); 2]) };
        run(&mut quay, goal, change);
        quay.walked
    };
    for has_claims in [false, true] {
        assert_eq!(walked(has_claims, Goal::Sociable, |world| world.with_host(1)), 30);
        assert_eq!(walked(has_claims, Goal::Supplied, |world| world.with_closes(640)), 10);
    }
    assert_eq!(walked(false, Goal::Supplied, |world| world.with_staffed(false)), 10);
}

#[test]
fn without_a_wait_it_still_sets_off_for_a_short_window() {
    struct Lane(i32, u32);

    impl Actor<market::Domain> for Lane {
        fn sense(&mut self, state: &mut market::State) {
            state.set_clock(self.0);
        }

        fn travel(&mut self, _: Option<market::Target>, _: market::Target) -> Option<u32> {
            Some(self.1)
        }

        fn approach(&mut self, _: &mut Step<market::Domain>, _: Duration) -> Status {
            self.1 = self.1.saturating_sub(1);
            if self.1 == 0 { Status::Done } else { Status::Running }
        }
    }

    for start in (200..300).step_by(7) {
        let (mut agent, mut planner) = (Agent::<market::Domain>::new(market::State::new()), Planner::<_, 64>::new());
        let mut lane = Lane(start, 50);
        for clock in start..500 {
            lane.0 = clock;
            agent.tick(&mut planner, &mut lane, Duration::from_secs(1));
        }
        assert!(agent.state().fish(), "from {start}");
    }
}
