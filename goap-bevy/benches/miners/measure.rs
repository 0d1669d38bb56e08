//! Times the frames of a game. The rival game in `peer` is measured by the same code.

#[path = "setting.rs"]
mod setting;

use cpu_time::ProcessTime;
pub use setting::setting;
use std::time::{Duration, Instant};

/// Long enough for the miners to fall out of step with each other.
pub const WARM_UP_FRAMES: usize = 1200;

/// Adds up the time that a frame spends in the planning library.
#[derive(Default)]
pub struct Stopwatch {
    started: Option<Instant>,
    total: Duration,
}

impl Stopwatch {
    pub fn start(&mut self) {
        self.started = Some(Instant::now());
    }

    pub fn stop(&mut self) {
        self.total += self.started.take().map_or(Duration::ZERO, |started| started.elapsed());
    }

    pub fn take(&mut self) -> Duration {
        std::mem::take(&mut self.total)
    }
}

/// The least time that each frame took in any run. The games repeat exactly, and a busy machine only adds time.
pub struct Frames(Vec<[Duration; PARTS.len()]>);

/// Processor time leaves out the turns of other programs, from which a long frame is never free.
const PARTS: [&str; 3] = ["library, by the clock", "frame, by the clock", "frame, processor time"];

impl Frames {
    pub fn new(count: usize) -> Self {
        Self(vec![[Duration::MAX; PARTS.len()]; count])
    }

    /// `frame` plays one frame, and gives the library's part of it.
    #[inline(never)]
    pub fn play(&mut self, frame: &mut dyn FnMut() -> Duration) {
        for least in &mut self.0 {
            let (processor, clock) = (ProcessTime::now(), Instant::now());
            let times = [frame(), clock.elapsed(), processor.elapsed()];
            *least = std::array::from_fn(|part| times[part].min(least[part]));
        }
    }

    pub fn report(self, title: &str) {
        println!("{title}, {} miners, {} frames", miners(), self.0.len());
        for (part, name) in PARTS.iter().enumerate() {
            let mut times: Vec<_> = self.0.iter().map(|frame| frame[part]).collect();
            times.sort();
            let [least, median, most] = [0, times.len() / 2, times.len() - 1].map(|at| times[at].as_secs_f64() * 1e3);
            println!("  {name:22} least {least:.3} ms, median {median:.3} ms, most {most:.3} ms");
        }
    }
}

pub fn miners() -> usize {
    setting("MINERS", 10_000)
}
