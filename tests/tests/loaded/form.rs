//! The loaded form of a generated domain.

use goap_load::{Class, Loaded, Loader, Memory};

pub fn form<C: Class>(inside: &str) -> Loaded<C> {
    let text = format!("#![allow(unreachable, unused, dominated, unwritten)] {inside}");
    Loader::new(Memory::new()).text("generated.goap", text).load().unwrap()
}
