//! Numbers that look random, and are the same on every target.

/// A 32-bit PCG with the `RXS M XS` output (O'Neill, "PCG", 2014).
#[derive(Clone, Copy)]
pub struct Dice(u32);

impl Dice {
    pub const fn new(seed: u32) -> Self {
        Self(seed)
    }

    /// A number under `sides`; zero if there are none.
    #[inline]
    pub fn roll(&mut self, sides: u32) -> u32 {
        self.0 = self.0.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
        let mixed = ((self.0 >> ((self.0 >> 28) + 4)) ^ self.0).wrapping_mul(277_803_737);
        ((u64::from(mixed >> 22 ^ mixed) * u64::from(sides)) >> 32) as u32
    }

    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        self.roll(count as u32) as usize
    }
}
