//! A count of effort. Tables stop growing when it runs out, so they never depend on the clock.

/// A unit is about one transition of a table's search: some 10 ns in an unoptimised macro.
pub struct Work {
    left: u64,
}

impl Work {
    pub fn new(units: u64) -> Self {
        Self { left: units }
    }

    pub fn left(&self) -> u64 {
        self.left
    }

    /// `None` once there is no more.
    pub fn spend(&mut self, units: usize) -> Option<()> {
        self.left = self.left.saturating_sub(units as u64);
        (self.left > 0).then_some(())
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
