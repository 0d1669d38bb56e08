//! Many hands, spread over the work. The game is in `src/village`.

use goap_examples::{runner, village::Village};

fn main() -> std::process::ExitCode {
    runner::main::<Village>()
}
