//! A courier's rounds: stops with windows, a fuel tank and a bridge.

use fastrand::Rng;
use goap_core::{Domain, HeapPlanner, Hooks, Named, PlanError, Query, Site, Value, goap};

macro_rules! courier {
    ($name:ident, $ticks:literal, $($stop:ident),*) => {
        goap! {
            #[allow(unreachable, unwritten)]
            domain $name {
                enum Stop { $($stop),* }
                const TICKS = $ticks;
                facts {
                    clock: 0..=1440 * TICKS,
                    fuel: 0..=120 = 120,
                    #[opens_routes] bridge_down: bool,
                    #[sensed] opens: [0..=1440 * TICKS; Stop],
                    #[sensed] closes: [0..=1440 * TICKS; Stop],
                    done: [bool; Stop],
                }
                targets { winch, pump, door[Stop] }
                travel { effects: { clock += distance * TICKS; fuel -= distance } }
                action lower { at: winch, cost: 2, effects: { bridge_down = true; clock += 2 * TICKS } }
                action refuel { at: pump, cost: 5, effects: { fuel = 120; clock += 5 * TICKS } }
                action wait(stop: Stop) {
                    at: door[stop],
                    requires: clock < opens[stop],
                    cost: (opens[stop] - clock) / TICKS,
                    effects: { clock = opens[stop] },
                }
                action deliver(stop: Stop) {
                    at: door[stop],
                    requires: !done[stop] && clock >= opens[stop] && clock < closes[stop],
                    cost: 5,
                    effects: { done[stop] = true; clock += 5 * TICKS },
                }
                goal round { wants: all(stop: Stop, done[stop]) }
            }
        }
    };
}

courier!(four, 1, A, B, C, D);
courier!(fine, 10, A, B, C, D);
courier!(ten, 1, A, B, C, D, E, F, G, H, I, J);

/// Places on a grid with a river down its middle, which takes long to go round. The first is the depot.
struct Map(Vec<[u32; 2]>);

impl Map {
    fn distance(&self, from: usize, to: usize, is_bridged: bool) -> u32 {
        let ([x, y], [u, v]) = (self.0[from], self.0[to]);
        x.abs_diff(u) + y.abs_diff(v) + if (x < 15) != (u < 15) && !is_bridged { 25 } else { 0 }
    }
}

impl<D: Domain> Hooks<D> for Map {
    fn travel_between(&mut self, from: Option<Site<D>>, to: Site<D>) -> Option<u32> {
        let place = |site: Site<D>| 1 + site.target().__index();
        Some(self.distance(from.map_or(0, place), place(to), to.is_open("bridge_down".parse().ok()?)))
    }
}

/// The windows lie about the times of a round in some order, with a stop at the pump before each door. `is_tight` has
/// them close so early that there may be no plan.
fn problem<D: Domain>(seed: u64, ticks: i32, is_tight: bool) -> (Query<'static, D>, Map) {
    let (mut rng, stops) = (Rng::with_seed(seed), D::TARGETS.len() - 2);
    let map = Map((0..stops + 3).map(|_| [rng.u32(..30), rng.u32(..30)]).collect());
    let (mut start, mut order, mut clock, mut here) = (D::State::default(), Vec::from_iter(0..stops), 0, 0);
    rng.shuffle(&mut order);
    for stop in order {
        clock += (map.distance(here, 2, false) + map.distance(2, 3 + stop, false)) as i32 + 10;
        let due = if is_tight { clock / 3 } else { clock };
        let window = [("opens", (due - rng.i32(10..120)).max(0)), ("closes", due + rng.i32(1..60))];
        for (name, minute) in window {
            let fact = format!("{name}[{}]", char::from(b'A' + stop as u8)).parse().unwrap();
            D::set_value(&mut start, fact, Value::Int(minute.min(1440) * ticks)).unwrap();
        }
        here = 3 + stop;
    }
    (Query::new(start, D::GOALS[0]), map)
}

/// The cost and the expansions of each of some proofs.
fn proofs<D: Domain>(ticks: i32) -> (Vec<Option<u32>>, u32) {
    let mut planner = HeapPlanner::<D>::with_nodes(65_536).unwrap();
    let costs = (0..24).map(|seed| {
        let (query, mut map) = problem::<D>(seed, ticks, seed % 2 == 1);
        let answer = planner.solve_with(&query, &mut map);
        assert!(
            answer.as_ref().map_or_else(|&error| error == PlanError::NoPlan, |plan| plan.lower_bound() == plan.cost()),
            "{seed}: {answer:?}"
        );
        answer.ok().map(|plan| plan.cost())
    });
    let costs = costs.collect();
    println!(
        "{}: {} expansions in all, and at most {} nodes",
        D::NAME,
        planner.stats().expansions,
        planner.peak_nodes()
    );
    (costs, planner.stats().expansions)
}

#[test]
fn four_stops_are_proved_and_a_finer_clock_costs_little() {
    let ((costs, expansions), (fine_costs, fine_expansions)) = (proofs::<four::Domain>(1), proofs::<fine::Domain>(10));
    assert!(costs.contains(&None) && costs.iter().step_by(2).all(Option::is_some));
    assert_eq!(costs, fine_costs);
    assert!(fine_expansions <= 2 * expansions);
}

#[test]
fn ten_stops_get_a_plan_within_the_effort() {
    let mut planner = HeapPlanner::<ten::Domain>::with_nodes(65_536).unwrap();
    let failed = (0..20).filter(|&seed| {
        let (query, mut map) = problem::<ten::Domain>(seed, 1, false);
        let answer = planner.solve_with(&query.effort(2_000).limit(2_200), &mut map);
        println!(
            "{seed}: {:?}",
            answer.as_ref().map(|plan| (plan.cost(), plan.lower_bound(), plan.actions().len(), planner.route()))
        );
        answer.is_err()
    });
    assert_eq!(failed.collect::<Vec<_>>(), [0; 0]);
}
