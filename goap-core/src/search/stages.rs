//! The stages that the drivers choose among. Each keeps its own progress, and works an expansion at a time.

use super::cases::CaseSearch;
use super::climb::{Climb, ClimbRoom};
use super::dive::{Dive, DiveRoom};
use super::prover::Prover;
use super::shuffle::{Shuffle, ShuffleRoom};
use super::trim::{Trim, TrimRoom};
use crate::memory::{Blank, room};

room! {
    pub struct Stages in StagesRoom {
        values {
            pub prover: Prover,
            pub cases: CaseSearch,
        }
        parts {
            pub dive: Dive in DiveRoom,
            pub climb: Climb in ClimbRoom,
            pub trim: Trim in TrimRoom,
            pub shuffle: Shuffle in ShuffleRoom,
        }
    }
}

impl Stages<'_> {
    /// For a new query, whose first stage is A*.
    pub fn begin(&mut self) {
        (*self.prover, *self.cases) = (Prover::under(u32::MAX), CaseSearch::BLANK);
        self.climb.forget();
        self.trim.forget();
    }
}
