//! Prints what the compiler builds for each goal of the domains in a Rust file, and why.
//!
//! `cargo run --package goap-compiler --features example --example tables -- examples/src/boat/domain.rs`

use proc_macro2::{TokenStream, TokenTree};
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("name a Rust file that calls goap!")?;
    let text = std::fs::read_to_string(&path).map_err(|error| format!("cannot read {path}: {error}"))?;
    let domains = domains(text.parse()?);
    if domains.is_empty() {
        return Err(format!("{path} does not call goap!").into());
    }
    for domain in domains {
        print!("{}", goap_compiler::report(domain).map_err(|errors| errors.to_string())?.concat());
    }
    Ok(())
}

/// The input of each `goap!`, however deep.
fn domains(tokens: TokenStream) -> Vec<TokenStream> {
    let trees: Vec<_> = tokens.into_iter().collect();
    let mut found = Vec::new();
    for (position, tree) in trees.iter().enumerate() {
        let TokenTree::Group(group) = tree else { continue };
        match &trees[..position] {
            [.., TokenTree::Ident(name), TokenTree::Punct(bang)] if name == "goap" && bang.as_char() == '!' => {
                found.push(group.stream());
            }
            _ => found.extend(domains(group.stream())),
        }
    }
    found
}
