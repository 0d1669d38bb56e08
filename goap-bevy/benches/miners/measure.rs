//! Times the frames of a game. The rival game in `peer` is measured by the same code.

use std::time::{Duration, Instant};

pub const MINERS: usize = 10_000;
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
pub struct Frames {
    whole: Vec<Duration>,
    library: Vec<Duration>,
}

impl Frames {
    pub fn new(count: usize) -> Self {
        Self { whole: vec![Duration::MAX; count], library: vec![Duration::MAX; count] }
    }

    /// `frame` plays one frame, and gives the library's part of it.
    #[inline(never)]
    pub fn play(&mut self, frame: &mut dyn FnMut() -> Duration) {
        for (whole, library) in self.whole.iter_mut().zip(&mut self.library) {
            let started = Instant::now();
            *library = frame().min(*library);
            *whole = started.elapsed().min(*whole);
        }
    }

    pub fn report(self, title: &str) {
        println!("{title}, {MINERS} miners, {} frames", self.whole.len());
        for (part, mut times) in [("whole frame", self.whole), ("library", self.library)] {
            times.sort();
            let [least, median, most] = [0, times.len() / 2, times.len() - 1].map(|at| times[at].as_secs_f64() * 1e3);
            println!("  {part:12} least {least:.3} ms, median {median:.3} ms, most {most:.3} ms");
        }
    }
}

/// A count from the environment.
pub fn setting(name: &str, default: usize) -> usize {
    let Ok(text) = std::env::var(name) else { return default };
    text.trim().parse().ok().filter(|&count| count > 0).unwrap_or_else(|| {
        eprintln!("{name} is `{text}`, but must be a whole number above zero");
        std::process::exit(2)
    })
}
