//! How far the search for an order's number has come.

/// A bisection for the highest level of an order's number that a plan reaches. It may span many ticks.
#[derive(Clone, Copy)]
pub(super) struct Climb {
    /// A plan was found for this level, unless it is zero.
    pub reached: u32,
    /// None was for the level above this.
    pub limit: u32,
}

impl Climb {
    pub const START: Self = Self { reached: 0, limit: u32::MAX };

    /// The level to ask for next, where those below `floor` are no gain.
    pub fn level(self, floor: u32) -> u32 {
        let least = self.reached.max(floor).min(self.limit);
        self.limit.wrapping_sub(self.limit.wrapping_sub(least) / 2)
    }
}
