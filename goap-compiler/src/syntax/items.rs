//! The domain and its declarations.

use super::ast::{
    Attributes, Block, Capability, Definition, Domain, Enum, Fields, Head, Items, Name, Target, Variable,
};
use super::attributes::Pending;
use super::fields::{self, Key};
use super::input::{Kind, Site, Token};
use super::parser::{Parsed, Parser, Reported};
use crate::diagnostics::closest;
use proc_macro2::Span;
use quote::quote;
use std::rc::Rc;
use syn::Visibility;

const KEYWORDS: [&str; 14] = [
    "facts",
    "action",
    "goal",
    "const",
    "enum",
    "never",
    "targets",
    "travel",
    "capability",
    "check",
    "options",
    "let",
    "include",
    "table",
];

impl Parser<'_, '_> {
    pub fn domain(&mut self) -> Parsed<Domain> {
        let mut pending = self.pending_attributes(false);
        let visibility = self.visibility();
        if !self.eat("domain") {
            let _: Parsed<()> = self.expected("`domain`, as in `pub domain camp { ... }`");
            if self.peek_past(2) == "{" {
                self.advance();
            } else if self.peek_past(1) != "{" || KEYWORDS.contains(&self.peek()) {
                return Err(Reported);
            }
        }
        let name = self.name("a name for the domain, as in `domain camp { ... }`")?;
        let mut items = Items::default();
        let body = self.group("{", "`{`", |parser| {
            pending.extend(parser.pending_attributes(true));
            parser.items(&mut items);
            Ok(())
        });
        self.amend(&mut items);
        pending.append(&mut self.inner_attributes);
        self.eat_separators();
        if body.is_ok() && !self.at_end() {
            self.diagnostics.error(self.here(), "the domain has ended before this; one `goap!` holds one domain");
            self.skip_from(self.here(), |_| false);
            items.foundations_broken = true;
        }
        let errors = self.diagnostics.error_count();
        let attributes = self.attributes(pending, "the domain");
        items.foundations_broken |= self.diagnostics.error_count() > errors;
        let head = Head { name, attributes, broken: false };
        Ok(Domain { head, visibility, items, skipped: std::mem::take(&mut self.skipped) })
    }

    fn visibility(&mut self) -> Visibility {
        let start = self.here();
        if !self.eat("pub") {
            return Visibility::Inherited;
        }
        // As the macro's own token, it keeps `unreachable_pub` off the module.
        let span = self.diagnostics.input.span(start).resolved_at(Span::call_site());
        let public = syn::Token![pub](span);
        let (Some(Token { kind: Kind::Open { group, .. }, .. }), "(") = (self.token(), self.peek()) else {
            return Visibility::Public(public);
        };
        self.advance();
        syn::parse2(quote!(#public #group)).unwrap_or_else(|_| {
            self.diagnostics.error(self.since(start), "expected `pub`, `pub(crate)`, `pub(super)` or `pub(in path)`");
            Visibility::Public(public)
        })
    }

    fn items(&mut self, items: &mut Items) {
        self.eat_separators();
        while !self.at_end() {
            let (start, errors) = (self.here(), self.diagnostics.error_count());
            let pending = self.pending_attributes(false);
            // Every item is public in the generated module, so `pub` changes nothing.
            self.eat("pub");
            let keyword = if self.at_amendment() { Ok(self.peek()) } else { self.keyword() };
            let read = match keyword {
                Ok("extend" | "replace" | "remove") => self.amendment(pending),
                Ok(keyword) => self.item(keyword, pending, items),
                Err(Reported) => Err(Reported),
            };
            if read.is_err() {
                self.skip_from(start, Self::starts_item);
            }
            let local = read.is_ok() && matches!(keyword, Ok("action" | "goal" | "check" | "capability"));
            items.foundations_broken |= !local && self.diagnostics.error_count() > errors;
            self.eat_separators();
        }
    }

    fn starts_item(&self) -> bool {
        let is_keyword =
            KEYWORDS.contains(&self.peek()) || self.at_amendment() && KEYWORDS.contains(&self.peek_past(1));
        self.peek() == "#" || is_keyword && !matches!(self.peek_past(1), ":" | "," | "")
    }

