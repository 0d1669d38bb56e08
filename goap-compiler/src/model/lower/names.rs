//! The Rust names of what a domain declares, and the ways in which they can clash.

use super::Lowering;
use crate::model::Item;
use crate::syntax::Site;
use crate::syntax::ast::{Head, Name};
use proc_macro2::{Ident, Span};
use std::collections::BTreeMap;

/// Those of every edition, so that a domain survives a move to the next.
const KEYWORDS: &str = "abstract as async await become box break const continue do dyn else enum extern false final fn \
    for gen if impl in let loop macro match mod move mut override priv pub ref return static struct trait true try type \
    typeof unsafe unsized use virtual where while yield";
/// The keywords that have no raw form.
const PATH_KEYWORDS: [&str; 4] = ["crate", "self", "Self", "super"];

pub const TYPES: &[&str] = &["Domain", "State", "Flags", "Action", "Goal", "Fact", "Target"];
pub const METHODS: &[&str] = &["new", "apply", "satisfies", "flags", "with_flags", "set_flags", "clone", "default"];
pub const VARIANTS: &[&str] = &["ALL"];

/// Leaves a letter alone where its other case has several, as that of `ß` has.
fn recase<I: ExactSizeIterator<Item = char>>(letter: char, convert: fn(char) -> I) -> char {
    let mut converted = convert(letter);
    if converted.len() == 1 { converted.next().unwrap_or(letter) } else { letter }
}

/// An underscore stays between two digits, which keeps `go_1_12` apart from `go_11_2`.
pub fn upper_camel(name: &str) -> String {
    let shouted = name.contains('_') && !name.contains(char::is_lowercase);
    let mut camel = String::with_capacity(name.len());
    for word in name.split('_') {
        let mut letters = word.chars();
        let Some(first) = letters.next() else { continue };
        if first.is_numeric() && camel.ends_with(char::is_numeric) {
            camel.push('_');
        }
        camel.push(recase(first, char::to_uppercase));
        if shouted {
            camel.extend(letters.map(|letter| recase(letter, char::to_lowercase)));
        } else {
            camel.push_str(letters.as_str());
        }
    }
    camel
}

pub fn snake(name: &str) -> String {
    let letters: Vec<char> = name.chars().collect();
    let mut snake = String::with_capacity(name.len());
    for (position, &letter) in letters.iter().enumerate() {
        let starts_word = letter.is_uppercase()
            && position > 0
            && (letters[position - 1].is_lowercase()
                || letters.get(position + 1).is_some_and(|next| next.is_lowercase()));
        if (starts_word || letter == '_') && !snake.ends_with('_') {
            snake.push('_');
        }
        if letter != '_' {
            snake.push(recase(letter, char::to_lowercase));
        }
    }
    snake
}

pub fn upper_snake(name: &str) -> String {
    snake(name).chars().map(|letter| recase(letter, char::to_uppercase)).collect()
}

/// One of the generated module's sets of Rust names.
#[derive(Default)]
pub struct Namespace {
    /// What comes before a name in a message, such as `Action::`.
    prefix: String,
    /// Each name with the declaration that has it, or none where the macro does.
    taken: BTreeMap<String, Option<Name>>,
}

impl Namespace {
    pub fn new(prefix: impl Into<String>, reserved: &[&str]) -> Self {
        Self { prefix: prefix.into(), taken: reserved.iter().map(|name| ((*name).to_owned(), None)).collect() }
    }

    /// With the declaration that is in the way, if one is.
    fn objection(&self, name: &Name, generated: &str) -> Option<(String, Option<Site>)> {
        let (written, prefix) = (&name.text, &self.prefix);
        let is_keyword =
            || !generated.starts_with(char::is_uppercase) && KEYWORDS.split(' ').any(|word| word == generated);
        if PATH_KEYWORDS.contains(&generated) || !name.raw && is_keyword() {
            return Some((
                format!("`{generated}` is a Rust keyword; choose another name, such as `my_{written}`"),
                None,
            ));
        }
        Some(match self.taken.get(generated)? {
            Some(Name { text: other, site, .. }) => (
                format!("`{written}` and `{other}` would both generate `{prefix}{generated}`; rename one"),
                Some(*site),
            ),
            None => (format!("`{prefix}{generated}` is reserved for the generated code; choose another name"), None),
        })
    }
}

