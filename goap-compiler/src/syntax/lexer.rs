//! Cuts an included file into tokens. rustc would, but gives a macro no line or column for them.

use super::files::NOT_UTF8;
use crate::limits;
use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::quote;
use std::ops::Range;
use std::sync::OnceLock;
use unicode_ident::{is_xid_continue, is_xid_start};

/// The operators of more than one character, with those that are only known in order to be refused.
pub(super) const OPERATORS: [&str; 17] =
    ["..", "..=", "::", "==", "!=", "<=", ">=", "&&", "||", "+=", "-=", "*=", "/=", "%=", "->", "=>", "++"];

pub(super) const STRAY_HASH: &str = "a comment begins with `//`, and `#` only an attribute, as in `#[sensed]`";

pub enum Lexeme {
    /// Normalised as rustc does it.
    Word(String),
    Literal(Literal),
    Operator,
    /// With the tokens within it, if it is the bracket of an attribute.
    Open(TokenStream),
    Close,
    /// As the tokens within the brackets of its attribute.
    DocComment(TokenStream),
}

/// Where the text goes wrong, and how.
pub type Slip = (usize, String);

type Lexemes = Vec<(Lexeme, Range<usize>)>;

/// Brackets within brackets. An expression at [`limits::NESTING`] has far fewer around it than in it.
const DEEPEST: usize = 2 * limits::NESTING;

/// Its brackets are balanced. It takes what it finds from `tokens_left`.
pub fn lex(text: &str, tokens_left: &mut usize) -> Result<Lexemes, Slip> {
    let mut lexemes = Lexemes::new();
    let mut open = Vec::new();
    let mut start = 0;
    while start < text.len() {
        let (lexeme, length) = next(&text[start..]).map_err(|problem| (start, problem))?;
        match lexeme {
            Some(Lexeme::Open(_)) if open.len() == DEEPEST => {
                return Err((start, format!("brackets are nested more than {DEEPEST} deep, which is the limit")));
            }
            Some(Lexeme::Open(_)) => open.push(lexemes.len()),
            Some(Lexeme::Close) => close(text, start, &mut open, &mut lexemes)?,
            _ => {}
        }
        if let Some(lexeme) = lexeme {
            *tokens_left = tokens_left.checked_sub(lexeme.tokens()).ok_or_else(|| (start, too_many_tokens()))?;
            lexemes.push((lexeme, start..start + length));
        }
        start += length;
    }
    match open.pop().map(|position| lexemes[position].1.clone()) {
        Some(bracket) => Err((bracket.start, format!("this `{}` is never closed", &text[bracket]))),
        None => Ok(lexemes),
    }
}

impl Lexeme {
    fn tokens(&self) -> usize {
        // It stands for `#[doc = "..."]`.
        if let Self::DocComment(_) = self { 6 } else { 1 }
    }
}

fn too_many_tokens() -> String {
    let problem = format!("the domain's files have more than {} tokens, which is the limit", limits::TOKENS);
    format!("{problem}\nuse parameters and tables in place of many items that are alike")
}

pub fn too_long(what: &str, limit: usize) -> String {
    format!("this {what} has more than {limit} bytes, which is the limit; shorten it")
}

/// Matches the bracket at `at` with the last that is `open`.
fn close(text: &str, at: usize, open: &mut Vec<usize>, lexemes: &mut Lexemes) -> Result<(), Slip> {
    let found = &text[at..=at];
    let opened = open.pop().ok_or_else(|| (at, format!("this `{found}` closes nothing")))?;
    let start = lexemes[opened].1.start;
    let bracket = &text[start..=start];
    if !matches!((bracket, found), ("(", ")") | ("[", "]") | ("{", "}")) {
        return Err((at, format!("this `{found}` does not match the `{bracket}` before it")));
    }
    let opens_attribute = |position: usize| {
        let back = |steps| position.checked_sub(steps).map_or("", |earlier| &text[lexemes[earlier].1.clone()]);
        back(0) == "[" && (back(1) == "#" || back(1) == "!" && back(2) == "#")
    };
    if opens_attribute(opened) && !open.iter().any(|&outer| opens_attribute(outer)) {
        // syn recurses once for each operator.
        if lexemes.len() - opened > limits::ATTRIBUTE_TOKENS {
            let limit = limits::ATTRIBUTE_TOKENS;
            return Err((start, format!("this attribute has more than {limit} tokens, which is the limit; split it")));
        }
        let attribute = with_unix_lines(&text[start + 1..at])
            .parse()
            .map_err(|_| (start, "this attribute is malformed".to_owned()))?;
        lexemes[opened].0 = Lexeme::Open(attribute);
    }
    Ok(())
}

/// The lexeme that `rest` starts with, unless that is a space or a comment, and its length.
fn next(rest: &str) -> Result<(Option<Lexeme>, usize), String> {
    let first = rest.chars().next().unwrap_or_default();
    let (lexeme, length) = match first {
        _ if first.is_whitespace() || matches!(first, '\u{200e}' | '\u{200f}') => return Ok((None, first.len_utf8())),
        '/' if rest.starts_with("//") => return Ok(line_comment(rest)),
        '/' if rest.starts_with("/*") => {
            return block_comment(rest).ok_or_else(|| "this comment is never closed".to_owned());
        }
        '#' if !rest[1..].trim_start().starts_with(['[', '!']) => return Err(STRAY_HASH.to_owned()),
        '(' | '[' | '{' => (Lexeme::Open(TokenStream::new()), 1),
        ')' | ']' | '}' => (Lexeme::Close, 1),
        '"' => literal(&rest[..string(rest).ok_or("this string is never closed")?])?,
        'r' | 'b' | 'c' if string_prefix(rest).is_some() => {
            literal(&rest[..prefixed_string(rest).ok_or("this string is never closed")?])?
        }
        '\'' if character(rest).is_some() => literal(&rest[..character(rest).unwrap_or_default()])?,
        char::REPLACEMENT_CHARACTER => return Err(format!("this {NOT_UTF8}")),
        '0'..='9' if number(rest) > limits::NAME_BYTES => return Err(too_long("number", limits::NAME_BYTES)),
        '0'..='9' => literal(&rest[..number(rest)])?,
        _ if first == '_' || is_xid_start(first) => word(rest),
        _ if first.is_ascii_punctuation() => {
            let operators = OPERATORS.iter().filter(|operator| rest.starts_with(**operator));
            (Lexeme::Operator, operators.map(|operator| operator.len()).max().unwrap_or(1))
        }
        _ => return Err(format!("{first:?} means nothing in a domain; remove it, or type it again in ASCII")),
    };
    match lexeme {
        Lexeme::Word(_) if length > limits::NAME_BYTES => Err(too_long("name", limits::NAME_BYTES)),
        _ => Ok((Some(lexeme), length)),
    }
}

