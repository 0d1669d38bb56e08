//! `include`: a file's tokens are put in after its path, where the parser reads them as items.

use super::files::{Address, File, Place, Store};
use super::input::{Input, Kind, Site, Token};
use super::lexer::{Lexeme, lex};
use crate::diagnostics::listed;
use proc_macro2::{Delimiter, Group, Literal, Span, TokenStream};
use std::rc::Rc;

impl Token {
    /// The value of a string literal.
    pub(super) fn string(&self) -> Option<String> {
        let Kind::Literal(literal) = &self.kind else { return None };
        if let syn::Lit::Str(string) = syn::Lit::new(literal.clone()) { Some(string.value()) } else { None }
    }
}

impl Input {
    /// A domain that includes each of `roots`, and has nothing else.
    pub fn of_files(store: Rc<dyn Store>, roots: Vec<Result<Address, String>>) -> Self {
        let (mut input, span) = (Self::empty(store), Span::call_site());
        input.push_at(Kind::Word, "domain", span, None);
        input.push_at(Kind::Word, "loaded", span, None);
        let body = input.open_at("{", TokenStream::new(), span, None);
        for root in roots {
            let file = root.and_then(|address| input.files.get_mut().read_at(address));
            input.roots.extend(file.clone());
            input.push_at(Kind::Word, "include", span, None);
            input.push_at(Kind::Literal(Literal::string("")), "\"\"", span, None);
            input.include_or_report(file, &mut Vec::new());
        }
        input.close_at(Some(body), None);
        input
    }

    /// If the last two tokens are `include "path"`, adds the file. `within` are the files that led here.
    pub(super) fn follow_include(&mut self, within: &mut Vec<Rc<File>>) {
        let [.., keyword, path] = &self.tokens[..] else { return };
        let Some(name) = (keyword.text == "include").then(|| path.string()).flatten() else { return };
        self.include_or_report(self.read(&name), within);
    }

    /// Adds the file that the last token names, or else why it cannot be.
    fn include_or_report(&mut self, file: Result<Rc<File>, String>, within: &mut Vec<Rc<File>>) {
        let path = Site::at(self.tokens.len() - 1);
        let (span, place) = (self.span(path), self.place(path));
        let included = file.map_err(|problem| (problem, None)).and_then(|file| self.include(file, span, within));
        if let Err((problem, at)) = included {
            let text = if at.is_some() { "?".to_owned() } else { self.tokens[path.first].text.clone() };
            self.push_at(Kind::Unreadable(problem), &text, span, at.or(place));
        }
    }

    fn include(
        &mut self,
        file: Rc<File>,
        span: Span,
        within: &mut Vec<Rc<File>>,
    ) -> Result<(), (String, Option<Place>)> {
        if let Some(first) = within.iter().position(|outer| Rc::ptr_eq(outer, &file)) {
            let others = &within[first + 1..];
            let through = listed(others.iter().map(|file| &file.name), "and");
            let through = if others.is_empty() { String::new() } else { format!(" through {through}") };
            return Err((
                format!("`{}` includes itself{through}; move what they share to a file of its own", file.name),
                None,
            ));
        }
        let at = |offset| Some(Place { file: file.clone(), offset });
        let mut lexemes = Vec::new();
        if !self.included.iter().any(|earlier| Rc::ptr_eq(earlier, &file)) {
            self.included.push(file.clone());
            lexemes = lex(&file.text, &mut self.tokens_left).map_err(|(offset, problem)| (problem, at(offset)))?;
        }

        within.push(file.clone());
        let mut open = vec![self.open_at("{", TokenStream::new(), span, at(0))];
        for (lexeme, range) in lexemes {
            let (place, text) = (at(range.start), &file.text[range]);
            match lexeme {
                Lexeme::Word(word) => self.push_at(Kind::Word, &word, span, place),
                Lexeme::Operator => self.push_at(Kind::Operator, text, span, place),
                Lexeme::Literal(literal) => {
                    self.push_at(Kind::Literal(literal), text, span, place);
                    self.follow_include(within);
                }
                Lexeme::Open(stream) => open.push(self.open_at(text, stream, span, place)),
                Lexeme::Close => self.close_at(open.pop(), place),
                Lexeme::DocComment(stream) => {
                    self.push_at(Kind::Operator, "#", span, place.clone());
                    let bracket = self.open_at("[", stream, span, place.clone());
                    self.close_at(Some(bracket), place);
                }
            }
        }
        self.close_at(open.pop(), at(file.text.len()));
        within.pop();
        Ok(())
    }

    fn push_at(&mut self, kind: Kind, text: &str, span: Span, place: Option<Place>) {
        self.push(kind, text.to_owned(), span);
        self.place_last(place);
    }

    fn open_at(&mut self, bracket: &str, stream: TokenStream, span: Span, place: Option<Place>) -> usize {
        let delimiter = match bracket {
            "(" => Delimiter::Parenthesis,
            "[" => Delimiter::Bracket,
            _ => Delimiter::Brace,
        };
        let mut group = Group::new(delimiter, stream);
        group.set_span(span);
        self.open(group);
        self.place_last(place);
        self.tokens.len() - 1
    }

    fn close_at(&mut self, opened_at: Option<usize>, place: Option<Place>) {
        opened_at.into_iter().for_each(|position| self.close(position));
        self.place_last(place);
    }

    fn place_last(&mut self, place: Option<Place>) {
        if let Some(token) = self.tokens.last_mut() {
            token.place = place;
        }
    }
}
