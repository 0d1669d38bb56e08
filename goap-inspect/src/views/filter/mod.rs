//! The agent list's filter, whose language `docs/debugging.md` describes.

mod comparison;
mod names;
mod syntax;
mod term;

pub use term::Candidate;

use super::catalog::Catalog;
use syntax::TermText;
use term::Term;

struct SignedTerm {
    /// What the term has to say of an agent: false after a `!`.
    wanted: bool,
    term: Term,
    text: String,
}

/// Alternatives, each of terms that must all match.
pub struct Filter(Vec<Vec<SignedTerm>>);

impl Filter {
    /// Fails on a term that means nothing, since it would quietly match no agent or, reversed, every one.
    pub fn parse(text: &str, catalogs: &[&Catalog], candidates: &[Candidate<'_>]) -> Result<Self, String> {
        let resolve = |TermText { is_reversed, text }| {
            Ok(SignedTerm { wanted: !is_reversed, term: Term::parse(&text, catalogs, candidates)?, text })
        };
        let alternatives = syntax::parse(text)?;
        alternatives.iter().try_for_each(|terms| term::refuse_lost_colon(terms, catalogs, candidates))?;
        let alternatives = alternatives.into_iter().map(|terms| terms.into_iter().map(resolve).collect());
        alternatives.collect::<Result<_, String>>().map(Self)
    }

    /// Says how a word is read that has several meanings.
    pub fn note(&self) -> Option<String> {
        self.0.iter().flatten().find_map(|each| each.term.readings(&each.text))
    }

    pub fn accepts(&self, candidate: Candidate<'_>) -> bool {
        self.0.iter().any(|terms| all_match(terms, candidate))
    }
}

/// An agent that has left is on no goal any more, so it is found only by its name, or by `is:gone`.
fn all_match(terms: &[SignedTerm], candidate: Candidate<'_>) -> bool {
    if candidate.agent.is_gone && !terms.iter().any(|each| each.wanted && each.term.asks_for_gone()) {
        return terms.iter().all(|each| each.wanted && each.term.matches_by_name(candidate));
    }
    terms.iter().all(|each| each.term.test(candidate) == Some(each.wanted))
}