    fn keyword(&mut self) -> Parsed<&'static str> {
        let (word, site) = (self.peek(), self.here());
        if word == "domain" || (word, self.peek_past(1)) == ("goap", "!") {
            let cure = "remove `goap! { ... }` and `domain name { ... }`, and keep what is within";
            return self
                .fail(site, format!("a domain cannot begin here, since a file or a domain holds only items\n{cure}"));
        }
        let meant = KEYWORDS.into_iter().find(|keyword| *keyword == word).or_else(|| closest(word, KEYWORDS));
        let Some(keyword) = meant.filter(|_| self.at_word()) else {
            let [others @ .., last] = KEYWORDS;
            return self.expected(&format!("an item (`{}` or `{last}`)", others.join("`, `")));
        };
        let is_block = matches!(keyword, "facts" | "never" | "targets" | "travel" | "options");
        if keyword != word {
            if is_block != (self.peek_past(1) == "{") {
                let form = if is_block { format!("{keyword} {{ ... }}") } else { format!("{keyword} name ...") };
                return self.fail(site, format!("unknown item `{word}`; did you mean `{form}`?"));
            }
            self.diagnostics.error(site, format!("unknown item `{word}`; did you mean `{keyword}`?"));
        }
        self.advance();
        if is_block {
            self.eat(":");
        }
        Ok(keyword)
    }

    pub fn item(&mut self, keyword: &str, pending: Vec<Pending>, items: &mut Items) -> Parsed<()> {
        match keyword {
            "const" => return self.constant(pending, &mut items.constants),
            "let" => return self.definition(pending, &mut items.definitions),
            "table" => return self.table(pending, items),
            "action" => return self.block(pending, "an action", fields::ACTION, &mut items.actions),
            "goal" => return self.block(pending, "a goal", fields::GOAL, &mut items.goals),
            "check" => return self.block(pending, "a check", fields::CHECK, &mut items.checks),
            "enum" => {
                let head = self.head(pending, "an enum")?;
                items.enums.push(Enum { head, variants: self.braced(Self::variant)? });
                return Ok(());
            }
            "capability" => {
                let errors = self.diagnostics.error_count();
                let mut head = self.head(pending, "a capability")?;
                let actions = self.braced(Self::operand)?;
                head.broken = self.diagnostics.error_count() > errors;
                items.capabilities.push(Capability { head, actions });
                return Ok(());
            }
            _ => self.refuse_attributes(&pending),
        }
        match keyword {
            "include" => self.include(items)?,
            "facts" => items.facts.extend(self.braced(|parser| parser.variable("a fact"))?),
            "targets" => items.targets.extend(self.braced(Self::target)?),
            "travel" => self.travel(&mut items.travel)?,
            "never" => items.never.extend(self.braced(|parser| {
                parser.only_comments();
                parser.expr()
            })?),
            _ => self.fields(fields::OPTIONS, "`options`", &mut items.options)?,
        }
        Ok(())
    }

    fn travel(&mut self, blocks: &mut Vec<Block>) -> Parsed<()> {
        let (errors, site) = (self.diagnostics.error_count(), Site::at(self.here().first.saturating_sub(1)));
        let name = Name { text: "travel".to_owned(), raw: false, site };
        let mut fields = Fields::default();
        let read = self.fields(fields::TRAVEL, "`travel`", &mut fields);
        let head = Head { name, attributes: Attributes::default(), broken: self.diagnostics.error_count() > errors };
        blocks.push(Block { head, parameters: Vec::new(), fields });
        read
    }

    fn include(&mut self, items: &mut Items) -> Parsed<()> {
        items.incomplete |= self.token().and_then(Token::string).is_none();
        self.file_name("ai/needs.goap")?;
        if let Some(Token { kind: Kind::Unreadable(problem), .. }) = self.token() {
            items.incomplete = true;
            return self.fail(self.here(), problem);
        }
        self.group("{", "`;`", |parser| {
            let attributes = parser.pending_attributes(true);
            parser.inner_attributes.extend(attributes);
            parser.items(items);
            Ok(())
        })
    }

    pub fn file_name(&mut self, example: &str) -> Parsed<String> {
        let Some(name) = self.token().and_then(Token::string) else {
            return self.expected(&format!("a path in quotes, such as `\"{example}\"`"));
        };
        self.advance();
        Ok(name)
    }

    fn definition(&mut self, pending: Vec<Pending>, definitions: &mut Vec<Rc<Definition>>) -> Parsed<()> {
        let errors = self.diagnostics.error_count();
        let mut head = self.head(pending, "a `let`")?;
        let parameters = self.parameters()?;
        let body = if self.eat("=") { self.expr() } else { self.expected("`=` and an expression") };
        head.broken = self.diagnostics.error_count() > errors;
        let read = if body.is_ok() { Ok(()) } else { Err(Reported) };
        definitions.push(Rc::new(Definition { head, parameters, body: body.ok() }));
        read
    }

    fn parameters(&mut self) -> Parsed<Vec<Variable>> {
        if self.peek() != "(" {
            return Ok(Vec::new());
        }
        self.group("(", "`(`", |parser| Ok(parser.entries(|parser| parser.variable("a parameter"))))
    }

    pub fn braced<T>(&mut self, read: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        self.group("{", "`{`", |parser| Ok(parser.entries(read)))
    }

    pub fn head(&mut self, pending: Vec<Pending>, owner: &str) -> Parsed<Head> {
        let attributes = self.attributes(pending, owner);
        let name = if self.at_word() { self.name("")? } else { self.expected(&format!("the name of {owner}"))? };
        Ok(Head { name, attributes, broken: false })
    }

    pub fn entry_head(&mut self, owner: &str) -> Parsed<Head> {
        let pending = self.pending_attributes(false);
        self.head(pending, owner)
    }

    pub fn variant(&mut self) -> Parsed<Head> {
        let head = self.entry_head("a variant")?;
        if matches!(self.peek(), "(" | "{" | "=") {
            self.diagnostics.error(self.here(), "a variant is a name alone; keep its data in a fact or a const array");
        }
        Ok(head)
    }

    fn target(&mut self) -> Parsed<Target> {
        let (head, mut indices) = (self.entry_head("a target")?, Vec::new());
        while self.peek() == "[" {
            indices.push(self.group("[", "`[`", Self::index)?);
        }
        Ok(Target { head, indices })
    }

    /// A fact or a parameter. It is kept even where its type cannot be read.
    pub fn variable(&mut self, owner: &str) -> Parsed<Variable> {
        let mut variable = Variable { head: self.entry_head(owner)?, ty: None, value: None };
        variable.head.broken = if self.eat(":") {
            self.ty().map(|ty| variable.ty = Some(ty)).and_then(|()| self.initial_value(&mut variable)).is_err()
        } else {
            self.expected::<()>(&format!("`:` and a type, as in `{}: bool`", variable.head.name.text)).is_err()
        };
        Ok(variable)
    }

    fn initial_value(&mut self, variable: &mut Variable) -> Parsed<()> {
        if self.eat("=") {
            variable.value = Some(self.expr()?);
        }
        Ok(())
    }

    fn constant(&mut self, pending: Vec<Pending>, constants: &mut Vec<Variable>) -> Parsed<()> {
        let mut constant = Variable { head: self.head(pending, "a constant")?, ty: None, value: None };
        let mut read = if self.eat(":") { self.ty().map(|ty| constant.ty = Some(ty)) } else { Ok(()) };
        if read.is_ok() {
            read =
                if self.peek() == "=" { self.initial_value(&mut constant) } else { self.expected("`=` and a value") };
        }
        constant.head.broken = read.is_err();
        constants.push(constant);
        read
    }

    fn block(&mut self, pending: Vec<Pending>, owner: &str, keys: &[Key], blocks: &mut Vec<Block>) -> Parsed<()> {
        let errors = self.diagnostics.error_count();
        let mut block = Block { head: self.head(pending, owner)?, parameters: Vec::new(), fields: Fields::default() };
        if owner != "a check" {
            block.parameters = self.parameters()?;
        }
        let read = self.fields(keys, owner, &mut block.fields);
        block.head.broken = self.diagnostics.error_count() > errors;
        blocks.push(block);
        read
    }
}