/// Outside a macro there is no rustc to ask for a name's normal form, and a macro should not have to build the tables.
static NORMALIZE: OnceLock<fn(&str) -> String> = OnceLock::new();

/// `normalize` must give Unicode's form C.
pub fn normalize_with(normalize: fn(&str) -> String) {
    NORMALIZE.get_or_init(|| normalize);
}

/// `text` as rustc would spell it, if it is an identifier.
pub fn identifier(text: &str) -> Option<String> {
    let is_valid = text.starts_with(|first| first == '_' || is_xid_start(first)) && text.chars().all(is_xid_continue);
    is_valid.then(|| match NORMALIZE.get() {
        _ if text.is_ascii() => text.to_owned(),
        Some(normalize) => normalize(text),
        None => Ident::new(text, Span::call_site()).to_string(),
    })
}

fn word_length(rest: &str) -> usize {
    rest.find(|letter| !is_xid_continue(letter)).unwrap_or(rest.len())
}

fn word(rest: &str) -> (Lexeme, usize) {
    let is_raw = rest.strip_prefix("r#").is_some_and(|bare| bare.starts_with(is_xid_start));
    let (prefix, bare) = rest.split_at(if is_raw { 2 } else { 0 });
    let bare = &bare[..word_length(bare)];
    (Lexeme::Word(format!("{prefix}{}", identifier(bare).unwrap_or_default())), prefix.len() + bare.len())
}

fn literal(text: &str) -> Result<(Lexeme, usize), String> {
    if text.len() > limits::STRING_BYTES {
        return Err(too_long("string", limits::STRING_BYTES));
    }
    let literal = with_unix_lines(text).parse().map_err(|_| format!("`{text}` is malformed"))?;
    Ok((Lexeme::Literal(literal), text.len()))
}

/// With any fraction and suffix, as in `1.5s`.
fn number(rest: &str) -> usize {
    let whole = word_length(rest);
    match rest.as_bytes()[whole..] {
        [b'.', b'0'..=b'9', ..] => whole + 1 + word_length(&rest[whole + 1..]),
        _ => whole,
    }
}

fn string(rest: &str) -> Option<usize> {
    let mut position = 1;
    loop {
        match rest.as_bytes().get(position)? {
            b'"' => return Some(position + 1),
            b'\\' => position += 2,
            _ => position += 1,
        }
    }
}

/// The `br##` of `br##"text"##`, if `rest` starts with such a string.
fn string_prefix(rest: &str) -> Option<&str> {
    let bare = rest.strip_prefix(['b', 'c']).unwrap_or(rest);
    let quoted = bare.strip_prefix('r').map_or(bare, |raw| raw.trim_start_matches('#'));
    quoted.starts_with('"').then(|| &rest[..rest.len() - quoted.len()])
}

fn prefixed_string(rest: &str) -> Option<usize> {
    let prefix = string_prefix(rest)?;
    let quoted = &rest[prefix.len()..];
    let Some((_, hashes)) = prefix.split_once('r') else { return Some(prefix.len() + string(quoted)?) };
    let end = format!("\"{hashes}");
    Some(prefix.len() + 1 + quoted[1..].find(&end)? + end.len())
}

/// The length of `'x'` or `'\n'`, which a lifetime does not have.
fn character(rest: &str) -> Option<usize> {
    let first = rest[1..].chars().next()?;
    let end = if first == '\\' { 3 + rest.get(3..)?.find('\'')? } else { 1 + first.len_utf8() };
    rest[end..].starts_with('\'').then_some(end + 1)
}

fn line_comment(rest: &str) -> (Option<Lexeme>, usize) {
    let line = &rest[..rest.find(['\n', '\r']).unwrap_or(rest.len())];
    let docs = line.strip_prefix("///").filter(|docs| !docs.starts_with('/'));
    (docs.map(|docs| Lexeme::DocComment(quote!(doc = #docs))), line.len())
}

fn block_comment(rest: &str) -> Option<(Option<Lexeme>, usize)> {
    let (mut depth, mut position) = (1, 2);
    while depth > 0 {
        match rest.as_bytes().get(position..position + 2)? {
            b"/*" => (depth, position) = (depth + 1, position + 2),
            b"*/" => (depth, position) = (depth - 1, position + 2),
            _ => position += 1,
        }
    }
    let docs = rest[2..position - 2].strip_prefix('*').filter(|docs| !docs.is_empty() && !docs.starts_with('*'));
    Some((docs.map(with_unix_lines).map(|docs| Lexeme::DocComment(quote!(doc = #docs))), position))
}

/// As rustc reads a source file.
fn with_unix_lines(text: &str) -> String {
    text.replace("\r\n", "\n")
}
