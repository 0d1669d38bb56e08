//! Work that takes more stack than a game's threads may have.

use std::{panic, thread};

const STACK_BYTES: usize = 16 << 20;

/// Runs `job` on a thread of its own, and waits for it.
pub(crate) fn on_deep_stack<T: Send>(job: impl Fn() -> T + Sync) -> T {
    let builder = thread::Builder::new().name("goap-load".to_owned()).stack_size(STACK_BYTES);
    thread::scope(|scope| match builder.spawn_scoped(scope, &job) {
        Ok(thread) => thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload)),
        // A browser has no threads.
        Err(_) => job(),
    })
}
