//! An economy with nothing set. The game is in `src/town`.

use goap_examples::{runner, town::AnyTown};

fn main() -> std::process::ExitCode {
    runner::main::<AnyTown>()
}
