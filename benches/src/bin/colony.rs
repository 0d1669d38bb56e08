//! The colony game at three sizes, the queries that its colonists put, and the walking that candidates save.
//!
//! `--quick` keeps to the smallest size, and `--colonists N` plays only that one, as for a profile. Times are the
//! thread's CPU time. It exits with a failure if colonists idle or starve, if 500 or 5,000 take too long to
//! decide, or if the budget does not bound a tick.

use cpu_time::ThreadTime;
use fastrand::Rng;
use goap_benches::frames;
use goap_core::{Agent, Condition, Events, HeapPlanner, Query};
use goap_examples::colony::colonist::{Domain, Goal, State};
use goap_examples::colony::{Colonist, Colony, Options, View, order, whim};
use goap_examples::runner::{Game, Observer, Who};
use goap_examples::village::{self, Village};
use std::fmt::Display;
use std::process::ExitCode;
use std::time::Duration;

const SEEDS: u64 = 3;

/// What candidates save depends on the map, so it takes more maps to measure.
const MAPS: u64 = 16;

/// Five minutes of the game, which is long enough for everyone to need meals and sleep.
const TICKS: u32 = 3_000;

const MOST_IDLE: f64 = 0.05;

/// For so many colonists, on the mean.
const MOST_DECIDING: [(u32, Duration); 2] = [(500, Duration::from_millis(1)), (5_000, Duration::from_millis(3))];

