//! An arrow from an action's card to a line of another card.

use serde::Serialize;

#[derive(Serialize)]
pub struct Link {
    pub from: usize,
    pub to: usize,
    pub line: usize,
    /// The points on its way. A link that would close a cycle has none, and is shown on demand.
    pub route: Option<Vec<[f64; 2]>>,
}
