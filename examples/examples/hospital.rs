//! Agents that meet through shared queues. The game is in `src/hospital`.

use goap_examples::{hospital::Hospital, runner};

fn main() -> std::process::ExitCode {
    runner::main::<Hospital>()
}
