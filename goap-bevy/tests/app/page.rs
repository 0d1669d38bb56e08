//! Asks the inspector what its page would.

use bevy_app::App;
use goap_bevy::GoapInspector;
use std::io::{Read, Write};
use std::net::TcpStream;

pub fn ask(app: &App, request: &str) -> String {
    let url = app.world().resource::<GoapInspector>().url();
    let host = url.trim_start_matches("http://");
    let mut page = TcpStream::connect(host).unwrap();
    let length = request.len();
    write!(page, "POST /api HTTP/1.0\r\nHost: {host}\r\nContent-Length: {length}\r\n\r\n{request}").unwrap();
    let mut answer = String::new();
    page.read_to_string(&mut answer).unwrap();
    assert!(answer.contains("200 OK"), "{answer}");
    answer
}
