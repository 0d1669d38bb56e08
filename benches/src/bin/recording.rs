//! Ten minutes of the town, recorded and replayed: the file's size, the game's extra time, and the time to open and seek.
//!
//! Two towns play the same game in turns, and one is recorded. It exits with a failure if a figure misses its aim.

use cpu_time::{ProcessTime, ThreadTime};
use goap_core::{Agent, Domain, Events};
use goap_examples::runner::{Game, Observer, Who};
use goap_examples::town::{Options, Town};
use goap_inspect::{Inspector, Keep, Recorder, Replay};
use goap_load::{Large, Loaded, Loader, Memory};
use std::error::Error;
use std::fmt::Display;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::ExitCode;
use std::time::{Duration, Instant};

const TICKS: u32 = 6_000;
const TICKS_PER_TURN: u32 = 50;

type Outcome<T> = Result<T, Box<dyn Error>>;

struct Recorded<'a>(&'a Recorder);

impl Observer for Recorded<'_> {
    fn events<D: Domain, T>(&mut self, who: Who, agent: &Agent<D, T>, events: Events<D>) {
        if !events.is_empty() {
            self.0.record(who.id, agent, events.iter());
        }
    }

    fn news(&mut self, _: impl Display) {}
}

/// The thread's time for a turn's deciding, acting and reporting.
fn play(town: &mut Town, observer: &mut impl Observer, report: impl Fn(&mut Town), times: &mut [Duration; 3]) {
    for _ in 0..TICKS_PER_TURN {
        let started = ThreadTime::now();
        town.decide(observer);
        let decided = ThreadTime::now();
        town.act(observer);
        let acted = ThreadTime::now();
        report(town);
        let spent = [decided.duration_since(started), acted.duration_since(decided), acted.elapsed()];
        times.iter_mut().zip(spent).for_each(|(sum, time)| *sum += time);
    }
}

/// The time that recording adds to the game's thread, as a share of the time for deciding.
fn record(path: &Path) -> Outcome<f64> {
    let [mut plain, mut recorded] = [(); 2].map(|()| Town::new(1, Options::default()));
    let (recorder, [mut without, mut with]) = (Recorder::create("town", path, Keep::ALL)?, [[Duration::ZERO; 3]; 2]);
    let report = |town: &mut Town| {
        let mut frame = recorder.frame();
        town.show(&mut frame);
        town.counters().into_iter().for_each(|(name, count)| frame.counter(name, count));
    };
    let (process, thread) = (ProcessTime::now(), ThreadTime::now());
    for _ in 0..TICKS / TICKS_PER_TURN {
        play(&mut plain, &mut (), |_| {}, &mut without);
        play(&mut recorded, &mut Recorded(&recorder), report, &mut with);
    }
    recorder.finish()?;
    let writing = process.elapsed().saturating_sub(thread.elapsed());
    for (name, [deciding, acting, reporting]) in [("plain", without), ("recorded", with)] {
        let [deciding, acting, reporting] = [deciding, acting, reporting].map(|time| time / TICKS);
        println!("{name:>8}, a tick: deciding {deciding:.1?}, acting {acting:.1?}, the frame {reporting:.1?}");
    }
    println!("the writer's thread, a tick: {:.1?}", writing / TICKS);
    let total = |times: [Duration; 3]| times.iter().sum::<Duration>().as_secs_f64();
    Ok((total(with) - total(without)) / without[0].as_secs_f64())
}

/// As `goap replay` does.
fn open(path: &Path) -> Outcome<(Inspector, Loaded<Large>)> {
    let mut replay = Replay::open(path)?;
    let charter = replay.wanted().ok_or("the recording has no domain")?;
    let files = charter.files.iter().fold(Memory::new(), |files, (path, text)| files.with(path, text.as_str()));
    let domain: Loaded<Large> = Loader::new(files).text("townsfolk.goap", &charter.text).load()?;
    replay.give(domain.domain())?;
    Ok((replay.serve(0)?, domain))
}

/// The time until a page that follows an agent has its view of `tick`.
fn seek(page: &Inspector, tick: u32) -> Outcome<Duration> {
    let (body, started) = (format!(r#"{{"view":{{"tick":{tick},"agent":"0:7"}}}}"#), Instant::now());
    let (mut stream, mut response) = (TcpStream::connect(page.address())?, String::new());
    write!(stream, "POST /api HTTP/1.1\r\nHost: localhost\r\nContent-Length: {}\r\n\r\n{body}", body.len())?;
    stream.read_to_string(&mut response)?;
    if response.contains(&format!(r#""tick":{tick},"clock""#)) { Ok(started.elapsed()) } else { Err(response.into()) }
}

fn main() -> Outcome<ExitCode> {
    let file = tempfile::NamedTempFile::new()?;
    let share = record(file.path())?;
    let started = Instant::now();
    let (page, _domain) = open(file.path())?;
    seek(&page, 1)?;
    let opening = started.elapsed();
    // These are the furthest from a tick that is written whole.
    let mut seeks = (1..=20).map(|place| seek(&page, place * 300)).collect::<Result<Vec<_>, _>>()?;
    seeks.sort_unstable();
    let figures = [
        ("size, MB", file.path().metadata()?.len() as f64 / 1e6, 20.0),
        ("added to the game's thread, % of deciding", 100.0 * share, 10.0),
        ("opening, s", opening.as_secs_f64(), 2.0),
        ("median seek, ms", seeks[10].as_secs_f64() * 1e3, 200.0),
        ("slowest seek, ms", seeks[19].as_secs_f64() * 1e3, 200.0),
    ];
    for (name, figure, most) in figures {
        println!("{name:<42}{figure:>8.2}{}", if figure < most { "" } else { "  MISSED" });
    }
    Ok(if figures.iter().all(|(_, figure, most)| figure < most) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
