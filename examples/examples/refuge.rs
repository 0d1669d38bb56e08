//! Survival, with surprises. The game is in `src/refuge`.

use goap_examples::{refuge::Refuge, runner};

fn main() -> std::process::ExitCode {
    runner::main::<Refuge>()
}
