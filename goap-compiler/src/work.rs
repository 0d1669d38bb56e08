//! Effort is bounded by a count and never by the clock, so a domain compiles the same way on every machine.

/// The units of work that an analysis may still do. In `check` a unit is about the work of
/// evaluating one term, and in `tables` that of one transition of a table's search.
pub struct Work {
    left: u64,
}

/// The work ran out before there was an answer.
#[derive(Debug)]
pub struct Spent;

impl Work {
    pub const fn new(units: u64) -> Self {
        Self { left: units }
    }

    pub fn left(&self) -> u64 {
        self.left
    }

    /// Counts work that is about to be done, and refuses it if too little is left.
    pub fn spend(&mut self, units: usize) -> Result<(), Spent> {
        let enough = units as u64 <= self.left;
        self.left = if enough { self.left - units as u64 } else { 0 };
        if enough { Ok(()) } else { Err(Spent) }
    }

    /// Counts work that is done whatever is left.
    pub fn charge(&mut self, units: usize) {
        self.left = self.left.saturating_sub(units as u64);
    }

    /// Runs `job` on at most `units` of this work.
    pub fn lend<T>(&mut self, units: u64, job: impl FnOnce(&mut Self) -> T) -> T {
        let mut loan = Self::new(units.min(self.left));
        self.left -= loan.left;
        let done = job(&mut loan);
        self.left += loan.left;
        done
    }
}
