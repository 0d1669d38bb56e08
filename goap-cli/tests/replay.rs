//! `goap replay`, with a test in place of the page.

use goap_core::{Agent, Planner, goap};
use goap_inspect::{Keep, Recorder};
use goap_load::{Loaded, Loader, Memory};
use serde_json::{Value, json};
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use tempfile::NamedTempFile;

/// From `colony --agents 3 --orders 5 --ticks 130`.
const VERSION_1: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/recordings/version-1.goaprec");

fn command(file: impl AsRef<Path>) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_goap"));
    command.arg("replay").arg(file.as_ref()).current_dir(std::env::temp_dir());
    command
}

struct Page {
    child: Child,
    greeting: String,
}

impl Page {
    fn open(file: impl AsRef<Path>) -> Self {
        let (mut child, mut greeting) = (command(file).stdout(Stdio::piped()).spawn().unwrap(), String::new());
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut greeting).unwrap();
        Self { child, greeting }
    }

    fn ask(&self, request: Value) -> Value {
        let (body, mut response) = (request.to_string(), String::new());
        let mut stream = TcpStream::connect(self.greeting.trim().split_once("http://").unwrap().1).unwrap();
        write!(stream, "POST /api HTTP/1.1\r\nHost: localhost\r\nContent-Length: {}\r\n\r\n{body}", body.len())
            .unwrap();
        stream.read_to_string(&mut response).unwrap();
        serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1).expect(&response)
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[test]
fn version_1_still_opens() {
    let page = Page::open(VERSION_1);
    assert!(page.greeting.starts_with("Replay ticks 1 to 130 at "), "{}", page.greeting);
    let catalog = page.ask(json!({ "catalog": { "domain": 0 } }));
    assert!(catalog["name"] == "colonist" && catalog["docs"]["domain colonist"].as_str().unwrap().contains("gathers"));

    let view = page.ask(json!({ "view": { "tick": 120, "agent": "0:2", "showsLoad": true } }));
    let agent = &view["agent"];
    assert!(
        view["title"] == "colony"
            && agent["summary"]["name"] == "colonist 2"
            && agent["summary"]["activity"] == "acting"
    );
    assert_eq!(json!([agent["plan"], agent["cost"], agent["seen"]]), json!([[6, 79], 59, 10]));
    assert_eq!(view["load"]["all"], json!([3, 0, 0, 0, 0, 0, 0, 25]));
    let answer = page.ask(json!({ "whatIf": { "agent": "0:2", "since": 120, "goal": 0 } }));
    assert!(answer["hasGameCosts"] == true && answer["plan"]["cost"].is_u64(), "{answer}");
}

goap! {
    /// The path of its file leads out of the crate.
    #[allow(unreachable, unused, unwritten, clippy::pedantic)]
    domain workshop {
        enum Item { Log, Plank, Chair }
        include "../goap-cli/tests/recordings/saw.goap";
        facts { stock: [0..=9; Item] = { Log: 1, _: 0 } }
        goal sawn { wants: stock[Plank] >= 2 }
        goal seated { wants: stock[Chair] >= 1 }
    }
}

#[test]
fn a_file_holds_compiled_and_loaded_domains_with_all_that_they_read() {
    let sheet = Memory::new().with("data/brews.csv", "name,work\nTea,7");
    let rules = "table Brew from \"data/brews.csv\" { work: i32 } facts { served: bool } goal happy { wants: served }";
    let kitchen = Loader::new(sheet).text("kitchen.goap", rules);
    let kitchen: Loaded =
        kitchen.text("mod.goap", "action brew(b: Brew) { cost: b.work, effects: { served = true } }").load().unwrap();
    let (mut sawyer, mut cook) = (Agent::<workshop::Domain>::default(), Agent::<_>::new(kitchen.state()));
    sawyer.decide(&mut Planner::<_, 64>::new(), &mut (), Duration::ZERO);
    cook.decide(&mut kitchen.planner(64).unwrap(), &mut (), Duration::ZERO);

    let file = NamedTempFile::new().unwrap();
    let recorder = Recorder::create("both", &file, Keep::ALL).unwrap();
    let mut frame = recorder.frame();
    frame.agent(1, &sawyer);
    frame.agent(1, &cook);
    drop(frame);
    recorder.finish().unwrap();

    let page = Page::open(&file);
    for (agent, name, cost) in [("0:1", "workshop 1", 4), ("1:1", "kitchen 1", 7)] {
        assert_eq!(page.ask(json!({ "view": { "agent": agent } }))["agent"]["summary"]["name"], name);
        assert_eq!(page.ask(json!({ "whatIf": { "agent": agent, "goal": 0 } }))["plan"]["cost"], cost);
    }
}

#[test]
fn an_agent_is_the_same_one_across_a_reload() {
    let load = |text: &str| -> Loaded { Loader::new(Memory::new()).text("hive.goap", text).load().unwrap() };
    let (before, after) = (load("facts { #[sensed] rain: bool }"), load("facts { #[sensed] snow: bool }"));
    let file = NamedTempFile::new().unwrap();
    let recorder = Recorder::create("abbey", &file, Keep::ALL).unwrap();
    for (domain, monks) in [(&before, 2), (&after, 1)] {
        let (agent, mut frame) = (Agent::<goap_load::Domain>::new(domain.state()), recorder.frame());
        (1..=monks).for_each(|id| _ = frame.agent(id, &agent));
    }
    recorder.finish().unwrap();

    let page = Page::open(&file);
    let view = |tick: u64, agent: &str| page.ask(json!({ "view": { "tick": tick, "agent": agent } }));
    let later = view(2, "0:1");
    assert_eq!(json!([later["rows"][0]["key"], later["rows"][1]["key"], later["matching"]]), json!(["1:1", "0:2", 2]));
    assert_eq!(
        json!([later["namesake"], view(1, "1:1")["namesake"], view(2, "0:2")["namesake"]]),
        json!(["1:1", "0:1", null])
    );
}

#[test]
fn a_cut_is_named_and_a_bad_file_has_status_2() {
    let (mut bytes, file) = (fs::read(VERSION_1).unwrap(), NamedTempFile::new().unwrap());
    fs::write(&file, &bytes[..bytes.len() - 40]).unwrap();
    assert!(Page::open(&file).greeting.starts_with("Replay ticks 1 to 120, where the recording is cut off, at "));

    bytes[5000] ^= 1;
    fs::write(&file, bytes).unwrap();
    let manifest = concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml");
    for (file, fault) in [
        (file.path(), "is damaged from byte"),
        (manifest.as_ref(), "is not a recording"),
        ("nowhere.goaprec".as_ref(), "cannot read `nowhere.goaprec`"),
    ] {
        let output = command(file).output().unwrap();
        assert!(
            output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains(fault),
            "{output:?}"
        );
    }
}
