//! The turns of a loop over a table's row. Those that a blank makes trivial are never visited, so the work for each
//! action follows what its row fills in, and not the length of the loop.

use super::stored::FilledRows;
use std::collections::BTreeMap;
use std::rc::Rc;

/// A way in which parameters pick a row.
pub trait PicksRow: PartialEq {
    fn row(&self, arguments: &[i64]) -> Option<usize>;
}

/// A cell that is taken to be blank, though which row it is in depends on parameters.
pub struct Assumption<Row> {
    /// Which row it is in.
    pub row: Row,
    pub column: usize,
    pub filled: Rc<FilledRows>,
}

/// A loop's body, written out once for each turn.
pub struct Turns<T, Row> {
    bodies: Vec<T>,
    sizes: Vec<usize>,
    /// The turns that no blank makes trivial.
    always: Vec<usize>,
    /// For each way in which parameters pick a row, the turns that read a filled cell of each row.
    by_row: Vec<(Row, BTreeMap<usize, Vec<usize>>)>,
}

impl<T, Row> Default for Turns<T, Row> {
    fn default() -> Self {
        Self { bodies: Vec::new(), sizes: Vec::new(), always: Vec::new(), by_row: Vec::new() }
    }
}

impl<T, Row: PicksRow> Turns<T, Row> {
    /// Adds a turn of this ground `size`, which is trivial wherever all of `trivial_if` holds.
    pub fn push(&mut self, body: T, size: usize, trivial_if: Option<Vec<Assumption<Row>>>) {
        let turn = self.bodies.len();
        self.bodies.push(body);
        self.sizes.push(size);
        let Some(assumptions) = trivial_if else { return self.always.push(turn) };
        for Assumption { row, column, filled } in assumptions {
            let Some(rows) = filled.get(&column) else { continue };
            let position = self.by_row.iter().position(|(known, _)| *known == row).unwrap_or_else(|| {
                self.by_row.push((row, BTreeMap::new()));
                self.by_row.len() - 1
            });
            for &row in rows {
                let turns = self.by_row[position].1.entry(row).or_default();
                turns.extend((turns.last() != Some(&turn)).then_some(turn));
            }
        }
    }

    pub fn bodies(&self) -> &[T] {
        &self.bodies
    }

    pub fn into_bodies(self) -> Vec<T> {
        self.bodies
    }

    pub fn is_sparse(&self) -> bool {
        self.always.len() < self.bodies.len()
    }

    /// The bodies that may matter under these arguments, in order.
    pub fn live(&self, arguments: &[i64]) -> impl Iterator<Item = &T> {
        self.live_turns(arguments).into_iter().map(|turn| &self.bodies[turn])
    }

    fn live_turns(&self, arguments: &[i64]) -> Vec<usize> {
        let mut live = self.always.clone();
        for (picker, turns) in &self.by_row {
            live.extend(picker.row(arguments).and_then(|row| turns.get(&row)).into_iter().flatten());
        }
        live.sort_unstable();
        live.dedup();
        live
    }

    /// The ground size under these arguments.
    pub fn size_at(&self, arguments: &[i64]) -> usize {
        self.live_turns(arguments).into_iter().map(|turn| self.sizes[turn]).fold(0, usize::saturating_add)
    }

    /// No less than [`Self::size_at`] any arguments.
    pub fn size(&self) -> usize {
        self.most(|turn| self.sizes[turn])
    }

    /// No less than the total `weight` of the turns that are live together.
    pub fn most(&self, weight: impl Fn(usize) -> usize) -> usize {
        let weights: Vec<_> = (0..self.bodies.len()).map(weight).collect();
        let total = |turns: &Vec<usize>| turns.iter().map(|&turn| weights[turn]).fold(0, usize::saturating_add);
        let fullest_rows = self.by_row.iter().filter_map(|(_, rows)| rows.values().map(total).max());
        let of_every_turn = weights.iter().copied().fold(0, usize::saturating_add);
        fullest_rows.fold(total(&self.always), usize::saturating_add).min(of_every_turn)
    }
}
