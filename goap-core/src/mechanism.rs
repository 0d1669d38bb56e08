//! The parts of a search that the benchmarks switch off, one at a time, to see what each earns.

use core::fmt;

/// Something that makes a search quicker or its plans cheaper, and that no right answer depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mechanism {
    /// A search on the tables drops the actions that are of no use from its start.
    Narrowing,
    /// One that stalls hands over to the task, if that has the better bound.
    Handover,
    /// The outlook takes the tables' distances into its bounds.
    Distances,
    /// It drops putting things into an empty store that only gives them back.
    RoundTrips,
    /// It tries only the actions that are in demand in each state.
    Demand,
    /// Without travel, it makes things just in time.
    Postponing,
    /// It bounds a successor from its parent's needs, before it works out the successor's own.
    Glimpses,
    /// It follows up choices between recipes.
    Choices,
    /// It bounds travel in the order that the recipes call for.
    Itineraries,
    /// It puts a price on each resource.
    Prices,
    /// An earlier clock, or a fuller tank, stands for a later or an emptier one.
    Grades,
    /// A hard query is split by its recipes.
    Cases,
    /// A dive runs as much of each sketch as it can.
    LookAhead,
    /// Where that stalls, it pursues one thing at a time.
    Pursuit,
    /// A dive prefers states that show something new.
    Novelty,
    /// The recipes of a sketch are changed one at a time.
    Climbing,
    /// The best plan is reordered for a shorter walk.
    Shuffling,
    /// A* with a weight looks for cheaper plans.
    Weighting,
}

impl Mechanism {
    /// Every one.
    pub const ALL: &[Self] = &[
        Self::Narrowing,
        Self::Handover,
        Self::Distances,
        Self::RoundTrips,
        Self::Demand,
        Self::Postponing,
        Self::Glimpses,
        Self::Choices,
        Self::Itineraries,
        Self::Prices,
        Self::Grades,
        Self::Cases,
        Self::LookAhead,
        Self::Pursuit,
        Self::Novelty,
        Self::Climbing,
        Self::Shuffling,
        Self::Weighting,
    ];
}

impl fmt::Display for Mechanism {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// The mechanisms that a query uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mechanisms {
    off: u32,
}

const _: () = assert!(Mechanism::ALL.len() <= u32::BITS as usize);

impl Mechanisms {
    pub const ALL: Self = Self { off: 0 };

    pub fn without(self, mechanism: Mechanism) -> Self {
        Self { off: self.off | 1 << mechanism as u32 }
    }

    #[inline]
    pub fn has(self, mechanism: Mechanism) -> bool {
        self.off & 1 << mechanism as u32 == 0
    }
}
