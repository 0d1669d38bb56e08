//! Finding a typed word among names, and naming the choices when it is not there.

const MOST_CHOICES: usize = 12;

/// A name of the domain as the filter compares it.
pub fn fold(name: &str) -> String {
    name.to_lowercase().replace(' ', "")
}

/// Whether `part` is in `name`. A number is never part of a longer one, so that `7` does not find `17`.
pub fn contains(name: &str, part: &str) -> bool {
    let is_digit = |letter: char| letter.is_ascii_digit();
    name.match_indices(part).any(|(start, _)| {
        let runs_in = part.starts_with(is_digit) && name[..start].ends_with(is_digit);
        let runs_on = part.ends_with(is_digit) && name[start + part.len()..].starts_with(is_digit);
        !runs_in && !runs_on
    })
}

/// The `names` in backticks, those most like `word` first.
pub fn choices<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    let word = fold(word);
    let mut ranked: Vec<_> = names.into_iter().map(|name| (strsim::jaro_winkler(&word, &fold(name)), name)).collect();
    ranked.sort_by(|one, other| other.0.total_cmp(&one.0).then(one.1.cmp(other.1)));
    ranked.dedup();
    let listed: Vec<_> = ranked.iter().take(MOST_CHOICES).map(|(_, name)| format!("`{name}`")).collect();
    match ranked.len() - listed.len() {
        0 if listed.is_empty() => "none".into(),
        0 => listed.join(", "),
        more => format!("{} and {more} more", listed.join(", ")),
    }
}
