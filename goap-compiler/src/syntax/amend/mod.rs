//! `extend`, `replace` and `remove`, by which one file changes what another declares.
//!
//! They are applied once the whole domain is read, so no file depends on coming before or after another.

mod apply;

use super::ast::{Expr, Head, Items, Name};
use super::attributes::Pending;
use super::parser::{Parsed, Parser};
use super::table::NewRows;
use crate::diagnostics::listed;

/// Each word, and the items that it goes before.
const VERBS: [(&str, &[&str]); 3] = [
    ("extend", &["enum", "table", "const", "capability"]),
    ("replace", &["action", "goal", "check", "const", "let", "options"]),
    ("remove", &["action", "goal", "check"]),
];

/// Those that have been read.
#[derive(Default)]
pub struct Amendments {
    replacements: Items,
    /// Each with the keyword of its item.
    removals: Vec<(&'static str, Name)>,
    variants: Vec<(Name, Vec<Head>)>,
    rows: Vec<(Name, NewRows)>,
    /// By key.
    elements: Vec<(Name, Vec<(Expr, Expr)>)>,
    /// For capabilities.
    actions: Vec<(Name, Vec<Expr>)>,
}

impl Parser<'_, '_> {
    pub fn at_amendment(&self) -> bool {
        VERBS.iter().any(|(verb, _)| *verb == self.peek())
    }

    pub fn amendment(&mut self, pending: Vec<Pending>) -> Parsed<()> {
        let verb = self.peek();
        let keywords = VERBS.iter().find(|(known, _)| *known == verb).map_or(&[][..], |(_, keywords)| keywords);
        self.advance();
        let Some(&keyword) = keywords.iter().find(|keyword| **keyword == self.peek()) else {
            let refused = self.expected(&format!("{} after `{verb}`", listed(keywords, "or")));
            // What follows must not be read as a new item.
            self.advance();
            return refused;
        };
        self.advance();
        if verb == "replace" {
            let mut replacements = std::mem::take(&mut self.amendments.replacements);
            let read = self.item(keyword, pending, &mut replacements);
            self.amendments.replacements = replacements;
            return read;
        }
        self.refuse_attributes(&pending);
        let name = self.name(&format!("the name of the {keyword} to {verb}"))?;
        if verb == "extend" {
            return self.extension(keyword, name);
        }
        if matches!(self.peek(), "(" | "{") {
            return self.fail(self.here(), format!("a name is enough; write `remove {keyword} {};`", name.text));
        }
        self.amendments.removals.push((keyword, name));
        Ok(())
    }

    fn extension(&mut self, keyword: &str, name: Name) -> Parsed<()> {
        self.eat("=");
        match keyword {
            "enum" => self.braced(Self::variant).map(|variants| self.amendments.variants.push((name, variants))),
            "table" => self.new_rows().map(|rows| self.amendments.rows.push((name, rows))),
            "const" => self
                .group("{", "values by key, as in `{ Honey: 3 }`", Self::keyed)
                .map(|elements| self.amendments.elements.push((name, elements))),
            _ => self.braced(Self::operand).map(|actions| self.amendments.actions.push((name, actions))),
        }
    }
}
