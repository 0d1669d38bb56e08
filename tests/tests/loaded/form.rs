//! The loaded form of a generated domain.

use goap_load::{Loaded, Loader, Memory};

/// Loads what is inside the domain of a call of `goap!`.
pub fn form(call: &str) -> Loaded {
    let (_, inside) = call.split_once(" domain ").and_then(|(_, rest)| rest.split_once('{')).unwrap();
    let inside = inside.strip_suffix("} }\n").unwrap();
    let text = format!("#![allow(unreachable, unused, dominated, unwritten)] {inside}");
    Loader::new(Memory::new()).text("generated.goap", text).load().unwrap()
}
