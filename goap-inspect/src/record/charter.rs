//! A domain as a recording keeps it.

use goap_core::Domain;
use serde::{Deserialize, Serialize};

/// The source of a recorded domain, from which `goap-load` makes it again.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Charter {
    /// The name after `domain`.
    pub name: String,
    /// What stands between the domain's braces.
    pub text: String,
    /// The path and the text of each file that it reads.
    pub files: Vec<(String, String)>,
    /// Tells whether a domain numbers its facts, actions, goals, targets and tunables as this one did.
    pub(crate) names: u32,
}

impl Charter {
    pub(crate) fn of<D: Domain>(domain: D) -> Self {
        let mut texts = domain.texts().map(|(path, text)| (path.to_string(), text.to_string()));
        let text = texts.next().unwrap_or_default().1;
        Self { name: domain.name().to_owned(), text, files: texts.collect(), names: checksum_of_names(domain) }
    }
}

pub fn checksum_of_names<D: Domain>(domain: D) -> u32 {
    let names = (domain.facts().iter().map(|name| name.to_string()))
        .chain(domain.actions().iter().map(|name| name.to_string()))
        .chain(domain.goals().iter().map(|name| name.to_string()))
        .chain(domain.targets().iter().map(|name| name.to_string()))
        .chain(domain.tunables().map(|name| name.to_string()));
    crc32fast::hash(names.collect::<Vec<_>>().join("\n").as_bytes())
}
