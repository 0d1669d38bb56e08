//! Costs steer the choice. The game is in `src/boat`.

use goap_examples::{boat::Boat, runner};

fn main() -> std::process::ExitCode {
    runner::main::<Boat>()
}
