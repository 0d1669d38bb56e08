//! A recording shows what the running game showed, and a bad file says what is wrong with it.

use crate::client::{ask, view};
use crate::game::{Farmer, TICK, farm, serve};
use crate::journeys::{Roads, village};
use goap_core::{ActionSet, Agent, Condition, Order, Planner};
use goap_inspect::{Frame, Inspector, Keep, Recorder, RecordingError, Replay};
use serde_json::{Value, json};
use std::fs;
use std::path::Path;
use tempfile::NamedTempFile;

/// Farmers who come, go, lose their seed and get orders, and a villager of another domain.
struct Game {
    farmers: Vec<(u64, Agent<farm::Domain>)>,
    villager: Agent<village::Domain>,
}

impl Game {
    fn new() -> Self {
        Self { farmers: vec![(0, Agent::default())], villager: Agent::default() }
    }

    fn tick(&mut self, tick: u64, recorder: &Recorder) {
        if tick.is_multiple_of(30) {
            self.farmers.push((tick, Agent::default().with_actions(ActionSet::all().without(farm::Action::Buy))));
        }
        self.farmers.retain(|&(id, _)| id == 0 || tick < id + 50);
        for (id, farmer) in &mut self.farmers {
            farmer.state_mut().set_seed(tick % 20 > 4);
            if tick.is_multiple_of(45) {
                farmer.set_order(Order::new([Condition::at_least(farm::Fact::Corn, 5).unwrap()]).unwrap());
            }
            let events = farmer.tick(&mut Planner::<_, 256>::new(), &mut Farmer(0), TICK);
            recorder.record(*id, farmer, events.iter());
        }
        let events = self.villager.decide(&mut Planner::<_, 256>::new(), &mut Roads, TICK);
        recorder.record(0, &self.villager, events.iter());
        self.show(tick, recorder.frame());
    }

    fn show(&self, tick: u64, mut frame: Frame<'_>) {
        frame.counter("dozens", tick / 12);
        frame.target("well", [1.0, 2.0]).available(tick.is_multiple_of(7));
        for (id, farmer) in &self.farmers {
            let at = [tick as f32 / 3.0, *id as f32];
            frame.agent(*id, farmer).name(format_args!("farmer {id}")).at(at).route([at]).costs(&mut Farmer(0));
        }
        frame.agent(0, &self.villager).heading_to([0.0, 9.0]).at([0.0, 0.0]).costs(&mut Roads);
    }
}

fn record(ticks: u64, keep: Keep) -> NamedTempFile {
    let (file, mut game) = (NamedTempFile::new().unwrap(), Game::new());
    let recorder = Recorder::create("farm", &file, keep).unwrap();
    (1..=ticks).for_each(|tick| game.tick(tick, &recorder));
    recorder.finish().unwrap();
    file
}

fn replay(path: &Path) -> Inspector {
    let mut replay = Replay::open(path).unwrap();
    replay.give(farm::Domain).unwrap();
    replay.give(village::Domain).unwrap();
    replay.serve(0).unwrap()
}

fn open(bytes: &[u8]) -> Result<Replay, RecordingError> {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    Replay::open(&file)
}

/// All that the page is shown of one agent's view and of a question about it, but for what differs in a replay.
fn shown(inspector: &Inspector, tick: u64, agent: &str) -> [Value; 2] {
    let mut all = view(inspector, json!({ "tick": tick, "agent": agent, "showsLoad": true, "graph": { "goal": 0 } }));
    ["run", "clock", "recording"].iter().for_each(|field| all[field] = Value::Null);
    let answer = ask(inspector, json!({ "whatIf": { "agent": agent, "goal": 0, "since": tick } })).unwrap();
    [all, answer["plan"].clone()]
}

