//! The macro's input as one flat list of tokens, so that any stretch can be underlined or quoted.

use super::files::{CrateFolder, File, Files, Place, Store};
use super::lexer::OPERATORS;
use super::table::Allowance;
use super::text::Patch;
use crate::limits;
use proc_macro2::{Delimiter, Group, Punct, Spacing, Span, TokenStream, TokenTree};
use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

/// A stretch of the input, as the positions of its first and last token.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Site {
    pub(super) first: usize,
    pub(super) last: usize,
}

impl Site {
    pub(super) fn at(position: usize) -> Self {
        Self { first: position, last: position }
    }

    /// The token before its first.
    pub fn before(self) -> Self {
        Self::at(self.first.saturating_sub(1))
    }

    pub fn covers(self, other: Self) -> bool {
        self.first <= other.first && other.last <= self.last
    }

    pub fn to(self, end: Self) -> Self {
        Self { first: self.first, last: end.last }
    }
}

pub(super) enum Kind {
    Word,
    Literal(proc_macro2::Literal),
    Operator,
    Open {
        group: Group,
        close: usize,
    },
    Close,
    /// Why the file that the token before it names cannot be included.
    Unreadable(String),
}

pub(super) struct Token {
    pub kind: Kind,
    pub text: String,
    first: Span,
    last: Span,
    /// Where it is, if that is in a file. Its spans are then those of the path that the macro was given.
    pub place: Option<Place>,
}

/// A value in a table's file.
struct Cell {
    text: String,
    place: Place,
    span: Span,
}

pub struct Input {
    /// The tokens of an included file follow its path, between braces.
    pub(super) tokens: Vec<Token>,
    /// Numbered on from the tokens. The parser adds them, since it takes a table's columns to find them.
    cells: RefCell<Vec<Cell>>,
    pub(super) files: RefCell<Files>,
    pub(super) included: Vec<Rc<File>>,
    /// How many more tokens included files may have.
    pub(super) tokens_left: usize,
    pub(super) allowance: Allowance,
    /// The files that were given to a loader. The macro has none.
    pub(super) roots: Vec<Rc<File>>,
}

impl Input {
    pub(super) fn empty(store: Rc<dyn Store>) -> Self {
        let files = RefCell::new(Files::new(store));
        Self {
            tokens: Vec::new(),
            cells: RefCell::default(),
            files,
            included: Vec::new(),
            tokens_left: limits::TOKENS,
            allowance: Allowance::default(),
            roots: Vec::new(),
        }
    }

    pub fn new(stream: TokenStream) -> Self {
        let mut input = Self::empty(Rc::new(CrateFolder));
        let mut open = vec![(stream.into_iter(), None)];
        let mut joint = false;
        while let Some((trees, opened_at)) = open.last_mut() {
            let follows_joint = std::mem::take(&mut joint);
            match trees.next() {
                Some(TokenTree::Ident(word)) => input.push(Kind::Word, word.to_string(), word.span()),
                Some(TokenTree::Literal(literal)) => {
                    let (text, span) = (literal.to_string(), literal.span());
                    input.push(Kind::Literal(literal), text, span);
                    input.follow_include(&mut Vec::new());
                }
                Some(TokenTree::Punct(punct)) => {
                    input.push_punct(&punct, follows_joint);
                    joint = punct.spacing() == Spacing::Joint;
                }
                Some(TokenTree::Group(group)) => open.push((group.stream().into_iter(), input.open(group))),
                None => {
                    opened_at.iter().for_each(|&position| input.close(position));
                    open.pop();
                }
            }
        }
        input
    }

    pub(super) fn push(&mut self, kind: Kind, text: String, span: Span) {
        self.tokens.push(Token { kind, text, first: span, last: span, place: None });
    }

    fn push_punct(&mut self, punct: &Punct, follows_joint: bool) {
        if follows_joint && let Some(previous) = self.tokens.last_mut() {
            previous.text.push(punct.as_char());
            if OPERATORS.contains(&previous.text.as_str()) {
                previous.last = punct.span();
                return;
            }
            previous.text.pop();
        }
        self.push(Kind::Operator, punct.as_char().into(), punct.span());
    }

    pub(super) fn open(&mut self, group: Group) -> Option<usize> {
        let text = match group.delimiter() {
            Delimiter::Brace => "{",
            Delimiter::Bracket => "[",
            Delimiter::None if !needs_parentheses(&group) => return None,
            Delimiter::Parenthesis | Delimiter::None => "(",
        };
        let span = group.span_open();
        self.push(Kind::Open { group, close: 0 }, text.into(), span);
        Some(self.tokens.len() - 1)
    }

    pub(super) fn close(&mut self, opened_at: usize) {
        let position = self.tokens.len();
        if let Kind::Open { group, close } = &mut self.tokens[opened_at].kind {
            *close = position;
            let text = match group.delimiter() {
                Delimiter::Brace => "}",
                Delimiter::Bracket => "]",
                Delimiter::Parenthesis | Delimiter::None => ")",
            };
            let span = group.span_close();
            self.push(Kind::Close, text.into(), span);
        }
    }

    pub(super) fn read(&self, name: &str) -> Result<Rc<File>, String> {
        self.files.borrow_mut().read(name)
    }

