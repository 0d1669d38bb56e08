//! The town game: how busy its people are, and how long they take to decide.
//!
//! `--quick` plays one town, and holds it to no time. Times are the thread's CPU time. It exits with a failure if people
//! idle or starve, if they take too long to decide, or if the budget does not bound a tick.

use cpu_time::ThreadTime;
use goap_benches::frames;
use goap_examples::town::{Options, Town};
use std::process::ExitCode;
use std::time::Duration;

const SEEDS: u64 = 5;

/// A day and a night of the town's clock, in which everyone needs meals, sleep and the rent.
const TICKS: u32 = 3_600;

const MOST_IDLE: f64 = 0.05;
const MOST_DECIDING: Duration = Duration::from_micros(1_500);

fn main() -> ExitCode {
    let counted = Town::new(0, Options::default());
    let (seeds, most_deciding) = match std::env::args().skip(1).collect::<Vec<_>>().as_slice() {
        [] => (SEEDS, MOST_DECIDING),
        [flag] if flag == "--quick" => (1, Duration::MAX),
        [flag] if flag == frames::FLAG => {
            frames::play_counted(counted);
            return ExitCode::SUCCESS;
        }
        _ => {
            eprintln!("error: give `--quick` or nothing");
            return ExitCode::FAILURE;
        }
    };
    println!(
        "{:>4} {:>7} {:>10} {:>10} {:>13} {:>7} {:>13} {:>14}",
        "seed", "idle", "at a door", "goals each", "searches each", "failed", "deciding, ms", "worst tick, ms"
    );
    let missed = (0..seeds).filter(|&seed| !game(seed, most_deciding)).count();
    if frames::report(counted) && missed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Prints a row. False if it misses an aim.
fn game(seed: u64, most_deciding: Duration) -> bool {
    let mut town = Town::new(seed, Options::default());
    let (mut deciding, mut worst) = (Duration::ZERO, Duration::ZERO);
    for _ in 0..TICKS {
        let started = ThreadTime::now();
        town.decide(&mut ());
        let time = started.elapsed();
        (deciding, worst) = (deciding + time, worst.max(time));
        town.act(&mut ());
    }
    let (tally, people, each_tick) = (town.tally, town.people.len() as f64, deciding / TICKS);
    let idle = tally.ticks_idle as f64 / tally.ticks_lived as f64;
    let misses = [
        (idle >= MOST_IDLE, "  TOO IDLE"),
        (tally.ticks_starving > 0, "  STARVING"),
        (each_tick > most_deciding, "  TOO SLOW"),
    ];
    let misses: String = misses.into_iter().filter_map(|(is_missed, text)| is_missed.then_some(text)).collect();
    println!(
        "{seed:>4} {:>6.2}% {:>9.2}% {:>10.1} {:>13.1} {:>7} {:>13.3} {:>14.1}{misses}",
        idle * 100.0,
        tally.ticks_waiting as f64 / tally.ticks_lived as f64 * 100.0,
        tally.goals_met as f64 / people,
        f64::from(town.planner.searches()) / people,
        tally.searches_failed,
        each_tick.as_secs_f64() * 1e3,
        worst.as_secs_f64() * 1e3,
    );
    misses.is_empty()
}
