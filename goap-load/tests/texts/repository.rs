//! The domains that the repository's own programs declare.

use std::path::Path;

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The inside of each `domain name { ... }` in some Rust.
pub fn domains_in(rust: &str) -> Vec<&str> {
    let inside = |(start, keyword): (usize, &str)| {
        let (name, rest) = rust[start + keyword.len()..].split_once(" {")?;
        let mut depth = 1;
        let is_last_brace = |letter| {
            depth += i32::from(letter == '{') - i32::from(letter == '}');
            depth == 0
        };
        let is_a_name = name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
        is_a_name.then(|| rest.find(is_last_brace)).flatten().map(|end| &rest[..end])
    };
    rust.match_indices("domain ").filter_map(inside).collect()
}
