//! An economy with nothing set. The game is in `src/town`.

use goap_examples::{runner, town::Town};

fn main() -> std::process::ExitCode {
    runner::main::<Town>()
}