#[test]
fn a_replay_shows_what_the_game_did_at_any_tick() {
    let (inspector, file, mut game) = (serve(), NamedTempFile::new().unwrap(), Game::new());
    let recorder = inspector.record_to(&file, Keep::ALL).unwrap();
    assert!(inspector.record_to(&file, Keep::ALL).unwrap_err().to_string().contains("under way"));
    let mut seen = Vec::new();
    for tick in 1..=230 {
        game.tick(tick, &recorder);
        let agents = ["0:0", "1:0", &format!("0:{}", tick / 30 * 30)].map(String::from);
        let agents = agents.into_iter().filter(|_| tick % 23 == 1 || (99..=101).contains(&tick));
        seen.extend(agents.map(|agent| (tick, shown(&inspector, tick, &agent), agent)));
    }
    recorder.finish().unwrap();
    let replay = replay(file.path());
    for (tick, live, agent) in seen.into_iter().rev() {
        assert_eq!(shown(&replay, tick, &agent), live, "{agent} at tick {tick}");
    }
    let span = json!({ "first": 1, "last": 230, "isCutOff": false, "leftOut": 0 });
    assert_eq!(view(&replay, json!({}))["recording"], span);
}

#[test]
fn a_file_that_is_cut_off_opens_up_to_the_cut() {
    let (bytes, mut last) = (fs::read(record(35, Keep::ALL)).unwrap(), 0);
    for length in (0..bytes.len()).step_by(13).chain([bytes.len() - 1]) {
        let zeroed = [&bytes[..length], &[0; 4096]].concat();
        match open(&bytes[..length]) {
            Ok(replay) => {
                assert!(replay.is_cut_off() && replay.ticks()[1] >= last);
                assert!(open(&zeroed).unwrap().ticks() >= replay.ticks());
                last = replay.ticks()[1];
            }
            Err(error) => assert!(last == 0 && error.to_string().contains("ends before its first tick"), "{error}"),
        }
    }
    assert_eq!(last, 35);
}

#[test]
fn a_damaged_or_foreign_file_is_refused() {
    let bytes = fs::read(record(35, Keep::ALL)).unwrap();
    let refusal = |place: usize| {
        let mut bytes = bytes.clone();
        bytes[place] ^= 0x10;
        open(&bytes).unwrap_err().to_string()
    };
    assert!(refusal(3).contains("is not a recording"));
    assert!(refusal(13).contains("is in version 17 of the format, and this release reads 1"));
    for place in (17..bytes.len()).step_by(29) {
        assert!(refusal(place).contains("is damaged from byte"), "{place}");
    }
    let late = refusal(bytes.len() - 30);
    let cut: usize = late.split("from byte ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
    assert!(late.ends_with(&format!("up to tick {}", open(&bytes[..cut]).unwrap().ticks()[1])), "{late}");
    assert!(open(&bytes).unwrap().give(village::Domain).unwrap_err().to_string().contains("has other names"));
}

#[test]
fn a_cap_keeps_the_last_ticks_and_little_more() {
    let (capped, whole) = (record(1000, Keep::last(TICK * 250, TICK)), record(1000, Keep::ALL));
    assert_eq!(Replay::open(&capped).unwrap().ticks(), [701, 1000]);
    let [capped, whole] = [capped, whole].map(|file| replay(file.path()));
    for tick in [701, 1000] {
        let [capped, whole] = [&capped, &whole].map(|replay| shown(replay, tick, "0:0"));
        assert_eq!((&capped[0]["rows"], &capped[0]["map"]), (&whole[0]["rows"], &whole[0]["map"]));
        assert_eq!((&capped[0]["agent"]["facts"], &capped[1]), (&whole[0]["agent"]["facts"], &whole[1]));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_stops_the_recording_and_not_the_game() {
    let (recorder, mut game) = (Recorder::create("farm", "/dev/full", Keep::ALL).unwrap(), Game::new());
    let mut ticks = 1..;
    while recorder.error().is_none() {
        game.tick(ticks.next().unwrap(), &recorder);
    }
    ticks.take(50).for_each(|tick| game.tick(tick, &recorder));
    assert!(recorder.finish().unwrap_err().to_string().contains("the disk is full"));
}
