//! Measuring, for the benchmarks in `src/bin`.

#[cfg(feature = "colony")]
pub mod frames;
pub mod instructions;

use std::time::{Duration, Instant};

/// The seconds that one call of `job` takes: the best of the batches that fit in `patience`.
///
/// A busy machine only ever adds time, so the least is the steadiest figure.
pub fn seconds(patience: Duration, mut job: impl FnMut()) -> f64 {
    let (started, mut calls, mut best) = (Instant::now(), 1u32, f64::INFINITY);
    while started.elapsed() < patience {
        let batch = Instant::now();
        (0..calls).for_each(|_| job());
        let time = batch.elapsed();
        best = best.min(time.as_secs_f64() / f64::from(calls));
        // Long enough for the clock's own cost to vanish.
        if time < Duration::from_micros(50) {
            calls *= 2;
        }
    }
    best
}
