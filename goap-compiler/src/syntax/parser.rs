//! A cursor over the tokens, with the means to report a slip and carry on after it.

use super::amend::Amendments;
use super::ast::Name;
use super::attributes::Pending;
use super::input::{Kind, Site, Token};
use super::table::OpenTable;
use crate::diagnostics::Diagnostics;
use crate::limits;
use std::collections::BTreeSet;

/// An error is already among the diagnostics.
pub struct Reported;

pub type Parsed<T> = Result<T, Reported>;

pub struct Parser<'a, 's> {
    pub diagnostics: &'a mut Diagnostics<'s>,
    pub skipped: BTreeSet<String>,
    /// How deep the expression or type being read is nested.
    pub depth: usize,
    /// How many `&&` and `||` the outermost expression being read has so far.
    pub joins: usize,
    pub tables: Vec<OpenTable>,
    pub amendments: Amendments,
    /// The `#![..]` at the top of included files, which are the domain's.
    pub inner_attributes: Vec<Pending>,
    tokens: &'s [Token],
    position: usize,
    /// Where the enclosing group closes.
    end: usize,
}

impl<'a, 's> Parser<'a, 's> {
    pub fn new(diagnostics: &'a mut Diagnostics<'s>) -> Self {
        let tokens = &diagnostics.input.tokens[..];
        Self {
            diagnostics,
            skipped: BTreeSet::new(),
            depth: 0,
            joins: 0,
            tables: Vec::new(),
            amendments: Amendments::default(),
            inner_attributes: Vec::new(),
            tokens,
            position: 0,
            end: tokens.len(),
        }
    }

    pub fn at_end(&self) -> bool {
        self.position >= self.end
    }

    pub fn token(&self) -> Option<&'s Token> {
        if self.position < self.end { Some(&self.tokens[self.position]) } else { None }
    }

    /// The text of the next token, which is empty at the end of the group.
    pub fn peek(&self) -> &'s str {
        if self.position < self.end { self.tokens[self.position].text.as_str() } else { "" }
    }

    /// The text of a later token, where a group counts as one.
    pub fn peek_past(&self, count: usize) -> &'s str {
        let position = (0..count).fold(self.position, |position, _| self.after(position));
        if position < self.end { &self.tokens[position].text } else { "" }
    }

    /// Whether one of `texts` comes later in this group, and not within another.
    pub fn group_has(&self, texts: &[&str]) -> bool {
        let positions = std::iter::successors(Some(self.position), |&position| Some(self.after(position)));
        positions
            .take_while(|&position| position < self.end)
            .any(|position| texts.contains(&self.tokens[position].text.as_str()))
    }

    pub fn previous(&self) -> &'s str {
        self.position.checked_sub(1).map_or("", |position| &self.tokens[position].text)
    }

    pub fn at_word(&self) -> bool {
        matches!(self.token(), Some(Token { kind: Kind::Word, .. }))
    }

    fn after(&self, position: usize) -> usize {
        match self.tokens.get(position) {
            Some(Token { kind: Kind::Open { close, .. }, .. }) => close + 1,
            _ => position + 1,
        }
    }

    pub fn here(&self) -> Site {
        Site::at(self.position.min(self.tokens.len().saturating_sub(1)))
    }

    /// From `start` to the last token taken.
    pub fn since(&self, start: Site) -> Site {
        start.to(Site::at(self.position.saturating_sub(1).max(start.first)))
    }

    /// Takes a token or a whole group.
    pub fn advance(&mut self) {
        if self.position < self.end {
            self.position = self.after(self.position);
        }
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.peek() == text;
        if found {
            self.advance();
        }
        found
    }

    pub fn eat_separators(&mut self) -> bool {
        let start = self.position;
        while matches!(self.peek(), "," | ";") {
            self.position += 1;
        }
        self.position > start
    }

    pub fn fail<T>(&mut self, site: Site, message: impl Into<String>) -> Parsed<T> {
        self.diagnostics.error(site, message);
        Err(Reported)
    }

    pub fn expected<T>(&mut self, what: &str) -> Parsed<T> {
        match self.tokens.get(self.position) {
            Some(token) => self.fail(self.here(), format!("expected {what}, found `{}`", token.text)),
            None => self.fail(self.here(), format!("expected {what}")),
        }
    }

    pub fn name(&mut self, what: &str) -> Parsed<Name> {
        if !self.at_word() {
            return self.expected(what);
        }
        let (word, site) = (self.peek(), self.here());
        self.position += 1;
        let bare = word.strip_prefix("r#");
        Ok(Name { text: bare.unwrap_or(word).to_owned(), raw: bare.is_some(), site })
    }

    /// Goes one level deeper. The caller restores `depth`.
    pub fn descend(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth <= limits::NESTING {
            return Ok(());
        }
        let message = format!(
            "this is nested more than {} levels deep, which is the limit\nflatten it, or look the value up in a const array",
            limits::NESTING
        );
        self.fail(self.here(), message)
    }

    /// Reads all of the group that `open` starts, and ends up after it even on an error.
    pub fn group<T>(&mut self, open: &str, what: &str, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.peek() != open {
            return self.expected(what);
        }
        let (outer_end, after) = (self.end, self.after(self.position));
        (self.position, self.end) = (self.position + 1, after - 1);
        let mut result = read(self);
        if result.is_ok() && !self.at_end() {
            result = self.expected(&format!("`{}`", self.tokens[self.end].text));
        }
        (self.position, self.end) = (after, outer_end);
        result
    }

    /// Reads entries to the end of the group. After a slip it goes on with the next entry.
    pub fn entries<T>(&mut self, mut read: impl FnMut(&mut Self) -> Parsed<T>) -> Vec<T> {
        let mut entries = Vec::new();
        self.eat_separators();
        while !self.at_end() {
            let (start, errors) = (self.here(), self.diagnostics.error_count());
            let entry = read(self).map(|entry| entries.push(entry));
            if entry.is_err() || self.diagnostics.error_count() > errors && !self.starts_entry() {
                self.skip_from(start, |parser| matches!(parser.peek(), "," | ";"));
            } else if !matches!(self.peek(), "," | ";" | "") && self.previous() != "}" {
                self.missing_separator();
            }
            self.eat_separators();
        }
        entries
    }

    fn starts_entry(&self) -> bool {
        self.peek() == "#" || self.at_word() && matches!(self.peek_past(1), ":" | "=" | "+=" | "-=" | "[" | "," | "")
    }

    fn missing_separator(&mut self) {
        let _: Parsed<()> = self.expected("`,`");
        if !self.starts_entry() {
            self.skip_from(self.here(), |parser| matches!(parser.peek(), "," | ";"));
        }
    }

    /// Passes over tokens until `resume` holds, and remembers the words from `start` on.
    pub fn skip_from(&mut self, start: Site, resume: impl Fn(&Self) -> bool) {
        if self.position == start.first && !matches!(self.peek(), "," | ";") {
            self.advance();
        }
        while !self.at_end() && !resume(self) {
            self.advance();
        }
        let passed = self.tokens.get(start.first..self.position).unwrap_or_default();
        let words = passed.iter().filter(|token| matches!(token.kind, Kind::Word));
        self.skipped.extend(words.map(|token| token.text.trim_start_matches("r#").to_owned()));
    }
}
