//! What one term of a filter asks of an agent.

use super::comparison::{self, Comparisons, find_fact};
use super::names::{choices, contains, fold};
use super::syntax::{QUOTES, TermText};
use crate::record::scene::AgentRecord;
use crate::record::snapshot::Activity;
use crate::views::catalog::Catalog;
use goap_core::{FactType, Value};
use std::collections::BTreeSet;

const PREFIXES: [&str; 5] = ["name:", "goal:", "action:", "domain:", "is:"];

/// An agent, with what the filter cannot read from its record.
#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    pub agent: &'a AgentRecord,
    pub domain_name: &'a str,
    pub is_overdue: bool,
}

impl Candidate<'_> {
    fn name(self) -> String {
        self.agent.label(self.domain_name).to_lowercase()
    }

    /// Whether `word` is the whole of a word in its name.
    fn is_called(self, word: &str) -> bool {
        self.name().split_whitespace().any(|own| own == word)
    }
}

/// What may follow `is:`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trait {
    Doing(Activity),
    Overdue,
    Goalless,
    Ordered,
    Unproved,
}

impl Trait {
    fn all() -> impl Iterator<Item = Self> {
        Activity::ALL.into_iter().map(Self::Doing).chain([Self::Overdue, Self::Goalless, Self::Ordered, Self::Unproved])
    }

    fn name(self) -> &'static str {
        match self {
            Self::Doing(activity) => activity.name(),
            Self::Overdue => "overdue",
            Self::Goalless => "goalless",
            Self::Ordered => "ordered",
            Self::Unproved => "unproved",
        }
    }

    fn fits(self, candidate: Candidate<'_>) -> bool {
        match self {
            Self::Doing(activity) => candidate.agent.activity() == activity,
            Self::Overdue => candidate.is_overdue,
            Self::Goalless => candidate.agent.snapshot.goal().is_none(),
            Self::Ordered => candidate.agent.snapshot.has_order(),
            Self::Unproved => candidate.agent.snapshot.lower_bound().is_some(),
        }
    }
}

/// For each domain, which of its goals or actions are meant.
type Selection = Vec<Vec<bool>>;

pub enum Term {
    WholeName(String),
    PartOfName(String),
    Goal(Selection),
    Action(Selection),
    Domain(Vec<bool>),
    Is(Vec<Trait>),
    Comparison(Comparisons),
    /// A boolean fact, by its number in each domain that has it.
    Flag(Vec<Option<usize>>),
    /// The meanings of a plain word.
    AnyOf(Vec<Term>),
}

