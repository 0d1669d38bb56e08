//! What the inspector costs the game's thread in each frame: `cargo bench -p goap-inspect`.

use goap_core::{Actor, Agent, Planner, Status, goap};
use goap_inspect::Inspector;
use std::io::{self, Write};
use std::net::TcpStream;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

goap! {
    domain mine {
        facts { ore: 0..=3, bar: bool, sold: bool }
        action dig { effects: { ore += 1 } }
        action smelt { requires: ore == 3, effects: { ore = 0; bar = true } }
        action sell { requires: bar, effects: { bar = false; sold = true } }
        goal earn { wants: sold, then: { sold = false } }
    }
}

const TICK: Duration = Duration::from_millis(16);
const FRAMES: usize = 200;

/// Ends a step in one tick out of thirty.
struct Miner(usize);

impl Actor<mine::Domain> for Miner {
    fn tick(&mut self, _: mine::Action, _: Duration) -> Status {
        if self.0.is_multiple_of(30) { Status::Done } else { Status::Running }
    }
}

/// Asks for one view after another, as a page that shows an agent does.
fn watch(inspector: &Inspector, is_open: &AtomicBool) -> io::Result<()> {
    let body = r#"{"view":{"after":0,"agent":"0:0","graph":{"goal":null}}}"#;
    while is_open.load(Ordering::Relaxed) {
        let mut stream = TcpStream::connect(inspector.address())?;
        write!(stream, "POST /api HTTP/1.1\r\nHost: localhost\r\nContent-Length: {}\r\n\r\n{body}", body.len())?;
        io::copy(&mut stream, &mut io::sink())?;
    }
    Ok(())
}

/// The median time that recording and reporting `count` agents takes in a frame.
fn play(inspector: &Inspector, count: usize) -> Duration {
    let mut agents = vec![Agent::<mine::Domain>::default(); count];
    let mut planner = Planner::<mine::Domain, 64>::new();
    let play_frame = |tick: usize| {
        inspector.wait(TICK);
        let numbered = agents.iter_mut().enumerate();
        let events: Vec<_> =
            numbered.map(|(id, agent)| agent.tick(&mut planner, &mut Miner(id + tick), TICK)).collect();
        let start = Instant::now();
        let mut frame = inspector.frame();
        for (id, (agent, events)) in (0..).zip(agents.iter().zip(&events)) {
            inspector.record(id, agent, events.iter());
            frame.agent(id, agent).name(format_args!("miner {id}")).at([id as f32, 0.0]).costs(&mut Miner(0));
        }
        drop(frame);
        start.elapsed()
    };
    let mut times: Vec<_> = (0..FRAMES).map(play_frame).collect();
    times.sort_unstable();
    times[FRAMES / 2]
}

fn measure(count: usize, has_page: bool) -> io::Result<Duration> {
    let inspector = Inspector::serve("mine", 0).map_err(io::Error::other)?;
    let is_open = AtomicBool::new(has_page);
    thread::scope(|scope| {
        let page = scope.spawn(|| watch(&inspector, &is_open));
        let time = play(&inspector, count);
        is_open.store(false, Ordering::Relaxed);
        page.join().expect("the page does not panic").map(|()| time)
    })
}

fn main() -> io::Result<()> {
    println!("{:>7} {:>12} {:>12}", "agents", "no page", "page open");
    for count in [100, 1_000, 10_000, 30_000] {
        println!("{count:>7} {:>12.1?} {:>12.1?}", measure(count, false)?, measure(count, true)?);
    }
    Ok(())
}
