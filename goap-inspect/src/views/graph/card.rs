//! One action or goal of a graph: its text, and the size that takes.

use super::outline::{Clause, Outline, Subject};
use crate::views::catalog::goal_name;
use crate::views::json::nth;
use goap_core::Domain;
use goap_core::explain::ActionDefinition;
use serde::Serialize;

/// The page's style sheet sets the text to match these.
const LETTER: f64 = 7.25;
const HEADER: f64 = 28.0;
const LINE: f64 = 19.0;
const MOST_LETTERS: usize = 40;

/// A line that is longer than the first is broken into rows about as long as the second.
const LONGEST_LINE: usize = 28;
const WRAP_AT: usize = 20;
const MOST_ROWS: usize = 4;

#[derive(Serialize)]
struct CardLine {
    /// `None` for an effect.
    #[serde(rename = "role")]
    clause: Option<Clause>,
    text: String,
    /// The text as it is broken to fit.
    rows: Vec<String>,
    /// From the top of the card to the middle of the first row.
    y: f64,
}

#[derive(Serialize)]
pub struct Card {
    #[serde(flatten)]
    pub subject: Subject,
    pub name: String,
    /// The cost or the priority, as declared.
    formula: Option<String>,
    /// The conditions, and then the effects.
    lines: Vec<CardLine>,
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Card {
    pub fn of<D: Domain>(domain: D, subject: Subject, outline: &Outline<D>) -> Self {
        let (name, effects) = match subject {
            Subject::Action(index) => {
                let action = nth(domain.actions(), index);
                (action.to_string(), ActionDefinition::<D>::of(action).effects().collect())
            }
            Subject::Goal(index) => (goal_name(domain, index), Vec::new()),
        };
        let formula = outline.amount.map(|amount| amount.to_string());
        let conditions = outline.requirements.iter().map(|each| (Some(each.clause), each.text()));
        let texts = conditions.chain(effects.iter().map(|effect| (None, effect.to_string())));
        let (mut lines, mut top, mut letters) = (Vec::new(), HEADER, name.chars().count() + 3);
        for (clause, text) in texts {
            let (rows, y) = (wrap(&text), top + 0.6 * LINE);
            letters = rows.iter().map(|row| row.chars().count()).fold(letters, usize::max);
            top += rows.len() as f64 * LINE;
            lines.push(CardLine { clause, text, rows, y });
        }
        let (width, height) = (letters.clamp(8, MOST_LETTERS) as f64 * LETTER + 34.0, top + 0.3 * LINE);
        Self { subject, name, formula, lines, x: 0.0, y: 0.0, width, height }
    }
}

/// The last row takes whatever is left, and the page cuts it to the card's width.
fn wrap(text: &str) -> Vec<String> {
    if text.chars().count() <= LONGEST_LINE {
        return vec![text.to_owned()];
    }
    let mut rows: Vec<String> = Vec::new();
    for word in text.split(' ') {
        let (is_last, room) = (rows.len() == MOST_ROWS, WRAP_AT.saturating_sub(word.chars().count()));
        match rows.last_mut() {
            Some(row) if is_last || word.len() == 1 || row.chars().count() < room => *row = format!("{row} {word}"),
            _ => rows.push(word.to_owned()),
        }
    }
    rows
}
