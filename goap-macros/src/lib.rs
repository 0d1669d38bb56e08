//! The procedural macro behind `goap!`. Depend on `goap-core`, which re-exports it.

#![forbid(unsafe_code)]

use proc_macro::TokenStream;

/// Compiles a domain.
#[doc(hidden)]
#[proc_macro]
pub fn compile(input: TokenStream) -> TokenStream {
    goap_compiler::expand(input.into()).into()
}
