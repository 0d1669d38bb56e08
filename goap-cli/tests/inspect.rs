//! `goap inspect`, with a test in place of the page.

use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Lines, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;
use std::{fs, thread};
use tempfile::TempDir;

fn kitchen(cost: u32) -> String {
    format!(
        "#![allow(unused)] facts {{ hot: bool, tea: bool }} action boil {{ cost: 10, effects: {{ hot = true }} }}
        action brew {{ cost: {cost}, requires: hot, effects: {{ tea = true }} }} goal have_tea {{ wants: tea }}"
    )
}

/// In one step, so that the command never reads half a file.
fn write(folder: &TempDir, text: &str) {
    fs::write(folder.path().join("draft"), text).unwrap();
    fs::rename(folder.path().join("draft"), folder.path().join("kitchen.goap")).unwrap();
}

fn command(folder: &TempDir, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_goap"));
    command.args(["inspect", "kitchen.goap"]).args(arguments).current_dir(folder.path());
    command
}

struct Session {
    folder: TempDir,
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
    address: String,
}

impl Session {
    fn start(text: &str, arguments: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        write(&folder, text);
        let mut child = command(&folder, arguments).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut session = Self { folder, child, lines, address: String::new() };
        session.address = session.line().strip_prefix("Inspect kitchen at http://").unwrap().to_owned();
        session
    }

    fn line(&mut self) -> String {
        self.lines.next().unwrap().unwrap()
    }

    fn edit(&mut self, text: &str) -> String {
        write(&self.folder, text);
        self.line()
    }

    fn ask(&self, request: Value) -> Value {
        let (mut stream, body) = (TcpStream::connect(&self.address).unwrap(), request.to_string());
        let head = format!("POST /api HTTP/1.1\r\nHost: {}\r\nContent-Length: {}", self.address, body.len());
        stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes()).unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1).expect(&response)
    }

    fn view_once(&self, holds: impl Fn(&Value) -> bool) -> Value {
        let views = (0..600).map(|_| self.ask(json!({ "view": {} })));
        views.inspect(|_| thread::sleep(Duration::from_millis(50))).find(holds).expect("the page never showed it")
    }

    /// The cost of the plan in What if.
    fn cost(&self) -> Value {
        let view = self.view_once(|view| view["total"] == 1);
        self.ask(json!({ "whatIf": { "agent": view["rows"][0]["key"], "goal": 0 } }))["plan"]["cost"].take()
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

#[test]
fn the_page_follows_edits_and_outlasts_a_broken_one() {
    let mut session = Session::start(&kitchen(1), &[]);
    assert_eq!(session.cost(), 11);
    assert_eq!(session.edit(&kitchen(2)), "took up the edit");
    assert_eq!(session.cost(), 12);

    assert!(session.edit(&kitchen(3).replace("wants: tea", "wants: tae")).starts_with("the edit failed"));
    let view = session.view_once(|view| view["counters"] != json!([]));
    assert_eq!(view["counters"][0][1], "kitchen.goap:2: unknown name `tae`; did you mean `tea`?");
    assert_eq!(session.cost(), 12);

    assert_eq!(session.edit(&(kitchen(4) + "facts { ledger: [0..=1000000; 0..1000] }")), "took up the edit");
    assert_eq!(session.cost(), 14);
    assert_eq!(session.view_once(|_| true)["counters"], json!([]));
}

#[test]
fn the_facts_that_are_set_outlast_an_edit() {
    let mut session = Session::start(&kitchen(1), &["--set", "hot=true"]);
    assert_eq!(session.cost(), 1);
    session.edit(&kitchen(2));
    assert_eq!(session.cost(), 2);
    assert!(session.edit(&kitchen(3).replace("hot", "warm")).starts_with("the edit failed"));
    assert_eq!(session.cost(), 2);
}

#[test]
fn bad_input_at_the_start_has_status_2() {
    let (folder, taken) = (tempfile::tempdir().unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
    let port = taken.local_addr().unwrap().port().to_string();
    let cases: [(String, &[&str], &str); 3] = [
        ("facts {".to_owned(), &[], "kitchen.goap:1:"),
        (kitchen(1), &["--set", "cold=true"], "no fact `cold`"),
        (kitchen(1), &["--port", &port], "the port is in use"),
    ];
    for (text, arguments, expected) in cases {
        write(&folder, &text);
        let output = command(&folder, arguments).output().unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && stderr.contains(expected), "{stderr}");
    }
}
