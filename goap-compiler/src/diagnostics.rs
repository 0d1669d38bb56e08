//! Errors and warnings, gathered over all stages and reported together in source order.

use crate::syntax::{Input, Lint, Place, Site};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use std::fmt::Display;
use std::rc::Rc;

/// Past this many errors or warnings the rest are only counted.
const MOST_SHOWN: usize = 100;

pub struct Diagnostics<'s> {
    pub input: &'s Input,
    /// The first few.
    errors: Vec<(Site, String)>,
    error_count: usize,
    warnings: Vec<(Site, String)>,
}

impl<'s> Diagnostics<'s> {
    pub fn new(input: &'s Input) -> Self {
        Self { input, errors: Vec::new(), error_count: 0, warnings: Vec::new() }
    }

    pub fn error(&mut self, site: Site, message: impl Into<String>) {
        self.error_count += 1;
        if self.errors.len() <= MOST_SHOWN {
            self.errors.push((site, message.into()));
        }
    }

    /// An error that the text at `other` has a part in. That is named if it is in another file, such as another mod.
    pub fn clash(&mut self, site: Site, other: Option<Site>, message: String) {
        let own = self.input.place(site);
        let is_elsewhere = |other: &Place| own.as_ref().is_none_or(|own| !Rc::ptr_eq(&own.file, &other.file));
        match other.and_then(|other| self.input.place(other)).filter(is_elsewhere) {
            Some(other) if !self.is_full() => self.error(site, format!("{message}\nthe other is at {other}")),
            _ => self.error(site, message),
        }
    }

    pub fn warn(&mut self, site: Site, lint: Lint, message: impl Display) {
        self.warnings.push((site, format!("{message}\nif that is intended, mark it `#[allow({lint})]`")));
    }

    pub fn error_count(&self) -> usize {
        self.error_count
    }

    /// Whether a further error would go unseen, so that no work should be spent on its wording.
    pub fn is_full(&self) -> bool {
        self.errors.len() >= MOST_SHOWN
    }

    /// Leaves those that are shown, in source order.
    fn select(&mut self) {
        if let Some(&(site, _)) = self.errors.get(MOST_SHOWN) {
            let message = format!("{} more errors are not shown", self.error_count - MOST_SHOWN);
            self.errors.truncate(MOST_SHOWN);
            self.errors.push((site, message));
        }
        self.errors.sort();
        self.errors.dedup();
        self.warnings.sort();
        self.warnings.truncate(MOST_SHOWN);
    }

    /// The errors, and the warnings.
    pub fn into_lists(mut self) -> [Vec<(Site, String)>; 2] {
        self.select();
        [self.errors, self.warnings]
    }

    pub fn into_tokens(mut self) -> TokenStream {
        self.select();
        let errors = self
            .errors
            .iter()
            .map(|(site, message)| error_tokens(self.input.spans(*site), &self.placed(*site, message)));
        let warnings = self
            .warnings
            .iter()
            .map(|(site, message)| warning_tokens(self.input.span(*site), &self.placed(*site, message)));
        errors.chain(warnings).collect()
    }

    /// rustc can only underline the path of a file, so the message says where in it the fault is.
    fn placed(&self, site: Site, message: &str) -> String {
        self.input.place(site).map_or_else(|| message.to_owned(), |place| format!("{place}: {message}"))
    }
}

/// rustc underlines everything from the first token of the call to its last.
fn error_tokens([first, last]: [Span; 2], message: &str) -> TokenStream {
    let body = quote_spanned!(last=> { #message });
    quote_spanned!(first=> compile_error! #body)
}

/// Stable Rust lets a macro warn only by using something deprecated.
fn warning_tokens(span: Span, message: &str) -> TokenStream {
    let used = Ident::new("GOAP_WARNING", span);
    quote! {
        const _: () = {
            #[deprecated(note = #message)]
            const GOAP_WARNING: () = ();
            #used
        };
    }
}

/// A name without its case and the gaps between its words.
pub fn plain(name: &str) -> String {
    name.replace(['_', ' ', '-'], "").to_lowercase()
}

/// The candidate that `word` is most likely a misspelling of.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Pairs of letters, which is enough for tens of thousands of ordinary names.
    const MOST_COMPARED: usize = 4_000_000;
    let word = plain(word);
    let mut compared = 0usize;
    let candidates = candidates.into_iter().take_while(|candidate| {
        compared = compared.saturating_add(word.len().saturating_mul(candidate.len()));
        compared <= MOST_COMPARED
    });
    let tolerance = (word.len() / 3).clamp(1, 3);
    let near = candidates.filter_map(|candidate| {
        let other = plain(candidate);
        let distance = (other.len().abs_diff(word.len()) <= tolerance).then(|| strsim::osa_distance(&word, &other))?;
        (distance <= tolerance && distance < word.len()).then_some((distance, candidate))
    });
    near.min_by_key(|(distance, _)| *distance).map(|(_, candidate)| candidate)
}

/// "`a`, `b` or `c`", cut short where it would run on.
pub fn listed(words: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    const MOST_LISTED: usize = 10;
    let mut words = words.into_iter();
    let mut shown: Vec<_> = words.by_ref().take(MOST_LISTED).map(|word| format!("`{word}`")).collect();
    let last = match words.count() {
        0 => shown.pop().unwrap_or_default(),
        rest => format!("{rest} more"),
    };
    if shown.is_empty() { last } else { format!("{} {conjunction} {last}", shown.join(", ")) }
}

/// "1 step" or "2 steps".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
