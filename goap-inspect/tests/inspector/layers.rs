//! The source keeps to its layers.

use std::fs;
use std::path::Path;

const LAYERS: [&str; 5] = ["record", "store", "tape", "views", "server"];

fn assert_uses_only(path: &Path, allowed: &[&str]) {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().for_each(|entry| assert_uses_only(&entry.unwrap().path(), allowed));
    }
    for used in fs::read_to_string(path).unwrap().split("crate::").skip(1) {
        let is_allowed = allowed.iter().any(|layer| used.starts_with(layer));
        assert!(is_allowed, "{} uses crate::{}", path.display(), used.lines().next().unwrap());
    }
}

#[test]
fn no_layer_uses_a_later_one() {
    for (position, layer) in LAYERS.iter().enumerate() {
        assert_uses_only(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer), &LAYERS[..=position]);
    }
}
