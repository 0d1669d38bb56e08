//! Attributes: those of the language are taken out, and Rust's own are kept to be forwarded.

use super::ast::{Attributes, Marker, Name, Type};
use super::input::{Kind, Site, Token};
use super::lexer::STRAY_HASH;
use super::lint::Lint;
use super::parser::{Parsed, Parser};
use crate::diagnostics::closest;
use crate::limits;
use proc_macro2::{TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::parse::Parser as _;
use syn::punctuated::Punctuated;
use syn::{Attribute, Meta, Path, parse_quote};

/// Each marker, and what it goes on.
const MARKERS: [(&str, Marker, &str); 4] = [
    ("sensed", Marker::Sensed, "a fact"),
    ("saturating", Marker::Saturating, "a fact"),
    ("opens_routes", Marker::OpensRoutes, "a fact"),
    ("uninterruptible", Marker::Uninterruptible, "an action"),
];

/// What a save names, and so may have a former name.
const SAVED: [&str; 6] = ["a fact", "an action", "a goal", "a target", "a variant", "a capability"];

/// What may be `#[tunable]`.
const TUNED: [&str; 2] = ["a constant", "a column"];

/// What makes sense on any generated item. Enums and the module take every attribute.
const FORWARDED: [&str; 7] = ["doc", "allow", "warn", "deny", "forbid", "cfg_attr", "deprecated"];

/// What every generated enum has already, and so must not derive again.
const DERIVED: [&str; 8] = ["Clone", "Copy", "Debug", "PartialEq", "Eq", "PartialOrd", "Ord", "Hash"];

/// An attribute whose owner is not known yet.
pub struct Pending {
    meta: Meta,
    site: Site,
    /// The argument of `#[tunable(..)]`, which is in the domain's language.
    range: Option<Type>,
}

impl Parser<'_, '_> {
    /// Reads `#[..]` attributes, or with `inner`, `#![..]` attributes.
    pub fn pending_attributes(&mut self, inner: bool) -> Vec<Pending> {
        let mut pending = Vec::new();
        while self.peek() == "#" && (!inner || self.peek_past(1) == "!") {
            pending.extend(self.pending_attribute());
        }
        pending
    }

    fn pending_attribute(&mut self) -> Parsed<Pending> {
        let start = self.here();
        self.advance();
        self.eat("!");
        let (Some(Token { kind: Kind::Open { group, .. }, .. }), "[") = (self.token(), self.peek()) else {
            return self.fail(start, STRAY_HASH);
        };
        let range = self.group("[", "`[`", Self::tunable_range)?;
        let site = self.since(start);
        match syn::parse2(group.stream()) {
            Ok(meta) => Ok(Pending { meta, site, range }),
            Err(_) => self.fail(site, "expected one attribute, such as `#[sensed]`; give each its own `#[...]`"),
        }
    }

    /// Passes over the inside of an attribute, and gives its range if it is `tunable`.
    fn tunable_range(&mut self) -> Parsed<Option<Type>> {
        const RANGE: &str = "the values that it may take, as in `#[tunable(1..=60)]`";
        // A `meta` fragment of another macro comes as a group.
        if self.peek() == "(" {
            return self.group("(", "`(`", |parser| parser.nested(Self::tunable_range));
        }
        if !self.eat("tunable") {
            while !self.at_end() {
                self.advance();
            }
            return Ok(None);
        }
        let range =
            |parser: &mut Self| if parser.group_has(&["..", "..="]) { parser.ty() } else { parser.expected(RANGE) };
        self.group("(", RANGE, range).map(Some)
    }

    /// Passes over doc comments where there is no item to carry them.
    pub fn only_comments(&mut self) {
        let pending = self.pending_attributes(false);
        self.refuse_attributes(&pending);
    }

    pub fn refuse_attributes(&mut self, pending: &[Pending]) {
        for attribute in pending.iter().filter(|attribute| !attribute.meta.path().is_ident("doc")) {
            let message = "an attribute means nothing here; put it before the fact, action or goal that it is about";
            self.diagnostics.error(attribute.site, message);
        }
    }

    /// Sorts the attributes of `owner`, which is worded as in "a fact".
    pub fn attributes(&mut self, pending: Vec<Pending>, owner: &str) -> Attributes {
        let mut attributes = Attributes::default();
        for Pending { meta, site, range } in pending {
            let added = match range {
                Some(range) => attributes.tune(range, owner),
                None => attributes.add(meta, site, owner),
            };
            if let Err(message) = added {
                self.diagnostics.error(site, message);
            }
        }
        attributes
    }
}

impl Attributes {
    fn add(&mut self, meta: Meta, site: Site, owner: &str) -> Result<(), String> {
        let name = meta.path().segments.last().map(|segment| segment.ident.to_string()).unwrap_or_default();
        if let Some(&(_, marker, home)) = MARKERS.iter().find(|(known, ..)| *known == name) {
            if home != owner {
                return Err(format!("`#[{name}]` belongs on {home}, not on {owner}"));
            }
            return self.mark(marker, &name, &meta, site);
        }
        if name == "was" {
            return self.was(&meta, site, owner);
        }
        if name == "mirrors" {
            return self.mirror(&meta, owner);
        }
        if name == "candidates" {
            return self.candidates(&meta, owner);
        }
        if name == "allow" {
            return self.allow(&meta);
        }
        if name == "derive" && owner == "an enum" {
            return self.derive(&meta);
        }
        let parts = unconditional_parts(&meta);
        let is_ours = |meta: &Meta| {
            MARKERS.iter().any(|(known, ..)| meta.path().is_ident(known))
                || ["was", "mirrors", "candidates", "tunable"].iter().any(|known| meta.path().is_ident(known))
        };
        if parts.iter().any(|(_, part)| is_ours(part)) {
            return Err("a macro cannot tell whether a `#[cfg_attr]` holds; write this attribute plainly".to_owned());
        }
        if parts.iter().any(|(_, part)| part.path().is_ident("cfg")) && owner != "the domain" {
            return Err("a macro cannot tell whether a `#[cfg]` holds; put it on the whole domain".to_owned());
        }
        if !FORWARDED.contains(&name.as_str()) {
            if TUNED.contains(&owner) && closest(&name, ["tunable"]).is_some() {
                return Err(format!("unknown attribute `{name}`; did you mean `tunable`?"));
            }
            if let Some(meant) =
                closest(&name, MARKERS.map(|(known, ..)| known).into_iter().chain(["allow", "mirrors", "candidates"]))
            {
                return Err(format!("unknown attribute `{name}`; did you mean `{meant}`?"));
            }
            if !matches!(owner, "the domain" | "an enum" | "a variant") {
                let own = MARKERS.iter().filter(|(.., home)| *home == owner);
                let own: String = own.map(|(known, ..)| format!("`#[{known}]`, ")).collect();
                return Err(format!("unknown attribute `{name}`; {owner} takes {own}`#[allow(...)]` and doc comments"));
            }
        }
        self.forward(meta);
        Ok(())
    }

    fn mark(&mut self, marker: Marker, name: &str, meta: &Meta, site: Site) -> Result<(), String> {
        self.markers.push((marker, site));
        match (marker, meta) {
            (_, Meta::Path(_)) => {}
            (Marker::Sensed, Meta::List(list)) if list.tokens.to_string() == "only" => {
                self.markers.push((Marker::SensedOnly, site));
            }
            (Marker::Sensed, _) => return Err("expected `#[sensed]` or `#[sensed(only)]`".to_owned()),
            _ => return Err(format!("`#[{name}]` takes no arguments")),
        }
        Ok(())
    }

    fn was(&mut self, meta: &Meta, site: Site, owner: &str) -> Result<(), String> {
        if !SAVED.contains(&owner) {
            return Err(format!("a save does not name {owner}, so it needs no `#[was]`; remove this"));
        }
        let names = meta.require_list().and_then(|list| {
            list.parse_args_with(|input: syn::parse::ParseStream| {
                input.parse_terminated(syn::Ident::parse_any, syn::Token![,])
            })
        });
        let names =
            names.ok().filter(|names| !names.is_empty()).ok_or("expected former names, as in `#[was(wood)]`")?;
        self.former_names.extend(names.iter().map(|name| Name { text: name.unraw().to_string(), raw: false, site }));
        Ok(())
    }

    fn tune(&mut self, range: Type, owner: &str) -> Result<(), String> {
        if !TUNED.contains(&owner) {
            return Err(format!("`#[tunable]` belongs on a constant or a table's column, not on {owner}"));
        }
        self.tunable.replace(range).map_or(Ok(()), |_| Err("`#[tunable]` is given twice; keep one".to_owned()))
    }

    fn mirror(&mut self, meta: &Meta, owner: &str) -> Result<(), String> {
        if owner != "an enum" {
            return Err(format!("`#[mirrors]` belongs on an enum or a table, not on {owner}"));
        }
        let enums = paths(meta).filter(|enums| !enums.is_empty());
        self.mirrors.extend(enums.ok_or("expected the path of an enum, as in `#[mirrors(crate::game::Item)]`")?);
        Ok(())
    }

    fn candidates(&mut self, meta: &Meta, owner: &str) -> Result<(), String> {
        if owner != "a target" {
            return Err(format!("`#[candidates]` belongs on a target, not on {owner}"));
        }
        let number = meta.require_list().and_then(|list| list.parse_args::<syn::LitInt>());
        let number = number.map_err(|_| "expected a plain number of candidates, as in `#[candidates(4)]`")?;
        let most = limits::CANDIDATES;
        let count = number.base10_parse().ok().filter(|count| (1..=most).contains(count));
        let count = count.ok_or(format!("a target has from 1 to {most} candidates; offer only the nearest few"))?;
        match self.candidates.replace(count) {
            Some(_) => Err("this target has `#[candidates]` twice; remove one".to_owned()),
            None => Ok(()),
        }
    }

    fn forward(&mut self, meta: Meta) {
        let (pound_token, bracket_token) = Default::default();
        self.forwarded.push(Attribute { pound_token, style: syn::AttrStyle::Outer, bracket_token, meta });
    }

    fn derive(&mut self, meta: &Meta) -> Result<(), String> {
        let traits = paths(meta).ok_or("expected a list of traits, as in `#[derive(Default)]`")?;
        let is_new =
            |path: &&Path| path.segments.last().is_none_or(|last| !DERIVED.iter().any(|name| last.ident == name));
        let traits = traits.iter().filter(is_new);
        self.forward(parse_quote!(derive(#(#traits),*)));
        Ok(())
    }

    fn allow(&mut self, meta: &Meta) -> Result<(), String> {
        for path in paths(meta).ok_or("expected a list of names, as in `#[allow(unreachable)]`")? {
            let name = path.get_ident().map(ToString::to_string).unwrap_or_default();
            if let Some(own) = Lint::ALL.into_iter().find(|own| own.name() == name) {
                self.allows.push(own);
            } else if let Some(meant) = closest(&name, Lint::ALL.map(Lint::name)).filter(|_| !name.contains('_')) {
                return Err(format!("unknown lint `{name}`; did you mean `{meant}`?"));
            } else {
                self.forward(parse_quote!(allow(#path)));
            }
        }
        Ok(())
    }
}

/// The entries of an attribute such as `allow(a, b::c)`, without any `reason = ".."`.
pub fn paths(meta: &Meta) -> Option<Vec<Path>> {
    let entries =
        meta.require_list().ok()?.parse_args_with(Punctuated::<Meta, syn::Token![,]>::parse_terminated).ok()?;
    let entries = entries.iter().filter(|entry| !entry.path().is_ident("reason"));
    entries.map(|entry| entry.require_path_only().ok().cloned()).collect()
}

/// The attributes within any `cfg_attr`s, each with the predicates that it is under.
pub fn unconditional_parts(meta: &Meta) -> Vec<(Vec<TokenStream>, Meta)> {
    let list = match meta {
        Meta::List(list) if list.path.is_ident("cfg_attr") => list,
        _ => return vec![(Vec::new(), meta.clone())],
    };
    let mut tokens = list.tokens.clone().into_iter();
    let is_comma = |token: &TokenTree| matches!(token, TokenTree::Punct(punct) if punct.as_char() == ',');
    let predicate: TokenStream = tokens.by_ref().take_while(|token| !is_comma(token)).collect();
    // What is malformed is left for rustc to report.
    let inner = Punctuated::<Meta, syn::Token![,]>::parse_terminated.parse2(tokens.collect()).unwrap_or_default();
    let mut parts: Vec<_> = inner.iter().flat_map(unconditional_parts).collect();
    parts.iter_mut().for_each(|(predicates, _)| predicates.push(predicate.clone()));
    parts
}
