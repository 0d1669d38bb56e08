//! The ways in which a search comes by its answer.

use crate::memory::Blank;
use core::fmt;

/// What gave a search its answer. It prints in a few words, for a log or an overlay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum SearchRoute {
    /// A walk down an exact table.
    Walk,
    /// A*, guided by the compiler's tables.
    Tables,
    /// A* on the query's own task.
    Outlook,
    /// The same, for one set of recipes at a time.
    Cases,
    /// The same, with a weight on its bounds.
    Weighted,
    /// A greedy search.
    Dive,
    /// Choosing a way to get each thing, and working out the counts.
    Bulk,
    /// Reordering an earlier plan for a shorter walk.
    Shuffle,
}

impl Blank for SearchRoute {
    const BLANK: Self = Self::Walk;
}

impl fmt::Display for SearchRoute {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Walk => "an exact table",
            Self::Tables => "A* on the tables",
            Self::Outlook => "A* on the task",
            Self::Cases => "A* by sets of recipes",
            Self::Weighted => "weighted A*",
            Self::Dive => "a greedy dive",
            Self::Bulk => "planning in bulk",
            Self::Shuffle => "reordering",
        })
    }
}
