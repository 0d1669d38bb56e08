//! The game that must not stall. The game is in `src/colony`.

use goap_examples::{colony::Colony, runner};

fn main() -> std::process::ExitCode {
    runner::main::<Colony>()
}
