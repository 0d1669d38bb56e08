//! Finished tables, as the generated code will read them.

use crate::ids::TableId;
use crate::model::{Bounds, FactId};

/// The tables of one goal: the maximum over additive sets of pattern databases.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Heuristic {
    /// The estimate is the greatest of these sums.
    pub sums: Vec<Vec<TableId>>,
    /// The best action in each state, where the one table in `sums` is exact.
    pub policy: Option<TableId>,
    /// A position in the blueprints, if a tuning can change these tables.
    pub blueprint: Option<usize>,
}

/// An array indexed by a mixed-radix number, whose first variable varies fastest.
#[derive(Clone, PartialEq, Eq)]
pub struct Table {
    pub variables: Vec<Variable>,
    /// Bytes per entry. A distance with every bit set means that the goal is out of reach.
    pub width: usize,
    /// Little-endian.
    pub bytes: Vec<u8>,
    /// Whether any entry says that the goal is out of reach.
    pub has_dead_ends: bool,
    /// What the entries of a policy stand for; empty for distances.
    pub turns: Vec<Turn>,
}

/// An action as it moves between the entries of an exact table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Turn {
    pub action: usize,
    pub cost: u64,
    pub shift: isize,
}

const TURN_BYTES: usize = size_of::<goap_shared::policy::Turn>();

impl Table {
    pub fn size_in_bytes(&self) -> usize {
        self.bytes.len()
            + self.turns.len() * TURN_BYTES
            + self.variables.iter().map(Variable::lookup_bytes).sum::<usize>()
    }
}

/// What a table knows of one fact, or of one group of booleans.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Variable {
    /// Which of these intervals, which cover the fact's range in rising order, its value is in.
    Classes(FactId, Vec<Bounds>),
    /// Which of these booleans holds. The table says nothing unless exactly one does.
    OneOf(Vec<FactId>),
}

/// How generated code finds a value's class.
pub enum Classifier {
    /// All classes but the first and the last hold one value.
    Clamp,
    /// Counts the classes that start at or below the value.
    Compare,
    /// A byte per value, padded so that the look-up needs no bounds check.
    Lookup,
    /// A binary search of the classes' first values.
    Search,
}

impl Variable {
    pub fn facts(&self) -> &[FactId] {
        match self {
            Self::Classes(fact, _) => std::slice::from_ref(fact),
            Self::OneOf(facts) => facts,
        }
    }

    /// Sorts variables as the state holds them, so that neighbours can be read together.
    pub fn place(&self) -> (bool, FactId) {
        (self.radix() > 2, self.facts()[0])
    }

    pub fn radix(&self) -> usize {
        match self {
            Self::Classes(_, classes) => classes.len(),
            Self::OneOf(facts) => facts.len(),
        }
    }

    pub fn classifier(classes: &[Bounds]) -> Classifier {
        match classes {
            [_, inner @ .., _] if inner.iter().all(|class| class.count() == 1) => Classifier::Clamp,
            [first, .., last] if classes.len() > 3 && first.hull(*last).count() <= 256 => Classifier::Lookup,
            _ if classes.len() <= 8 => Classifier::Compare,
            _ => Classifier::Search,
        }
    }

    pub fn lookup_bytes(&self) -> usize {
        let Self::Classes(_, classes) = self else { return 0 };
        match Self::classifier(classes) {
            Classifier::Clamp | Classifier::Compare => 0,
            Classifier::Lookup => classes.iter().map(|class| class.count() as usize).sum::<usize>().next_power_of_two(),
            Classifier::Search => 4 * classes.len(),
        }
    }
}
