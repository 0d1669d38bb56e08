//! Just enough of a browser.

use goap_inspect::Inspector;
use serde_json::{Value, json};
use std::io::{Read, Write};
use std::net::TcpStream;

/// Sends `request` as it is, and returns the status and the whole response.
pub fn send(inspector: &Inspector, request: &str) -> (u16, String) {
    let mut stream = TcpStream::connect(inspector.address()).unwrap();
    // The server may refuse a request, and hang up, before all of it is sent.
    let _ = stream.write_all(request.as_bytes());
    let mut response = String::new();
    let _ = stream.read_to_string(&mut response);
    (response[9..12].parse().unwrap(), response)
}

pub fn post(inspector: &Inspector, body: &str) -> String {
    format!("POST /api HTTP/1.1\r\nHost: {}\r\nContent-Length: {}\r\n\r\n{body}", inspector.address(), body.len())
}

/// The answer, or the reason for the refusal.
pub fn ask(inspector: &Inspector, request: Value) -> Result<Value, String> {
    let (status, response) = send(inspector, &post(inspector, &request.to_string()));
    let body = response.split_once("\r\n\r\n").unwrap().1;
    if status == 200 { Ok(serde_json::from_str(body).unwrap()) } else { Err(body.to_owned()) }
}

pub fn view(inspector: &Inspector, request: Value) -> Value {
    ask(inspector, json!({ "view": request })).unwrap()
}
