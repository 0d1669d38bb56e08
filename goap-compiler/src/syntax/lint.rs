//! The names of the compiler's findings.

use std::fmt;

/// A finding that `#[allow(..)]` can lift.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lint {
    Unreachable,
    Unused,
    Dominated,
    Unwritten,
    Unrequired,
}

impl Lint {
    pub(super) const ALL: [Self; 5] =
        [Self::Unreachable, Self::Unused, Self::Dominated, Self::Unwritten, Self::Unrequired];

    pub fn name(self) -> &'static str {
        match self {
            Self::Unreachable => "unreachable",
            Self::Unused => "unused",
            Self::Dominated => "dominated",
            Self::Unwritten => "unwritten",
            Self::Unrequired => "unrequired",
        }
    }
}

impl fmt::Display for Lint {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name())
    }
}
