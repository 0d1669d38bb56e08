//! The town under `--mod`.

use crate::watch::Transcript;
use goap_core::{Agent, Domain, Event, Events};
use goap_examples::runner::{Game, Observer, Who};
use goap_examples::town::{AnyTown, Flags, ModdedTown, Options, Rules};
use std::fmt::Display;
use std::time::{Duration, Instant};
use std::{fs, thread};
use tempfile::TempDir;

const BEES: &str = include_str!("../../../examples/mods/bees.goap");

fn flags(text: &str) -> (TempDir, Flags) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("mod.goap");
    fs::write(&file, text).unwrap();
    (folder, Flags { options: Options { agents: 14, ..Options::default() }, mods: vec![file] })
}

/// The news, and who has started what.
#[derive(Default)]
struct Lines(Vec<String>);

impl Lines {
    fn find(&self, text: &str) -> Option<&String> {
        self.0.iter().find(|line| line.contains(text))
    }
}

impl Observer for Lines {
    fn events<D: Domain, T>(&mut self, who: Who, _: &Agent<D, T>, events: Events<D>) {
        for event in events.iter() {
            assert!(!matches!(event, Event::OtherDomain));
            if let Event::ActionEntered(action) = event {
                self.0.push(format!("{} {action}", who.role));
            }
        }
    }

    fn news(&mut self, text: impl Display) {
        self.0.push(text.to_string());
    }
}

#[track_caller]
fn run_until_told(game: &mut ModdedTown, text: &str) {
    let mut lines = Lines::default();
    for _ in 0..3_000 {
        game.tick(&mut lines);
        if lines.find(text).is_some() {
            return;
        }
    }
    panic!("the town never told of `{text}`");
}

/// What the town says of the edit. It ticks slowly meanwhile, since a load takes real time.
fn edit(game: &mut ModdedTown, flags: &Flags, text: &str) -> String {
    let (mut lines, started) = (Lines::default(), Instant::now());
    fs::write(&flags.mods[0], text).unwrap();
    while lines.find(" edit").is_none() {
        assert!(started.elapsed() < Duration::from_secs(300), "the edit was never noticed");
        thread::sleep(Duration::from_millis(250));
        game.tick(&mut lines);
    }
    lines.find(" edit").unwrap().clone()
}

#[test]
fn an_empty_mod_gives_the_compiled_towns_game() {
    let (_folder, flags) = flags("");
    let play = |flags: &Flags| Transcript::of(&mut AnyTown::start(1, flags).unwrap(), 150);
    assert!(play(&flags) == play(&Flags { mods: Vec::new(), ..flags.clone() }));
}

#[test]
fn a_mod_adds_a_trade_and_the_running_town_takes_up_its_edits() {
    let (_folder, flags) = flags(BEES);
    let mut game = ModdedTown::new(1, &flags).unwrap();
    run_until_told(&mut game, "beekeeper craft(RobHive)");

    let broken = edit(&mut game, &flags, &BEES.replace("site: Apiary", "site: Aviary"));
    assert!(broken.starts_with("the town ignores") && broken.contains("did you mean `Apiary`?"), "{broken}");
    assert!(edit(&mut game, &flags, "remove goal earn;").contains("no goal `earn`"));

    let potters = "extend enum Trade { Potter } extend table Item { Vase { weight: 1, worth: 90 } }
        extend table Recipe { Throw { trade: Potter, site: Workshop, level: 5, work: 9, gives: { Vase: 1 } } }";
    let hives = game.town.streets.sites[6];
    assert_eq!(edit(&mut game, &flags, &format!("{potters}\n{BEES}")), "the town takes up an edit");
    assert_eq!(game.town.rules.almanac().trades[6..], ["potter", "beekeeper"]);
    assert_eq!(game.town.streets.sites[6], hives);
    run_until_told(&mut game, "potter craft(Throw)");

    assert_eq!(edit(&mut game, &flags, "// Nothing is left."), "the town takes up an edit");
    assert!(game.town.people.iter().all(|person| person.body.trade < 6));
    run_until_told(&mut game, " sell(");
}

#[test]
fn a_mod_with_an_error_stops_the_start_and_says_where() {
    let (_folder, flags) = flags("\nextend enum Trad { Beekeeper }");
    let error = AnyTown::start(1, &flags).err().unwrap();
    assert!(error.contains("mod.goap:2:13") && error.contains("did you mean `Trade`?"), "{error}");
}
