//! How much an agent spends on a search.

/// The expansions after which a search settles for its best plan, unless the game says otherwise. Most of a game's plans
/// are proved cheapest sooner, and ten searches of this length fit in the budget of a tick.
const DEFAULT_EFFORT: u32 = 200;

/// The expansions past its effort after which a search with no plan gives up, unless the game says otherwise. It is a few
/// ticks' budget, so that one hopeless goal does not hold up a crowd. It grows each time that it is reached.
const DEFAULT_LIMIT: u32 = 8_192;

/// What the game has set. Zero stands for the default.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    pub effort: u32,
    pub limit: u32,
}

impl Allowance {
    pub const DEFAULT: Self = Self { effort: 0, limit: 0 };

    /// The effort of a search that must prove its plan cheapest.
    pub const PROOF: u32 = u32::MAX;

    #[inline]
    pub fn effort(self) -> Option<u32> {
        match self.effort {
            0 => Some(DEFAULT_EFFORT),
            Self::PROOF => None,
            effort => Some(effort),
        }
    }

    /// The default is multiplied by `growth`, and a proof has none.
    #[inline]
    pub fn limit(self, growth: u32) -> u32 {
        match self.limit {
            0 => self.effort().unwrap_or(u32::MAX).saturating_add(DEFAULT_LIMIT.saturating_mul(growth)),
            limit => limit,
        }
    }
}
