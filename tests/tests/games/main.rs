//! Generated games of gathering, crafting and trade, in the ways that people write them.
//!
//! `GOAP_SEED`, `GOAP_DOMAINS` and `GOAP_EFFORT` work as for `properties`, and `GOAP_LARGE` is the number of large
//! games. With `--nocapture`, each test prints its figures for each rule and way of writing.

mod forms;
mod large;
#[path = "../loaded/form.rs"]
mod loaded;
mod small;
mod subject;
mod tally;

mod compiled {
    use crate::subject::Subject;
    include!(concat!(env!("OUT_DIR"), "/games.rs"));
}

use fastrand::Rng;

/// The effort that the manual advises for plans of tens of steps.
const EFFORT: u32 = 200;

fn questions_for_each(usual: usize) -> usize {
    usual * std::env::var("GOAP_EFFORT").map_or(1, |text| text.trim().parse().expect("GOAP_EFFORT is a whole number"))
}

fn rng(index: usize) -> Rng {
    Rng::with_seed(compiled::SEED << 16 ^ index as u64)
}
