//! What the server refuses, and that nothing a browser does holds the game up.

use crate::client::{ask, post, send, view};
use crate::game::{farm, serve};
use goap_core::Agent;
use goap_inspect::Inspector;
use serde_json::json;
use std::io::{Read, Write};
use std::net::TcpStream;

fn get(inspector: &Inspector, path: &str, headers: &str) -> (u16, String) {
    send(inspector, &format!("GET {path} HTTP/1.1\r\n{headers}\r\n"))
}

#[test]
fn serves_every_file_of_the_page_on_loopback() {
    let inspector = serve();
    assert_eq!(inspector.url(), format!("http://127.0.0.1:{}", inspector.address().port()));
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/page")).unwrap() {
        let name = file.unwrap().file_name().into_string().unwrap();
        let (status, response) = get(&inspector, &format!("/{name}"), "Host: localhost\r\n");
        assert_eq!(status, if name.ends_with(".d.ts") { 404 } else { 200 }, "{name}");
        assert!(response.contains("content-security-policy: default-src 'self'"));
    }
    assert_eq!(get(&inspector, "/../Cargo.toml", "Host: localhost\r\n").0, 404);
}

#[test]
fn refuses_a_foreign_host_or_origin() {
    let inspector = serve();
    for (headers, status) in [
        ("Host: localhost:9\r\nOrigin: http://localhost:9\r\n", 200),
        ("Host: 127.0.0.1:9\r\n", 200),
        ("", 403),
        ("Host: game.example\r\n", 403),
        ("Host: localhost.game.example\r\n", 403),
        ("Host: localhost\r\nHost: game.example\r\n", 403),
        ("Host: localhost:9\r\nOrigin: http://game.example\r\n", 403),
        ("Host: localhost:9\r\nOrigin: http://localhost:10\r\n", 403),
        ("Host: localhost:9\r\nOrigin: null\r\n", 403),
    ] {
        assert_eq!(get(&inspector, "/", headers).0, status, "{headers}");
    }
}

#[test]
fn caps_the_size_of_requests() {
    let inspector = serve();
    let head = "POST /api HTTP/1.1\r\nHost: localhost\r\n";
    assert_eq!(send(&inspector, &format!("{head}Content-Length: 99999999999\r\n\r\n")).0, 413);
    let chunk = format!("{head}Transfer-Encoding: chunked\r\n\r\n40001\r\n{}", " ".repeat(0x40001));
    assert_eq!(send(&inspector, &chunk).0, 413);
    assert_eq!(send(&inspector, &format!("{head}Cookie: {}", "x".repeat(33 * 1024))).0, 431);
}

#[test]
fn a_bad_request_is_told_what_is_wrong() {
    let inspector = serve();
    inspector.frame().agent(1, &Agent::<farm::Domain>::default());
    for (request, reason) in [
        (json!({ "dance": {} }), "unknown variant `dance`"),
        (json!({ "view": { "agent": "one" } }), "two numbers"),
        (json!({ "catalog": { "domain": 1 } }), "no domain number 1"),
        (json!({ "graph": { "domain": 0, "goal": 7 } }), "no such goal"),
        (json!({ "pace": { "speed": 0 } }), "speed must be within"),
        (json!({ "whatIf": { "agent": "0:2", "goal": 0 } }), "has left"),
        (json!({ "whatIf": { "agent": "0:1", "goal": 0, "usable": { "3": true } } }), "no action number 3"),
        (json!({ "whatIf": { "agent": "0:1", "goal": 0, "facts": { "2": 1.5 } } }), "`corn` takes an integer in 0..=9"),
    ] {
        let refusal = ask(&inspector, request).unwrap_err();
        assert!(refusal.contains(reason), "{refusal}");
    }
}

#[test]
fn a_port_in_use_is_a_clear_error_until_it_is_freed() {
    let first = serve();
    let (port, clone) = (first.address().port(), first.clone());
    drop(first);
    let error = Inspector::serve("second", port).unwrap_err().to_string();
    assert!(error.contains(&format!("127.0.0.1:{port}: the port is in use; choose another")), "{error}");
    drop(clone);
    assert_eq!(Inspector::serve("third", port).unwrap().address().port(), port);
}

#[test]
fn browsers_that_stop_reading_or_writing_hold_nothing_up() {
    let inspector = serve();
    let agent = Agent::<farm::Domain>::default();
    // More than the sockets' buffers take, so the server is left in the middle of its answer.
    inspector.frame().counter("ballast", "x".repeat(8 << 20));
    let [mut slow, mut mute] = [(); 2].map(|()| TcpStream::connect(inspector.address()).unwrap());
    slow.write_all(post(&inspector, r#"{"view":{}}"#).as_bytes()).unwrap();
    slow.read_exact(&mut [0]).unwrap();
    mute.write_all(b"GET / HT").unwrap();
    for _ in 0..100 {
        assert!(inspector.should_tick());
        inspector.frame().agent(1, &agent);
    }
    assert_eq!(view(&inspector, json!({}))["tick"], 101);
}
