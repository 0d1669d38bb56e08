//! What can go wrong at run time.

use crate::FactType;
use core::error::Error;
use core::fmt;

/// Why the planner has no plan to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum PlanError {
    /// It is proved that no sequence of actions reaches the goal.
    NoPlan,
    /// The search needs more nodes than the planner has. A plan may or may not exist.
    OutOfNodes,
    /// Plans exist, but each costs more than `u32::MAX`.
    CostOverflow,
    /// Plans exist, but every cheapest one has more steps than the domain's `max_steps`. With an
    /// [`effort`](crate::Query::effort), also if the limit or the nodes ran out with only such plans found.
    PlanTooLong,
    /// The search has spent its [`limit`](crate::Query::limit). A plan may or may not exist.
    LimitReached,
    /// The query has parts of two loaded domains, or of one that has been dropped.
    OtherDomain,
}

impl fmt::Display for PlanError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoPlan => "no plan reaches the goal from this state",
            Self::OutOfNodes => "the search ran out of nodes: give the planner more, or ask for less at once",
            Self::LimitReached => "the search reached its limit: raise that, or ask for less at once",
            Self::OtherDomain => "the query is not of one live domain: look its names up again",
            Self::CostOverflow => "every plan costs more than a u32 holds: scale the costs down",
            Self::PlanTooLong => "every cheapest plan has more than `max_steps` steps: raise that option",
        })
    }
}

impl Error for PlanError {}

/// A value that a fact cannot take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ValueError {
    /// An integer outside the fact's range.
    #[non_exhaustive]
    OutOfRange {
        /// The value given.
        value: i32,
        /// The fact's least value.
        low: i32,
        /// The fact's greatest value.
        high: i32,
    },
    /// A value of another type, or a variant that the fact's enum lacks.
    #[non_exhaustive]
    WrongType {
        /// What the fact takes.
        expected: FactType,
    },
    /// An element of an array, with an index outside the array's range.
    NoSuchFact,
    /// A fact of another loaded domain than the state's, or of one that has been dropped.
    OtherDomain,
}

impl fmt::Display for ValueError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OutOfRange { value, low, high } => write!(f, "{value} is outside the fact's range, {low}..={high}"),
            Self::WrongType { expected } => write!(f, "the fact takes {expected}"),
            Self::OtherDomain => f.write_str("the fact is of another domain, or of a dropped one: look it up again"),
            Self::NoSuchFact => f.write_str("an index is outside the array's range"),
        }
    }
}

impl Error for ValueError {}

/// Text that names no action, goal, fact, target, variant or tunable of the domain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct ParseError {
    pub(crate) what: &'static str,
}

impl ParseError {
    pub(crate) const TUNABLE: &str = "goap_core::Tunable";
    /// What `parse` gives for a name of a loaded domain.
    #[doc(hidden)]
    pub const __NEEDS_DOMAIN: Self = Self { what: "" };
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::__NEEDS_DOMAIN {
            return f.write_str("a loaded name cannot be parsed alone: ask its domain for it");
        }
        let list = if self.what == Self::TUNABLE { "all()" } else { "ALL" };
        write!(f, "no such name: write one of `{}::{list}` as `Display` prints it", self.what)
    }
}

impl Error for ParseError {}
