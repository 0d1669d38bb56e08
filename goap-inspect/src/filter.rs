//! The agent list's filter: terms that must all match.
//!
//! A term is a word to find in the name, goal, action or activity; the same after `name:`, `goal:`,
//! `action:` or `is:`; or a test of a fact, such as `hunger > 60`. A `!` in front reverses it.

use crate::catalog::Catalog;
use crate::scene::Row;
use goap_core::{FactType, Value};
use std::cmp::Ordering::{self, Equal, Greater, Less};

const MOST_TERMS: usize = 16;

/// Longer signs first, so that `<=` is not read as `<`.
const SIGNS: [(&str, &[Ordering]); 7] = [
    ("==", &[Equal]),
    ("!=", &[Less, Greater]),
    ("<=", &[Less, Equal]),
    (">=", &[Greater, Equal]),
    ("=", &[Equal]),
    ("<", &[Less]),
    (">", &[Greater]),
];

/// One list of terms for each domain; `None` for a domain that lacks a fact in them.
pub struct Filter(Vec<Option<Vec<(bool, Term)>>>);

enum Term {
    Words { text: String, field: Option<Field>, goals: Vec<bool>, actions: Vec<bool>, flag: Option<usize> },
    Fact { fact: usize, accepted: &'static [Ordering], value: Value<'static> },
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Field {
    Name,
    Goal,
    Action,
    Activity,
}

impl Filter {
    /// Fails if the text makes sense in none of the domains.
    pub fn parse(text: &str, catalogs: &[&Catalog]) -> Result<Self, String> {
        let words = split(&text.to_lowercase());
        if words.len() > MOST_TERMS {
            return Err(format!("a filter takes at most {MOST_TERMS} terms"));
        }
        let parse = |catalog| {
            let term = |word: &String| Ok((word.starts_with('!'), Term::parse(word.trim_start_matches('!'), catalog)?));
            words.iter().map(term).collect::<Result<Vec<_>, String>>()
        };
        let parsed: Vec<_> = catalogs.iter().map(|catalog| parse(catalog)).collect();
        match parsed.first() {
            Some(Err(error)) if parsed.iter().all(Result::is_err) => Err(error.clone()),
            _ => Ok(Self(parsed.into_iter().map(Result::ok).collect())),
        }
    }

    pub fn accepts(&self, row: &Row, catalog: &Catalog) -> bool {
        let terms = self.0.get(row.key.domain).and_then(Option::as_ref);
        terms.is_some_and(|terms| terms.iter().all(|(reversed, term)| term.matches(row, catalog) != *reversed))
    }
}

/// Splits at spaces, except those around a sign, after a colon or inside a name's parentheses.
fn split(text: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    for part in text.split_whitespace().filter(|&part| part != "&&") {
        let starts_with_sign = SIGNS.iter().any(|(sign, _)| part.starts_with(sign));
        match words.last_mut() {
            Some(last) if last.ends_with(',') => *last = format!("{last} {part}"),
            Some(last) if starts_with_sign || last.ends_with(['=', '<', '>', ':', '!']) => last.push_str(part),
            _ => words.push(part.to_owned()),
        }
    }
    words
}

impl Term {
    fn parse(word: &str, catalog: &Catalog) -> Result<Self, String> {
        let fields =
            [("name:", Field::Name), ("goal:", Field::Goal), ("action:", Field::Action), ("is:", Field::Activity)];
        let prefixed = fields.iter().find_map(|&(prefix, field)| Some((word.strip_prefix(prefix)?, Some(field))));
        let fact_named = |name: &str| catalog.facts.iter().position(|fact| fact.name.to_lowercase() == name);
        let comparison = SIGNS.iter().find_map(|&(sign, accepted)| Some((word.split_once(sign)?, accepted)));
        if let Some(((name, value), accepted)) = comparison.filter(|_| prefixed.is_none()) {
            let fact = fact_named(name)
                .ok_or_else(|| format!("there is no fact `{name}`; to find a name, put `name:` first"))?;
            let ty = catalog.facts[fact].ty;
            let value = parse_value(ty, value).ok_or_else(|| format!("`{name}` takes {ty}"))?;
            let is_ordered =
                matches!(ty, FactType::Int { .. }) || accepted.contains(&Less) == accepted.contains(&Greater);
            return if is_ordered {
                Ok(Self::Fact { fact, accepted, value })
            } else {
                Err(format!("test `{name}` with == or !="))
            };
        }
        let (text, field) = prefixed.unwrap_or((word, None));
        // A whole name means that one alone, though it may be part of others.
        let found_in = |names: &[String]| {
            let names: Vec<_> = names.iter().map(|name| name.to_lowercase()).collect();
            let is_whole = field.is_some() && names.iter().any(|name| name == text);
            names.iter().map(|name| if is_whole { name == text } else { name.contains(text) }).collect()
        };
        let (goals, actions) = (found_in(&catalog.goals), found_in(&catalog.actions));
        Ok(Self::Words { text: text.to_owned(), field, goals, actions, flag: fact_named(text) })
    }

    fn matches(&self, row: &Row, catalog: &Catalog) -> bool {
        match self {
            Self::Fact { fact, accepted, value } => accepted.contains(&match (row.mind.value(*fact), *value) {
                (Value::Int(actual), Value::Int(value)) => actual.cmp(&value),
                (actual, value) if actual == value => Equal,
                _ => Less,
            }),
            Self::Words { text, field, goals, actions, flag } => {
                let looks_in = |place| field.is_none_or(|field| field == place);
                looks_in(Field::Goal) && row.mind.goal().is_some_and(|goal| goals[goal])
                    || looks_in(Field::Action) && row.mind.action().is_some_and(|action| actions[action])
                    || looks_in(Field::Activity) && row.activity().starts_with(text)
                    || looks_in(Field::Name) && row.label(catalog).to_lowercase().contains(text)
                    || field.is_none() && flag.is_some_and(|fact| row.mind.value(fact) == Value::Bool(true))
            }
        }
    }
}

fn parse_value(ty: FactType, text: &str) -> Option<Value<'static>> {
    match ty {
        FactType::Int { .. } => text.parse().ok().map(Value::Int),
        FactType::Enum(names) => names.iter().copied().find(|name| name.to_lowercase() == text).map(Value::Variant),
        _ => text.parse().ok().map(Value::Bool),
    }
}
