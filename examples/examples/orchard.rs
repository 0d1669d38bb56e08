//! The game chooses the goals. The game is in `src/orchard`.

use goap_examples::{orchard::Orchard, runner};

fn main() -> std::process::ExitCode {
    runner::main::<Orchard>()
}