impl Term {
    /// Fails if `text` means nothing in any domain, or to any of the `candidates`.
    pub fn parse(text: &str, catalogs: &[&Catalog], candidates: &[Candidate<'_>]) -> Result<Self, String> {
        let (prefix, word) = text.split_once(':').unwrap_or(("", text));
        match prefix.to_lowercase().as_str() {
            _ if text.starts_with(QUOTES) => Self::known_name(text, candidates),
            "name" => Self::known_name(word, candidates),
            "goal" => select("goal", word, catalogs.iter().map(|catalog| &catalog.goals[..])).map(Self::Goal),
            "action" => select("action", word, catalogs.iter().map(|catalog| &catalog.actions[..])).map(Self::Action),
            "domain" => Self::domain(word, catalogs),
            "is" => Self::is(word),
            _ => match comparison::parse(text, catalogs) {
                Some(comparisons) => comparisons.map(Self::Comparison),
                None => Self::word(text, catalogs, candidates),
            },
        }
    }

    fn name(word: &str) -> Self {
        let name = word.trim_matches(QUOTES).to_lowercase();
        if word.starts_with(QUOTES) { Self::WholeName(name) } else { Self::PartOfName(name) }
    }

    fn known_name(word: &str, candidates: &[Candidate<'_>]) -> Result<Self, String> {
        let (name, bare) = (Self::name(word), word.trim_matches(QUOTES));
        if bare.is_empty() {
            return Err("`name:` needs a name".into());
        }
        if candidates.iter().any(|&each| name.test(each) == Some(true)) {
            return Ok(name);
        }
        // A crowd's names mostly differ in their numbers alone.
        let is_numbered = bare.ends_with(|letter: char| letter.is_ascii_digit());
        let is_cut = |letter: char| !is_numbered && (letter.is_ascii_digit() || letter == ' ');
        let names: BTreeSet<_> =
            candidates.iter().map(|each| each.name().trim_end_matches(is_cut).to_owned()).collect();
        let nearest = choices(bare, names.iter().map(String::as_str));
        Err(format!("no agent is called `{bare}`; the nearest names are {nearest}"))
    }

    /// Domains that share a name go by their numbers, from 1.
    fn domain(word: &str, catalogs: &[&Catalog]) -> Result<Self, String> {
        let is_meant =
            |(number, catalog): (usize, &&Catalog)| fold(catalog.name) == fold(word) || word.parse() == Ok(number);
        let meant: Vec<_> = (1..).zip(catalogs).map(is_meant).collect();
        if !meant.contains(&true) {
            let names = choices(word, catalogs.iter().map(|catalog| catalog.name));
            return Err(format!("there is no domain `{word}`; the domains are {names}"));
        }
        Ok(Self::Domain(meant))
    }

    fn is(word: &str) -> Result<Self, String> {
        let traits: Vec<_> = Trait::all().filter(|each| each.name().starts_with(&fold(word))).collect();
        if traits.is_empty() || word.is_empty() {
            return Err(format!(
                "`is:{word}` is unknown; `is:` takes {}",
                choices(word, Trait::all().map(Trait::name))
            ));
        }
        Ok(Self::Is(traits))
    }

    fn word(word: &str, catalogs: &[&Catalog], candidates: &[Candidate<'_>]) -> Result<Self, String> {
        let flag =
            |catalog: &&Catalog| find_fact(catalog, word).filter(|&fact| catalog.facts[fact].ty == FactType::Bool);
        let flags: Vec<_> = catalogs.iter().map(flag).collect();
        let name = Self::name(word);
        let is_in_a_name = candidates.iter().any(|&each| name.test(each) == Some(true));
        // `patient` means the patients, and not also the doctors whose goal is `treat_patient`.
        let lowered = word.to_lowercase();
        let is_a_name = is_in_a_name && candidates.iter().any(|each| each.is_called(&lowered));
        let part = if is_a_name { "" } else { word };
        let meanings = [
            Self::is(part).ok(),
            select_parts(part, catalogs.iter().map(|catalog| &catalog.goals[..])).map(Self::Goal),
            select_parts(part, catalogs.iter().map(|catalog| &catalog.actions[..])).map(Self::Action),
            flags.iter().any(Option::is_some).then_some(Self::Flag(flags)),
            is_in_a_name.then_some(name),
        ];
        let meanings: Vec<_> = meanings.into_iter().flatten().collect();
        if meanings.is_empty() { Err(unknown_word(word, catalogs)) } else { Ok(Self::AnyOf(meanings)) }
    }

    /// The terms that a plain `word` stands for, if there are several.
    pub fn readings(&self, word: &str) -> Option<String> {
        let Self::AnyOf(meanings) = self else { return None };
        let spelled = meanings.iter().map(|meaning| match meaning {
            Self::Is(_) => format!("`is:{word}`"),
            Self::Goal(_) => format!("`goal:{word}`"),
            Self::Action(_) => format!("`action:{word}`"),
            Self::Flag(_) => format!("`{word} == true`"),
            _ => format!("`name:{word}`"),
        });
        (meanings.len() > 1).then(|| format!("`{word}` is read as {}", spelled.collect::<Vec<_>>().join(" or ")))
    }

    /// `None` if the term is about a fact that the agent's domain lacks, and so neither holds nor fails.
    pub fn test(&self, candidate: Candidate<'_>) -> Option<bool> {
        let (domain, agent) = (candidate.agent.key.domain, &*candidate.agent.snapshot);
        match self {
            Self::WholeName(name) => Some(candidate.name() == *name),
            Self::PartOfName(part) => Some(contains(&candidate.name(), part)),
            Self::Goal(goals) => Some(agent.goal().is_some_and(|goal| goals[domain][goal])),
            Self::Action(actions) => Some(agent.action().is_some_and(|action| actions[domain][action])),
            Self::Domain(domains) => Some(domains[domain]),
            Self::Is(traits) => Some(traits.iter().any(|each| each.fits(candidate))),
            Self::Comparison(comparisons) => Some(comparisons[domain].as_ref()?.holds(agent)),
            Self::Flag(flags) => Some(agent.value(flags[domain]?) == Value::Bool(true)),
            Self::AnyOf(meanings) => meanings.iter().filter_map(|meaning| meaning.test(candidate)).max(),
        }
    }

    pub fn asks_for_gone(&self) -> bool {
        match self {
            Self::Is(traits) => traits[..] == [Trait::Doing(Activity::Gone)],
            Self::AnyOf(meanings) => meanings.iter().any(Self::asks_for_gone),
            _ => false,
        }
    }

    pub fn matches_by_name(&self, candidate: Candidate<'_>) -> bool {
        match self {
            Self::WholeName(_) | Self::PartOfName(_) => self.test(candidate) == Some(true),
            Self::AnyOf(meanings) => meanings.iter().any(|meaning| meaning.matches_by_name(candidate)),
            _ => false,
        }
    }
}

/// `is moving` would otherwise find whatever has `is` in a name, as `leisure` does.
pub fn refuse_lost_colon(
    terms: &[TermText],
    catalogs: &[&Catalog],
    candidates: &[Candidate<'_>],
) -> Result<(), String> {
    for (place, term) in terms.iter().enumerate() {
        let word = term.text.to_lowercase();
        let is_the_games = || {
            catalogs.iter().any(|catalog| find_fact(catalog, &word).is_some())
                || candidates.iter().any(|each| each.is_called(&word))
        };
        if PREFIXES.contains(&format!("{word}:").as_str()) && !is_the_games() {
            let next = terms.get(place + 1);
            let sign = if term.is_reversed != next.is_some_and(|next| next.is_reversed) { "!" } else { "" };
            return Err(format!(
                "`{word}` needs a colon: write `{sign}{word}:{}`",
                next.map_or("…", |next| &next.text)
            ));
        }
    }
    Ok(())
}

/// The names that `is_meant` accepts; `None` if there are none.
fn mark<'a>(lists: impl Iterator<Item = &'a [String]>, is_meant: impl Fn(&str) -> bool) -> Option<Selection> {
    let marks: Selection = lists.map(|names| names.iter().map(|name| is_meant(&fold(name))).collect()).collect();
    marks.iter().any(|domain| domain.contains(&true)).then_some(marks)
}

fn select_parts<'a>(word: &str, lists: impl Iterator<Item = &'a [String]>) -> Option<Selection> {
    let part = fold(word);
    mark(lists, |name| !part.is_empty() && contains(name, &part))
}

/// A whole name means that one alone, though it may be part of others.
fn select<'a>(what: &str, word: &str, lists: impl Iterator<Item = &'a [String]> + Clone) -> Result<Selection, String> {
    let word = word.trim_matches(QUOTES);
    let whole = fold(word);
    mark(lists.clone(), |name| name == whole).or_else(|| select_parts(word, lists.clone())).ok_or_else(|| {
        let names = choices(word, lists.flatten().map(String::as_str));
        let fault =
            if word.is_empty() { format!("`{what}:` needs a name") } else { format!("there is no {what} `{word}`") };
        format!("{fault}; the {what}s are {names}")
    })
}

fn unknown_word(word: &str, catalogs: &[&Catalog]) -> String {
    if let Some((prefix, _)) = word.split_once(':') {
        return format!("`{prefix}:` is unknown; a term may begin with {}", choices(prefix, PREFIXES));
    }
    if let Some(fact) = catalogs.iter().find_map(|catalog| Some(&catalog.facts[find_fact(catalog, word)?])) {
        return format!("`{}` is {}, so test it with a sign, such as `==`", fact.name, fact.ty);
    }
    let facts = catalogs.iter().flat_map(|catalog| &catalog.facts).map(|fact| &fact.name);
    let others = catalogs.iter().flat_map(|catalog| catalog.goals.iter().chain(&catalog.actions));
    let mut words: Vec<_> = facts.chain(others).map(String::as_str).collect();
    words.extend(Trait::all().map(|each| each.name()));
    format!(
        "`{word}` is in no agent's name, and is no goal, action or fact; the nearest words are {}",
        choices(word, words)
    )
}
