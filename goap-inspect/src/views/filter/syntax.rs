//! Cuts a filter's text into alternatives, and those into terms.

const MOST_TERMS: usize = 16;

/// Keyboards and word processors each have their own.
pub const QUOTES: [char; 3] = ['"', '“', '”'];

pub struct TermText {
    pub is_reversed: bool,
    pub text: String,
}

/// An agent has to match every term of one of the lists.
pub fn parse(text: &str) -> Result<Vec<Vec<TermText>>, String> {
    let words = split(text)?;
    let is_or = |word: &String| word.starts_with('|') || word.eq_ignore_ascii_case("or");
    let alternatives: Vec<_> = words.split(is_or).map(join_terms).collect();
    if alternatives.iter().flatten().count() > MOST_TERMS {
        return Err(format!("a filter takes at most {MOST_TERMS} terms"));
    }
    if alternatives.len() > 1 && alternatives.iter().any(Vec::is_empty) {
        return Err("`||` needs a term on each side".into());
    }
    if alternatives.iter().flatten().any(|term| term.text.is_empty()) {
        return Err("`!` needs a term after it".into());
    }
    Ok(alternatives)
}

/// Splits at spaces and around `&&` and `||`, except within quotes or a name's brackets.
fn split(text: &str) -> Result<Vec<String>, String> {
    let is_connective = |letter| matches!(letter, '&' | '|');
    let (mut words, mut word) = (Vec::new(), String::new());
    let (mut is_quoted, mut depth) = (false, 0_usize);
    for letter in text.chars() {
        let is_free = !is_quoted && depth == 0;
        if is_free && (letter.is_whitespace() || is_connective(letter) != word.ends_with(is_connective)) {
            words.push(std::mem::take(&mut word));
        }
        match letter {
            _ if QUOTES.contains(&letter) => is_quoted = !is_quoted,
            _ if is_quoted => {}
            '(' if word.trim_start_matches('!').is_empty() => {
                return Err("terms cannot be grouped in parentheses: write `a b || a c` for `a (b || c)`".into());
            }
            '(' | '[' => depth += 1,
            ')' | ']' => depth = depth.saturating_sub(1),
            _ if letter.is_whitespace() => continue,
            _ => {}
        }
        word.push(letter);
    }
    if is_quoted {
        return Err("a name in quotes needs its closing quote".into());
    }
    words.push(word);
    words.retain(|word| !word.is_empty());
    Ok(words)
}

/// Joins the words that have spaces around a sign or after a colon.
fn join_terms(words: &[String]) -> Vec<TermText> {
    let mut terms: Vec<String> = Vec::new();
    for word in words.iter().filter(|word| !word.starts_with('&') && !word.eq_ignore_ascii_case("and")) {
        let word = if word.eq_ignore_ascii_case("not") { "!" } else { word };
        let carries_on = word.starts_with(['=', '<', '>', ':']) || word.starts_with("!=");
        match terms.last_mut() {
            Some(last) if carries_on || last.ends_with(['=', '<', '>', ':', '!']) => last.push_str(word),
            _ => terms.push(word.to_owned()),
        }
    }
    let term = |whole: String| {
        let text = whole.trim_start_matches('!');
        TermText { is_reversed: (whole.len() - text.len()) % 2 == 1, text: text.to_owned() }
    };
    terms.into_iter().map(term).collect()
}