impl Lowering<'_, '_> {
    /// Takes `stem` with each of the `prefixes`. On a clash it reports that and takes another stem.
    pub(super) fn claim(&mut self, space: &mut Namespace, name: &Name, stem: String, prefixes: &[&str]) -> Ident {
        let objection = |space: &Namespace, stem: &str| {
            prefixes.iter().find_map(|prefix| space.objection(name, &[prefix, stem].concat()))
        };
        let hidden = name.text.starts_with('_');
        let mut stem = if hidden { format!("x{}", stem.trim_start_matches('_')) } else { stem };
        let complaint = if hidden {
            Some((
                "names that start with `_` are reserved for the generated code; start with a letter".to_owned(),
                None,
            ))
        } else {
            objection(space, &stem)
        };
        // It points at the declaration, but counts as the macro's code, which rustc does not lint.
        let mut span = self.input.span(name.site).resolved_at(Span::call_site());
        if let Some((message, other)) = complaint {
            // A declaration has several Rust names, but one cure mends them all.
            if self.reported.insert(name.site) {
                self.diagnostics.clash(name.site, other, message);
            }
            stem += &space.taken.len().to_string();
            while objection(space, &stem).is_some() {
                stem.push('0');
            }
            span = Span::call_site();
        }
        for prefix in prefixes {
            space.taken.insert([prefix, stem.as_str()].concat(), Some(name.clone()));
        }
        if name.raw { Ident::new_raw(&stem, span) } else { Ident::new(&stem, span) }
    }

    pub(super) fn item(&mut self, space: &mut Namespace, head: &Head, convert: fn(&str) -> String) -> Item {
        let ident = self.claim(space, &head.name, convert(&head.name.text), &[""]);
        Item::new(head, ident)
    }

    /// The declarations without those that repeat a name, which are reported.
    pub(super) fn unique<'d, T>(&mut self, all: &'d [T], what: &str, head: fn(&T) -> &Head) -> Vec<&'d T> {
        let mut seen = BTreeMap::new();
        let is_first = |declaration: &&'d T| {
            let name = &head(declaration).name;
            let other = seen.get(name.text.as_str()).copied();
            if other.is_none() {
                seen.insert(name.text.as_str(), name.site);
            } else {
                self.clash(
                    name.site,
                    other,
                    format!("there is already {what} named `{}`; rename or remove one", name.text),
                );
            }
            other.is_none()
        };
        let unique: Vec<_> = all.iter().filter(is_first).collect();
        self.keep_former_names_apart(unique.iter().map(|declaration| head(declaration)), what);
        unique
    }

    /// A name in a save must lead to one declaration.
    fn keep_former_names_apart<'d>(&mut self, heads: impl Iterator<Item = &'d Head> + Clone, what: &str) {
        let mut owners: BTreeMap<_, _> = heads.clone().map(|head| (&head.name.text, &head.name)).collect();
        for head in heads {
            for former in &head.attributes.former_names {
                let Some(Name { text: owner, site, .. }) = owners.insert(&former.text, &head.name) else { continue };
                let problem = if *owner == former.text {
                    format!("there is still {what} named `{owner}`")
                } else {
                    format!("`{}` is already a former name of `{owner}`", former.text)
                };
                self.diagnostics.clash(
                    former.site,
                    Some(*site),
                    format!("{problem}, so a save could mean either; remove it here"),
                );
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_convert_between_cases() {
        for (written, camel, lower) in [
            ("buy_axe", "BuyAxe", "buy_axe"),
            ("BuyAxe", "BuyAxe", "buy_axe"),
            ("BUY_AXE", "BuyAxe", "buy_axe"),
            ("NPCSeen", "NPCSeen", "npc_seen"),
            ("go_1_12", "Go1_12", "go_1_12"),
            ("type_", "Type", "type_"),
            ("a__b", "AB", "a_b"),
            ("été", "Été", "été"),
        ] {
            assert_eq!((upper_camel(written).as_str(), snake(written).as_str()), (camel, lower));
        }
        assert_eq!(upper_snake("maßBand"), "MAß_BAND");
    }
}