    /// Every file that has been read.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.files.borrow().paths()
    }

    /// A site for some text in the file that the token at `path` names.
    pub(super) fn cell(&self, text: &str, place: Place, path: Site) -> Site {
        let (span, mut cells) = (self.span(path), self.cells.borrow_mut());
        cells.push(Cell { text: text.to_owned(), place, span });
        Site::at(self.tokens.len() + cells.len() - 1)
    }

    fn with_cell<T>(&self, site: Site, look: impl FnOnce(&Cell) -> T) -> Option<T> {
        self.cells.borrow().get(site.first.checked_sub(self.tokens.len())?).map(look)
    }

    /// Where `site` starts, if that is in a file of the domain's own.
    pub fn place(&self, site: Site) -> Option<Place> {
        self.with_cell(site, |cell| cell.place.clone()).or_else(|| self.tokens.get(site.first)?.place.clone())
    }

    /// Whether a running game is loading the domain, and so waiting for it.
    pub fn is_loaded(&self) -> bool {
        !self.roots.is_empty()
    }

    /// Whether `site` is in a file that the domain includes, as other domains may.
    pub fn is_shared(&self, site: Site) -> bool {
        self.place(site).is_some_and(|place| !self.roots.iter().any(|root| Rc::ptr_eq(root, &place.file)))
    }

    /// Where `site` ends in the file that it starts in.
    pub fn end(&self, site: Site) -> Option<Place> {
        let start = self.place(site)?;
        let written_length = |text: &str, place: &Place| {
            let rest = place.file.text.get(place.offset..).unwrap_or_default();
            // A cell may be in quotes, and a doc comment stands for other tokens.
            let quotes = if rest.starts_with('"') && !text.starts_with('"') { 2 } else { 0 };
            if rest[quotes / 2..].starts_with(text) { (text.len() + quotes).min(rest.len()) } else { 0 }
        };
        let of_cell = self.with_cell(site, |cell| start.offset + written_length(&cell.text, &start));
        let of_tokens = || {
            let last = self.tokens.get(site.last)?;
            let place = last.place.as_ref().filter(|place| Rc::ptr_eq(&place.file, &start.file))?;
            Some(place.offset + written_length(&last.text, place))
        };
        let is_an_end = |end: &usize| *end >= start.offset && start.file.text.is_char_boundary(*end);
        let offset = of_cell.or_else(of_tokens).filter(is_an_end).unwrap_or(start.offset);
        Some(Place { offset, ..start })
    }

    pub fn span(&self, site: Site) -> Span {
        self.spans(site)[0]
    }

    pub fn spans(&self, site: Site) -> [Span; 2] {
        match (self.tokens.get(site.first), self.tokens.get(site.last)) {
            (Some(first), Some(last)) => [first.first, last.last],
            _ => [self.with_cell(site, |cell| cell.span).unwrap_or_else(Span::call_site); 2],
        }
    }

    /// The text at `site`, spaced as rustfmt would space it and cut short where it is long.
    pub fn quote(&self, site: Site) -> String {
        const LONGEST: usize = 72;
        if let Some(text) = self.with_cell(site, |cell| cell.text.escape_debug().take(LONGEST).collect()) {
            return text;
        }
        self.spell(site, LONGEST, &[])
    }

    pub(super) fn spell(&self, site: Site, longest: usize, patches: &[Patch]) -> String {
        let mut text = String::new();
        let (mut glued, mut after_operand) = (true, false);
        for (position, token) in (site.first..).zip(self.tokens.get(site.first..=site.last).unwrap_or_default()) {
            if text.len() > longest {
                return text + " ...";
            }
            let word = match patches.iter().find(|(patched, _)| patched.covers(Site::at(position))) {
                Some((patched, patch)) if patched.last == position => patch,
                Some(_) => continue,
                None => token.text.as_str(),
            };
            let attaches = matches!(word, ")" | "]" | "," | ";" | ":" | "::" | ".." | "..=" | ".")
                || (after_operand && matches!(word, "(" | "["));
            if !glued && !attaches {
                text.push(' ');
            }
            text.push_str(word);
            glued = matches!(word, "(" | "[" | "!" | "::" | ".." | "..=" | ".") || (word == "-" && !after_operand);
            after_operand = !matches!(token.kind, Kind::Operator | Kind::Open { .. }) && word != "if";
        }
        text
    }
}

/// A fragment from `macro_rules!` has invisible delimiters. They matter around a compound
/// expression, and are in the way around a single token, a visibility, a range or an effect.
fn needs_parentheses(fragment: &Group) -> bool {
    let trees: Vec<_> = fragment.stream().into_iter().collect();
    trees.len() > 1
        && !assigns(&trees)
        && !trees.iter().any(|tree| match tree {
            TokenTree::Ident(word) => word == "pub",
            TokenTree::Punct(punct) => punct.as_char() == '.',
            _ => false,
        })
}

/// Whether there is an `=` that is no part of a comparison.
fn assigns(trees: &[TokenTree]) -> bool {
    let mut operator = String::new();
    trees.iter().any(|tree| {
        let TokenTree::Punct(punct) = tree else { return false };
        operator.push(punct.as_char());
        let is_complete = punct.spacing() == Spacing::Alone;
        is_complete && {
            let operator = std::mem::take(&mut operator);
            operator.contains('=') && !["==", "!=", "<=", ">="].iter().any(|test| operator.starts_with(test))
        }
    })
}
