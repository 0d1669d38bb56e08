//! Work is bounded by a count, so that a domain compiles the same way on every machine.

/// The steps that an analysis may still take. A step is about the work of evaluating one term.
pub struct Budget(usize);

/// The budget ran out before there was an answer.
#[derive(Debug)]
pub struct Spent;

impl Budget {
    pub const fn new(steps: usize) -> Self {
        Self(steps)
    }

    pub fn left(&self) -> usize {
        self.0
    }

    pub fn spend(&mut self, steps: usize) -> Result<(), Spent> {
        if steps > self.0 {
            self.0 = 0;
            return Err(Spent);
        }
        self.0 -= steps;
        Ok(())
    }

    /// Runs `work` on at most `steps` of this budget.
    pub fn share<T>(&mut self, steps: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        let granted = steps.min(self.0);
        let mut part = Self(granted);
        let result = work(&mut part);
        self.0 -= granted - part.0;
        result
    }
}
