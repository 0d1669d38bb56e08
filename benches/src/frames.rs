//! How well a budget bounds a frame: the instructions of a game's worst tick, against those that use all of the budget.

use crate::instructions::{count, counted};
use goap_examples::colony::Colony;
use goap_examples::town::Town;

/// The worst tick may take this many times the mean of those that use all of the budget.
const MOST_RATIO: f64 = 3.0;

/// The first rush, and then long enough for meals, sleep and orders.
const TICKS: usize = 600;

/// What makes a benchmark run [`play_counted`], under callgrind.
pub const FLAG: &str = "--counted";

/// A game whose agents share a planner's budget.
pub trait Budgeted {
    /// The half of a tick in which they sense and plan.
    fn decide(&mut self);
    /// The other half.
    fn act(&mut self);
    /// How often an agent has been told to wait for a later tick.
    fn waits(&self) -> u32;
}

macro_rules! budgeted {
    ($($game:ty),*) => {$(
        impl Budgeted for $game {
            fn decide(&mut self) {
                self.decide(&mut ());
            }

            fn act(&mut self) {
                self.act(&mut ());
            }

            fn waits(&self) -> u32 {
                self.planner.stats().waits
            }
        }
    )*};
}
budgeted!(Colony, Town);

/// Plays `game`, and says of each tick whether it left a search waiting for more budget.
pub fn play_counted(mut game: impl Budgeted) -> Vec<bool> {
    let tick = |_| {
        let waits = game.waits();
        counted(&mut || game.decide());
        game.act();
        game.waits() != waits
    };
    (0..TICKS).map(tick).collect()
}

/// Prints the figures for `game`, which must be the one that [`FLAG`] plays. False if they miss the aim.
pub fn report(game: impl Budgeted) -> bool {
    let counts = match count(&[FLAG]) {
        Ok(counts) => counts,
        Err(error) => {
            eprintln!("{error}");
            return false;
        }
    };
    let full: Vec<_> =
        counts.iter().zip(play_counted(game)).filter_map(|(&count, is_full)| is_full.then_some(count)).collect();
    let worst = counts.iter().max().map_or(0.0, |&count| count as f64);
    let mean = full.iter().sum::<u64>() as f64 / full.len() as f64;
    // With no full tick there is no ratio, and nothing is shown.
    let is_within = worst / mean <= MOST_RATIO;
    println!(
        "\nMillion instructions deciding: {:.2} on the worst tick, and {:.2} on the mean of the {} that use all of the budget: {:.2} times{}",
        worst / 1e6,
        mean / 1e6,
        full.len(),
        worst / mean,
        if is_within { "" } else { "  TOO UNEVEN" },
    );
    is_within
}