/// Enough of them that many ticks use all of the budget, and few enough to run under callgrind.
fn counted_colony() -> Colony {
    Colony::new(0, Options::for_colonists(500))
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let cheapest = Options { effort: Some(0), ..Options::for_colonists(50) };
    let games = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => {
            queries();
            walking();
            [cheapest].into_iter().chain([50, 500, 5_000].map(Options::for_colonists)).collect()
        }
        ["--quick"] => {
            queries();
            vec![cheapest, Options::for_colonists(50)]
        }
        ["--colonists", count] => match count.parse() {
            Ok(count @ 1..) => vec![Options::for_colonists(count)],
            _ => return misused(),
        },
        [frames::FLAG] => {
            frames::play_counted(counted_colony());
            return ExitCode::SUCCESS;
        }
        _ => return misused(),
    };
    println!(
        "{:>9} {:>6} {:>7} {:>13} {:>13} {:>14} {:>14} {:>13}",
        "colonists", "effort", "idle", "goods each", "deciding, ms", "µs a colonist", "worst tick, ms", "searches each"
    );
    let missed = games.into_iter().filter(|&options| !game(options)).count();
    let is_even = arguments.first().is_some_and(|flag| flag == "--colonists") || frames::report(counted_colony());
    if missed == 0 && is_even { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn misused() -> ExitCode {
    eprintln!("error: give `--quick`, `--colonists N` with N at least 1, or nothing");
    ExitCode::FAILURE
}

/// Prints a row. False if it misses an aim.
fn game(options: Options) -> bool {
    let Options { agents: colonists, effort, .. } = options;
    let effort = if effort == Some(0) { "none" } else { "usual" };
    let (mut idle, mut goods, mut searches, mut starving) = (0.0, 0.0, 0.0, 0);
    let (mut deciding, mut worst) = (Duration::ZERO, Duration::ZERO);
    let seeds = if colonists > 500 { 1 } else { SEEDS };
    let runs = f64::from(colonists) * seeds as f64;
    for seed in 0..seeds {
        let mut colony = Colony::new(seed, options);
        for _ in 0..TICKS {
            let started = ThreadTime::now();
            colony.decide(&mut ());
            let time = started.elapsed();
            (deciding, worst) = (deciding + time, worst.max(time));
            colony.act(&mut ());
        }
        idle += colony.tally.ticks_idle as f64 / f64::from(TICKS) / runs;
        goods += colony.tally.goods_made as f64 / runs;
        searches += f64::from(colony.planner.searches()) / runs;
        starving += colony.tally.ticks_starving;
    }
    let each_tick = deciding / TICKS / seeds as u32;
    let misses = [
        (idle >= MOST_IDLE, "  TOO IDLE"),
        (starving > 0, "  STARVING"),
        (MOST_DECIDING.iter().any(|&(size, most)| size == colonists && each_tick > most), "  TOO SLOW"),
    ];
    let misses: String = misses.into_iter().filter_map(|(is_missed, text)| is_missed.then_some(text)).collect();
    println!(
        "{colonists:>9} {effort:>6} {:>6.2}% {goods:>13.1} {:>13.3} {:>14.2} {:>14.1} {searches:>13.1}{misses}",
        idle * 100.0,
        each_tick.as_secs_f64() * 1e3,
        each_tick.as_secs_f64() * 1e6 / f64::from(colonists),
        worst.as_secs_f64() * 1e3,
    );
    misses.is_empty()
}

/// Counts the goals and orders that are met.
struct Errands(usize);

impl Observer for Errands {
    fn events<D: goap_core::Domain, T>(&mut self, _: Who, _: &Agent<D, T>, events: Events<D>) {
        self.0 += usize::from(events.met().is_some()) + usize::from(events.met_order());
    }

    fn news(&mut self, _: impl Display) {}
}

fn metres_per_goal<G: Game>(new: impl Fn(u64) -> G) -> f64 {
    let (mut errands, mut metres) = (Errands(0), 0);
    for mut game in (0..MAPS).map(new) {
        (0..TICKS).for_each(|_| game.tick(&mut errands));
        metres += game.counters().into_iter().find(|&(name, _)| name == "metres walked").expect("it is counted").1;
    }
    metres as f64 / errands.0 as f64
}

fn walking() {
    let colony = |nearest| metres_per_goal(|seed| Colony::new(seed, Options { nearest, ..Options::for_colonists(50) }));
    let village = |seed| Village::new(seed, village::Options { agents: 8, crowding: 10 });
    let rows = [
        ("colony", colony(true), colony(false)),
        ("village", metres_per_goal(village), metres_per_goal(|seed| village(seed).planning_places())),
    ];
    println!("{:<21} {:>11} {:>17} {:>7}", "metres for each goal", "nearest", "with candidates", "saved");
    for (game, nearest, chosen) in rows {
        println!("{game:<21} {nearest:>11.1} {chosen:>17.1} {:>6.1}%", (1.0 - chosen / nearest) * 100.0);
    }
    println!();
}

#[derive(Default)]
struct Queries {
    expansions: Vec<u32>,
    answered: usize,
    time: Duration,
}

/// Every job, a meal and an order, for each colonist of a game that has run for a while.
fn queries() {
    let kinds = ["a meal", "a load for a pile", "a lot for the market", "an order"];
    let mut rows = kinds.map(|_| Queries::default());
    let mut planner = HeapPlanner::<Domain>::with_nodes(1 << 16).expect("there is memory for a planner");
    for seed in 0..SEEDS {
        let (mut colony, mut rng) = (Colony::new(seed, Options::for_colonists(50)), Rng::with_seed(seed));
        for _ in 0..1_000 {
            colony.decide(&mut ());
            colony.act(&mut ());
        }
        for Colonist { agent, body } in &mut colony.colonists {
            let start: State = agent.state().with_hunger(50);
            let conditions: Vec<Condition<Domain>> = order(&whim(&mut rng)).conditions().collect();
            let declared = Goal::ALL.iter().filter_map(|&goal| {
                let kind = [matches!(goal, Goal::Fed), matches!(goal, Goal::Supply(_)), matches!(goal, Goal::Trade(_))];
                Some((kind.iter().position(|&is| is)?, Query::new(start, goal)))
            });
            for (kind, query) in declared.chain([(3, Query::conditions(start, &conditions))]) {
                let mut view = View { body, land: &mut colony.land, tally: &mut colony.tally };
                let (mut hooks, started) = (agent.hooks(&mut view), ThreadTime::now());
                rows[kind].answered += usize::from(planner.solve_with(&query, &mut hooks).is_ok());
                rows[kind].time += started.elapsed();
                rows[kind].expansions.push(planner.expansions());
            }
        }
    }
    println!(
        "{:<21} {:>11} {:>17} {:>7} {:>7} {:>9}",
        "cheapest plans for", "answered", "median expansions", "mean", "most", "mean µs"
    );
    for (kind, Queries { mut expansions, answered, time }) in kinds.into_iter().zip(rows) {
        expansions.sort_unstable();
        let count = expansions.len();
        println!(
            "{kind:<21} {:>11} {:>17} {:>7} {:>7} {:>9.0}",
            format!("{answered}/{count}"),
            expansions[count / 2],
            expansions.iter().sum::<u32>() as usize / count,
            expansions[count - 1],
            time.as_secs_f64() * 1e6 / count as f64,
        );
    }
    println!();
}
