//! The colony game at three sizes, and the queries that its colonists put. `--quick` keeps to the smallest size.

use fastrand::Rng;
use goap_core::{Actor, Condition, HeapPlanner, Hooks, Query};
use goap_examples::colony::colonist::{Domain, Goal, State, Target};
use goap_examples::colony::{Colonist, Colony, Options, View, order, whim};
use std::process::ExitCode;
use std::time::{Duration, Instant};

const SEEDS: u64 = 3;

/// Five minutes of the game, which is long enough for everyone to need meals and sleep.
const TICKS: u32 = 3_000;

const MOST_IDLE: f64 = 0.05;

fn main() -> ExitCode {
    queries();
    println!(
        "\n{:>9} {:>6} {:>7} {:>13} {:>13} {:>14} {:>14} {:>13}",
        "colonists", "effort", "idle", "goods each", "deciding, ms", "µs a colonist", "worst tick, ms", "searches each"
    );
    let sizes: &[u32] = if std::env::args().any(|argument| argument == "--quick") { &[50] } else { &[50, 500, 5_000] };
    let cheapest = Options { effort: 0, ..Options::for_colonists(50) };
    let games = [cheapest].into_iter().chain(sizes.iter().map(|&size| Options::for_colonists(size)));
    let stalled = games.filter(|&options| !game(options)).count();
    if stalled == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Prints a row. False if the colonists idled or starved.
fn game(options: Options) -> bool {
    let Options { agents: colonists, effort, .. } = options;
    let (mut idle, mut goods, mut searches, mut starving) = (0.0, 0.0, 0.0, 0);
    let (mut deciding, mut worst) = (Duration::ZERO, Duration::ZERO);
    let seeds = if colonists > 500 { 1 } else { SEEDS };
    let runs = f64::from(colonists) * seeds as f64;
    for seed in 0..seeds {
        let mut colony = Colony::new(seed, options);
        for _ in 0..TICKS {
            let started = Instant::now();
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
    let each_tick = deciding.as_secs_f64() / f64::from(TICKS) / seeds as f64;
    println!(
        "{colonists:>9} {effort:>6} {:>6.2}% {goods:>13.1} {:>13.3} {:>14.2} {:>14.1} {searches:>13.1}",
        idle * 100.0,
        each_tick * 1e3,
        each_tick * 1e6 / f64::from(colonists),
        worst.as_secs_f64() * 1e3,
    );
    idle < MOST_IDLE && starving == 0
}

struct Walking<'a>(View<'a>);

impl Hooks<Domain> for Walking<'_> {
    fn travel(&mut self, from: Option<Target>, to: Target) -> Option<u32> {
        self.0.travel(from, to)
    }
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
                let mut hooks = Walking(View { body, land: &mut colony.land, tally: &mut colony.tally });
                let started = Instant::now();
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
}
