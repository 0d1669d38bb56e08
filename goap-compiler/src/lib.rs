//! The compiler behind `goap!`. Depend on `goap-core` instead: nothing here is stable.
//!
//! The stages run one way: `syntax` -> `model` -> `check` -> `tables` -> `structure` -> `compiled` -> `emit`.

#![forbid(unsafe_code)]
#![allow(missing_docs, clippy::should_implement_trait, reason = "what is public is so only for goap-load")]

mod check;
#[doc(hidden)]
pub mod compiled;
mod diagnostics;
mod emit;
#[doc(hidden)]
pub mod ids;
#[doc(hidden)]
pub mod library;
#[doc(hidden)]
pub mod limits;
#[doc(hidden)]
pub mod model;
mod structure;
mod syntax;
mod tables;
#[cfg(test)]
mod tests;
mod work;

use diagnostics::Diagnostics;
use model::Model;
use proc_macro2::{TokenStream, TokenTree};
use syntax::Input;

/// Compiles a domain. `goap!` calls it with the path of `goap_core`, a `;` and the user's tokens.
#[doc(hidden)]
pub fn expand(input: TokenStream) -> TokenStream {
    let mut tokens = input.into_iter();
    let is_separator = |token: &TokenTree| matches!(token, TokenTree::Punct(punct) if punct.as_char() == ';');
    let krate: TokenStream = tokens.by_ref().take_while(|token| !is_separator(token)).collect();
    let input = Input::new(tokens.collect());
    let mut diagnostics = Diagnostics::new(&input);
    let mut output = TokenStream::new();
    if let Some(model) = analyze(&mut diagnostics) {
        if is_beyond_stubs(&model) {
            return emit::refusal(&model, diagnostics.into_tokens());
        }
        // A broken domain still gets its items, so that the code using it adds no errors of its own.
        let tables = if diagnostics.error_count() == 0 { tables::build(&model) } else { tables::Tables::none(&model) };
        output = emit::module(&model, &compiled::pack(&model, &tables), &krate);
    }
    output.extend(emit::dependencies(&input.paths()));
    output.extend(diagnostics.into_tokens());
    output
}

/// Says, for each goal of a domain, which tables are built and why.
///
/// # Errors
///
/// If the domain has errors, as the tokens that would report them.
#[doc(hidden)]
pub fn report(domain: TokenStream) -> Result<Vec<String>, TokenStream> {
    let input = Input::new(domain);
    let mut diagnostics = Diagnostics::new(&input);
    let Some(model) = analyze(&mut diagnostics).filter(|_| diagnostics.error_count() == 0) else {
        return Err(diagnostics.into_tokens());
    };
    let tables = tables::build(&model);
    let structure = structure::report(&model, &tables).into_iter().enumerate();
    Ok(structure.map(|(goal, line)| format!("{}  {line}\n", tables.report(&model, goal))).collect())
}

/// The front end. Even after errors it gives a model, unless the domain has no name.
fn analyze(diagnostics: &mut Diagnostics) -> Option<Model> {
    let domain = syntax::parse(diagnostics)?;
    let mut model = model::lower(&domain, diagnostics);
    model.texts = diagnostics.input.texts();
    if !is_beyond_stubs(&model) {
        check::run(&model, diagnostics);
    }
    Some(model)
}

/// Whether the items are unknown, or so many that rustc would take seconds over a domain that is refused anyway.
fn is_beyond_stubs(model: &Model) -> bool {
    const MOST_STUBS: usize = 1_000;
    let members = model.facts.members.len() + model.actions.members.len() + model.goals.members.len();
    model.review.incomplete || model.review.oversized && model.items().count() + members > MOST_STUBS
}

/// The model of a domain that lowers without errors, for the tests of later stages.
#[cfg(test)]
fn model_of(text: &str) -> Model {
    let input = Input::new(text.parse().unwrap());
    let mut diagnostics = Diagnostics::new(&input);
    let model = syntax::parse(&mut diagnostics).map(|domain| model::lower(&domain, &mut diagnostics));
    assert_eq!(diagnostics.error_count(), 0, "{}", diagnostics.into_tokens());
    model.unwrap()
}
