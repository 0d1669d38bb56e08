//! Ways of writing that leave the cost of a cheapest plan as it is.

use fastrand::Rng;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Habit {
    /// Arrays, a table of recipes and parameters, in place of a fact and an action for each thing.
    Tables,
    /// Yields, prices, the weight limit and the goals' amounts are sensed facts.
    AmountsAsFacts,
    /// A recipe can be made several times in one step.
    AmountsAsParameters,
    /// Travel is a fact and a `walk`, in place of targets and a hook.
    LocationAsFact,
    /// Each action that adds weight tests the limit, in place of `never`.
    LimitInRequires,
    /// `min` and `max` in place of `#[saturating]`.
    Clamps,
    /// Actions require what they take, though they would fail or do nothing without it.
    Guards,
}

impl Habit {
    pub const ALL: [Self; 7] = [
        Self::Tables,
        Self::AmountsAsFacts,
        Self::AmountsAsParameters,
        Self::LocationAsFact,
        Self::LimitInRequires,
        Self::Clamps,
        Self::Guards,
    ];
}

#[derive(Clone, Debug)]
pub struct Style(pub Vec<Habit>);

impl Style {
    pub const PLAIN: Self = Self(Vec::new());

    /// The habits take turns, so that even a small corpus has them all.
    pub(super) fn draw(index: usize, rng: &mut Rng) -> Self {
        let due = Habit::ALL[index % Habit::ALL.len()];
        Self(Habit::ALL.into_iter().filter(|&habit| habit == due || rng.u8(..3) == 0).collect())
    }

    pub fn has(&self, habit: Habit) -> bool {
        self.0.contains(&habit)
    }
}
