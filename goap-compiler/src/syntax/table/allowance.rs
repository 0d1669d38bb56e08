//! What all of a domain's tables may take to read. A file may come from a stranger, and be named a thousand times.

use crate::limits;
use std::cell::Cell;

/// A unit is about the work of comparing one letter. These are the prices of what takes memory too.
pub const CELL: usize = 128;
/// A separator, which may end an empty cell.
pub const SEPARATOR: usize = 16;
/// A byte of a file, which is read once for each separator that it might have.
pub const BYTE: usize = 4;

/// The units that are left, until more were asked for. After that every step does as little as it can.
pub struct Allowance(Cell<Option<usize>>);

impl Default for Allowance {
    fn default() -> Self {
        Self(Cell::new(Some(limits::CELLS * CELL)))
    }
}

impl Allowance {
    /// Whether there were enough.
    pub fn spend(&self, units: usize) -> bool {
        self.0.set(self.0.get().and_then(|left| left.checked_sub(units)));
        !self.is_spent()
    }

    pub fn is_spent(&self) -> bool {
        self.0.get().is_none()
    }
}

pub fn too_much() -> String {
    let problem = format!("the tables take more reading than {} cells do, which is the limit", limits::CELLS);
    format!("{problem}\nleave out the rows and columns that the domain does not use")
}
