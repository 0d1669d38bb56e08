//! One action or goal of a graph: its text, and the size that takes.

use goap_core::Domain;
use goap_core::explain::{ActionDefinition, Expression, GoalDefinition};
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

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", content = "index", rename_all = "camelCase")]
pub enum Subject {
    Action(usize),
    Goal(usize),
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Clause {
    Needs,
    Implied,
    While,
    When,
}

impl Subject {
    pub fn conditions<D: Domain>(self) -> impl Iterator<Item = (Clause, Expression<D>)> {
        let (needs, clause, others): (Vec<_>, _, Vec<_>) = match self {
            Self::Action(index) => {
                let action = ActionDefinition::<D>::of(D::ACTIONS[index]);
                (action.requires().collect(), Clause::While, action.maintains().collect())
            }
            Self::Goal(index) => {
                let goal = GoalDefinition::<D>::of(D::GOALS[index]);
                (goal.wants().collect(), Clause::When, goal.when().collect())
            }
        };
        let needs =
            needs.into_iter().map(|each| (if each.is_implied() { Clause::Implied } else { Clause::Needs }, each));
        needs.chain(others.into_iter().map(move |each| (clause, each)))
    }
}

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
    formula: String,
    /// The conditions, and then the effects.
    lines: Vec<CardLine>,
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Card {
    pub fn of<D: Domain>(subject: Subject) -> Self {
        let (name, formula, effects) = match subject {
            Subject::Action(index) => {
                let action = ActionDefinition::<D>::of(D::ACTIONS[index]);
                (D::ACTIONS[index].to_string(), action.cost(), action.effects().collect())
            }
            Subject::Goal(index) => {
                (D::GOALS[index].to_string(), GoalDefinition::<D>::of(D::GOALS[index]).priority(), Vec::new())
            }
        };
        let conditions = subject.conditions::<D>().map(|(clause, condition)| match clause {
            Clause::While => (Some(clause), format!("while {condition}")),
            Clause::When => (Some(clause), format!("when {condition}")),
            _ => (Some(clause), condition.to_string()),
        });
        let texts = conditions.chain(effects.iter().map(|effect| (None, effect.to_string())));
        let (mut lines, mut top, mut letters) = (Vec::new(), HEADER, name.chars().count() + 3);
        for (clause, text) in texts {
            let (rows, y) = (wrap(&text), top + 0.6 * LINE);
            letters = rows.iter().map(|row| row.chars().count()).fold(letters, usize::max);
            top += rows.len() as f64 * LINE;
            lines.push(CardLine { clause, text, rows, y });
        }
        let (width, height) = (letters.clamp(8, MOST_LETTERS) as f64 * LETTER + 34.0, top + 0.3 * LINE);
        Self { subject, name, formula: formula.to_string(), lines, x: 0.0, y: 0.0, width, height }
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
